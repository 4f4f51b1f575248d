//! Follows the order in which CloudFront was seen to return a list that it does not keep in order.

use std::collections::BTreeMap;

use serde_json::Value;

use super::entries;
use super::items::{BEHAVIORS, ORIGINS};
use crate::document::{Node, at_mut, each_mut};
use crate::provider::dialect::entry_name;

/// The only lists of the default behavior that are compared by position.
pub const ASSOCIATIONS: &[&[&str]] = &[&["functionAssociations"], &["lambdaFunctionAssociations"]];

/// Collections by where they are. Each path leads to an `{items}` object.
pub struct Lists {
    pub top: &'static [&'static [&'static str]],
    pub origin: &'static [&'static [&'static str]],
    pub group: &'static [&'static [&'static str]],
    pub behavior: &'static [&'static [&'static str]],
}

/// The entries of a collection by the text in one of their fields.
pub fn index<'a>(collection: Node<'a>, field: &str) -> BTreeMap<&'a str, Node<'a>> {
    entries(collection)
        .map(|entry| (entry.get(field).text(), entry))
        .collect()
}

pub fn follow(wanted: &mut Value, seen: Node, lists: &Lists) {
    follow_in(wanted, lists.top, || seen);
    if let Some(behavior) = wanted.get_mut("defaultCacheBehavior") {
        follow_in(behavior, ASSOCIATIONS, || seen.get("defaultCacheBehavior"));
    }
    for (path, field, inner) in [
        (ORIGINS, "id", lists.origin),
        (&["originGroups", "items"], "id", lists.group),
        (BEHAVIORS, "pathPattern", lists.behavior),
    ] {
        if inner.is_empty() {
            continue;
        }
        let known = std::cell::LazyCell::new(|| index(seen.get(path[0]), field));
        for entry in each_mut(wanted, path) {
            let name = entry[field].as_str().unwrap_or_default().to_owned();
            follow_in(entry, inner, || {
                known.get(name.as_str()).copied().unwrap_or_else(Node::absent)
            });
        }
    }
}

fn follow_in<'a>(wanted: &mut Value, lists: &[&[&str]], seen: impl Fn() -> Node<'a>) {
    let name = |entry: &Value| entry_name(entry).unwrap_or_else(|| entry.to_string());
    for path in lists {
        let items = at_mut(wanted, path).and_then(|collection| collection.get_mut("items")?.as_array_mut());
        let Some(items) = items.filter(|items| items.len() > 1) else {
            continue;
        };
        let places: BTreeMap<_, _> = entries(seen().at(path))
            .enumerate()
            .map(|(place, entry)| (name(&entry.to_json()), place))
            .collect();
        if items.iter().all(|item| places.contains_key(&name(item))) {
            items.sort_by_cached_key(|item| places.get(&name(item)).copied());
        }
    }
}
