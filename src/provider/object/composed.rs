//! The observed composed resources.

use std::collections::BTreeMap;

use crate::plan::Opened;

/// The observed objects by key, which is the composition resource name.
#[derive(Default)]
pub struct Composed<'a>(BTreeMap<&'a str, Opened<'a>>);

impl<'a> Composed<'a> {
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &Opened<'a>)> {
        self.0.iter().map(|(key, object)| (*key, object))
    }

    /// `Opened::absent` if no object has this key.
    pub fn get(&self, key: &str) -> &Opened<'a> {
        self.0.get(key).unwrap_or(Opened::absent())
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Opened<'a>> {
        self.0.get_mut(key)
    }

    pub fn is_terminating(&self, key: &str) -> bool {
        self.get(key).is_terminating
    }
}

impl<'a> FromIterator<(&'a str, Opened<'a>)> for Composed<'a> {
    fn from_iter<I: IntoIterator<Item = (&'a str, Opened<'a>)>>(objects: I) -> Self {
        Self(objects.into_iter().collect())
    }
}
