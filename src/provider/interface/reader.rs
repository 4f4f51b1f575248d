//! A reader is a second, observe-only Distribution object for the site's distribution. It is dropped once it has read
//! the live state.
//!
//! A status may not say how old it is, but whatever a new object shows is fresh.

use crate::plan::Opened;
use crate::provider::object::Composed;

const PREFIX: &str = "distribution-reread-";

/// A reader's composition resource name. Each token makes a new object, and so a new reading.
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
