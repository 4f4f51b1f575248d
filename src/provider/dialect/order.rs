//! CloudFront reorders some lists. This file sorts our lists into the order that CloudFront was observed to return.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use serde_json::Value;

use super::entries::entry_name;
use super::shapes::entries;
use crate::document::{Node, at_mut, each_mut};

/// Paths that each lead to an `{items}` object.
type Paths = &'static [&'static [&'static str]];

/// The only lists of the default behavior that are compared by position.
pub const ASSOCIATIONS: Paths = &[&["functionAssociations"], &["lambdaFunctionAssociations"]];

/// The collections to sort, by the part of the configuration that their paths start from.
pub struct Lists {
    pub top: Paths,
    pub in_origin: Paths,
    pub in_group: Paths,
    pub in_behavior: Paths,
}

/// The entries of a collection by the text in one of their fields.
pub fn index<'a>(collection: Node<'a>, field: &str) -> BTreeMap<&'a str, Node<'a>> {
    entries(collection)
        .map(|entry| (entry.get(field).text(), entry))
        .collect()
}

/// Sorts the `lists` of `wanted` into the order that they have in `source`.
pub fn follow(wanted: &mut Value, source: Node, lists: &Lists) {
    follow_in(wanted, lists.top, || source);
    if let Some(behavior) = wanted.get_mut("defaultCacheBehavior") {
        follow_in(behavior, ASSOCIATIONS, || source.get("defaultCacheBehavior"));
    }
    follow_in_entries(wanted, source, "origins", "id", lists.in_origin);
    follow_in_entries(wanted, source, "originGroups", "id", lists.in_group);
    follow_in_entries(wanted, source, "cacheBehaviors", "pathPattern", lists.in_behavior);
}

/// Sorts the `lists` within each entry of a collection. The entries of `wanted` and `source` are paired by their
/// `key_field`.
fn follow_in_entries(wanted: &mut Value, source: Node, collection: &str, key_field: &str, lists: Paths) {
    if lists.is_empty() {
        return;
    }
    let in_source = LazyCell::new(|| index(source.get(collection), key_field));
    for entry in each_mut(wanted, &[collection, "items"]) {
        let key = entry[key_field].as_str().unwrap_or_default().to_owned();
        follow_in(entry, lists, || {
            in_source.get(key.as_str()).copied().unwrap_or_else(Node::absent)
        });
    }
}

/// Sorts the `lists` of one block. `source` is called only if a list has several entries, which few have.
fn follow_in<'a>(wanted: &mut Value, lists: Paths, source: impl Fn() -> Node<'a>) {
    for path in lists {
        if let Some(Value::Array(items)) = at_mut(wanted, path).and_then(|collection| collection.get_mut("items"))
            && items.len() > 1
        {
            sort_like(items, source().at(path));
        }
    }
}

/// Sorts `items` into their order in `source`. Does nothing unless `source` has every item.
fn sort_like(items: &mut [Value], source: Node) {
    let name = |entry: &Value| entry_name(entry).unwrap_or_else(|| entry.to_string());
    let positions: BTreeMap<_, _> = entries(source)
        .enumerate()
        .map(|(position, entry)| (name(&entry.to_json()), position))
        .collect();
    if items.iter().all(|item| positions.contains_key(&name(item))) {
        items.sort_by_cached_key(|item| positions.get(&name(item)).copied());
    }
}
