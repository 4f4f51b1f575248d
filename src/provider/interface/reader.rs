//! A reader is a second Distribution that only observes the site's, and is dropped once it has.
//!
//! Whatever a new object shows is fresh, even where a status does not say how old it is.

use crate::plan::Opened;
use crate::provider::object::Composed;

const PREFIX: &str = "distribution-reread-";

/// Each token makes a new object, and so a new reading.
pub struct ReaderKey {
    pub token: String,
}

impl ReaderKey {
    pub fn new(token: impl Into<String>) -> Self {
        Self { token: token.into() }
    }

    pub fn text(&self) -> String {
        [PREFIX, &self.token].concat()
    }

    pub fn token_in(key: &str) -> Option<&str> {
        key.strip_prefix(PREFIX)
    }
}

pub fn observed_reader<'a>(composed: &'a Composed<'a>) -> Option<&'a Opened<'a>> {
    let (_, reader) = composed.iter().find(|(key, _)| ReaderKey::token_in(key).is_some())?;
    Some(reader)
}
