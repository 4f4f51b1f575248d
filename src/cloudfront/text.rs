//! The string type of CloudFront configurations, and sets of such strings.

use std::ops::Deref;

use compact_str::CompactString;
use serde::Serialize;

/// A string that stores short values without allocating. Most values are short or empty.
pub type Text = CompactString;

/// A sorted list without duplicates. Most sets are tiny, such as GET and HEAD, so a `Vec` is cheaper than a `BTreeSet`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Set<T = Text>(Vec<T>);

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl Set {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn contains(&self, text: &str) -> bool {
        self.0.binary_search_by_key(&text, Text::as_str).is_ok()
    }
}

impl<T: Ord> Set<T> {
    /// Returns whether the item is new.
    pub fn insert(&mut self, item: T) -> bool {
        let Err(index) = self.0.binary_search(&item) else {
            return false;
        };
        self.0.insert(index, item);
        true
    }

    pub fn difference(&self, other: &Self) -> impl Iterator<Item = &T> {
        self.iter().filter(|item| other.binary_search(item).is_err())
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.difference(other).next().is_none()
    }

    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.difference(other).count() == self.len()
    }
}

impl<T> Deref for Set<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Ord> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = Vec::from_iter(items);
        items.sort_unstable();
        items.dedup();
        Self(items)
    }
}

impl<T> IntoIterator for Set<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Set<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

#[cfg(test)]
mod tests {
    use crate::cloudfront::values::set;

    #[test]
    fn order_and_repeats_make_no_difference() {
        let mut built = set(&["c", "a", "c"]);
        assert!(built.insert("b".into()), "b is new");
        assert!(!built.insert("a".into()), "a is not");
        assert_eq!(*built, ["a", "b", "c"]);
    }
}
