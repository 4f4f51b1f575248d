//! A reader is a second Distribution that only observes the site's, and is dropped once it has.
//!
//! Whatever a new object shows is fresh, even where a status does not say how old it is.

use super::manifest::REREAD;
use super::{Composed, Context, Manifest, Provider};
use crate::plan::{Management, Opened};

const KEY_PREFIX: &str = "distribution-reread-";

pub fn key(token: &str) -> String {
    format!("{KEY_PREFIX}{token}")
}

pub fn token_in(key: &str) -> Option<&str> {
    key.strip_prefix(KEY_PREFIX)
}

/// Each token makes a new object, and so a new reading.
pub fn compose(provider: &Provider, token: &str, context: &Context) -> Option<Manifest> {
    let (id, seen) = (context.distribution?.id?, context.composed.seen(&key(token)));
    let api_version = provider.api_version("cloudfront", "Distribution");
    let mut reader = Manifest::new(key(token), api_version, "Distribution", provider.sent_spec(seen));
    provider.manage(&mut reader, Management::OBSERVE, Some(id), context);
    // ACK's reading is what it writes into the spec.
    reader.apply_only_to(seen);
    Some(reader.annotated(REREAD, token))
}

pub fn observed<'a>(composed: &'a Composed<'a>) -> Option<&'a Opened<'a>> {
    composed
        .iter()
        .find(|(key, _)| key.starts_with(KEY_PREFIX))
        .map(|(_, reader)| reader)
}
