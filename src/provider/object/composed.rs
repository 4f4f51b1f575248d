//! The observed composed resources.

use crate::plan::Opened;

/// The observed objects, sorted by key. A key is a composition resource name.
#[derive(Default)]
pub struct Composed<'a>(Vec<(&'a str, Opened<'a>)>);

impl<'a> Composed<'a> {
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &Opened<'a>)> {
        self.0.iter().map(|(key, object)| (*key, object))
    }

    /// `Opened::absent` if no object has this key.
    pub fn get(&self, key: &str) -> &Opened<'a> {
        self.position(key).map_or(Opened::absent(), |index| &self.0[index].1)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Opened<'a>> {
        let index = self.position(key)?;
        Some(&mut self.0[index].1)
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.0.binary_search_by_key(&key, |(key, _)| key).ok()
    }

    pub fn is_terminating(&self, key: &str) -> bool {
        self.get(key).is_terminating
    }
}

impl<'a> FromIterator<(&'a str, Opened<'a>)> for Composed<'a> {
    fn from_iter<I: IntoIterator<Item = (&'a str, Opened<'a>)>>(objects: I) -> Self {
        let mut objects = Vec::from_iter(objects);
        objects.sort_unstable_by_key(|(key, _)| *key);
        Self(objects)
    }
}
