//! Field-by-field differences. List entries are paired by what names them, not by position.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Path, Segment};

/// What names a list entry, in the document at hand.
pub type NameOf = fn(&Value) -> Option<String>;

/// It may hold secrets, so it can be printed only as `Masked`.
pub struct Change {
    /// `origins[s3Origin].path`
    pub label: Path,
    /// `origins[1].path`, by the position in the old list, or in the new one for an added entry.
    pub position: Path,
    pub old: Option<Value>,
    pub new: Option<Value>,
    /// The list has its entries in another order; `old` and `new` hold their names.
    pub reordered: bool,
}

pub fn diff(old: &Value, new: &Value, name_of: NameOf) -> Vec<Change> {
    let mut changes = Vec::new();
    compare(
        Some(old),
        Some(new),
        Path::default(),
        Path::default(),
        name_of,
        &mut changes,
    );
    changes
}

fn compare(
    old: Option<&Value>,
    new: Option<&Value>,
    label: Path,
    position: Path,
    name_of: NameOf,
    changes: &mut Vec<Change>,
) {
    match (old, new) {
        _ if old == new => {}
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                let (old, new) = (old.get(key), new.get(key));
                if old != new {
                    compare(
                        old,
                        new,
                        label.clone().field(key),
                        position.clone().field(key),
                        name_of,
                        changes,
                    );
                }
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new)))
            if let (Some(before), Some(after)) = (named(old, name_of), named(new, name_of)) =>
        {
            for (name, &index) in before
                .iter()
                .chain(after.iter().filter(|(name, _)| !before.contains_key(*name)))
            {
                let (old, new) = (
                    before.get(name).map(|&at| &old[at]),
                    after.get(name).map(|&at| &new[at]),
                );
                compare(
                    old,
                    new,
                    label.clone().named(name),
                    position.clone().index(index),
                    name_of,
                    changes,
                );
            }
            let shared = |list: &[Value]| -> Value {
                list.iter()
                    .filter_map(name_of)
                    .filter(|name| before.contains_key(name) && after.contains_key(name))
                    .collect()
            };
            let (old, new) = (shared(old), shared(new));
            if old != new {
                changes.push(Change {
                    label,
                    position,
                    old: Some(old),
                    new: Some(new),
                    reordered: true,
                });
            }
        }
        _ => changes.push(Change {
            label,
            position,
            old: old.cloned(),
            new: new.cloned(),
            reordered: false,
        }),
    }
}

/// Each entry's position by its name, if all have distinct names.
fn named(list: &[Value], name_of: NameOf) -> Option<BTreeMap<String, usize>> {
    let names = list
        .iter()
        .enumerate()
        .map(|(index, entry)| Some((name_of(entry)?, index)));
    names
        .collect::<Option<BTreeMap<_, _>>>()
        .filter(|names| names.len() == list.len())
}

impl Change {
    pub fn fields(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.label.fields()
    }

    /// Whether a list of plain values has only changed its order.
    pub fn is_reshuffle(&self) -> bool {
        let (Some(Value::Array(old)), Some(Value::Array(new))) = (&self.old, &self.new) else {
            return false;
        };
        let sorted = |list: &[Value]| {
            let mut texts: Vec<_> = list.iter().map(Value::to_string).collect();
            texts.sort();
            texts
        };
        sorted(old) == sorted(new)
    }

    pub fn is_inside_list(&self) -> bool {
        self.label
            .segments()
            .iter()
            .any(|segment| matches!(segment, Segment::Named(_)))
    }
}
