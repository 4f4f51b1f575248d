//! Field-by-field differences. List entries are paired by what names them, not by position.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::path::{Path, Segment};

/// Returns the name that identifies a list entry, such as its id. `None` if the entry has no name.
pub type NameOf = fn(&Value) -> Option<String>;

/// One difference. Its values may be secrets, so it can be printed only as `Masked`.
pub struct Change {
    /// The path with list entries by name: `origins[s3Origin].path`.
    pub label: Path,
    /// The path with list entries by index: `origins[1].path`. The index is in the old list, or in the new list for an
    /// added entry.
    pub position: Path,
    /// `None` if the value is added.
    pub old: Option<Value>,
    /// `None` if the value is removed.
    pub new: Option<Value>,
    /// Whether this change is a new order of a list's entries. If so, `old` and `new` list the entries' names.
    pub reordered: bool,
}

pub fn diff(old: &Value, new: &Value, name_of: NameOf) -> Vec<Change> {
    let mut differ = Differ {
        name_of,
        changes: Vec::new(),
    };
    differ.compare(Some(old), Some(new), Location::default());
    differ.changes
}

/// The path being compared, in the two forms that a `Change` has.
#[derive(Default)]
struct Location {
    label: Path,
    position: Path,
}

impl Location {
    fn field(&self, name: &str) -> Self {
        Self {
            label: self.label.clone().field(name),
            position: self.position.clone().field(name),
        }
    }

    fn entry(&self, name: &str, index: usize) -> Self {
        Self {
            label: self.label.clone().named(name),
            position: self.position.clone().index(index),
        }
    }
}

/// A list whose entries all have distinct names.
struct NamedList<'a> {
    entries: &'a [Value],
    positions: BTreeMap<String, usize>,
}

impl<'a> NamedList<'a> {
    fn new(entries: &'a [Value], name_of: NameOf) -> Option<Self> {
        let mut positions = BTreeMap::new();
        for (index, entry) in entries.iter().enumerate() {
            let earlier = positions.insert(name_of(entry)?, index);
            if earlier.is_some() {
                return None;
            }
        }
        Some(Self { entries, positions })
    }

    fn get(&self, name: &str) -> Option<&'a Value> {
        self.positions.get(name).map(|&index| &self.entries[index])
    }

    fn has(&self, name: &str) -> bool {
        self.positions.contains_key(name)
    }

    /// The names that `other` has too, in the order of this list.
    fn names_shared_with(&self, other: &Self, name_of: NameOf) -> Value {
        let names = self.entries.iter().filter_map(name_of);
        names.filter(|name| other.has(name)).collect()
    }
}

struct Differ {
    name_of: NameOf,
    changes: Vec<Change>,
}

impl Differ {
    fn compare(&mut self, old: Option<&Value>, new: Option<&Value>, location: Location) {
        if old == new {
            return;
        }
        match (old, new) {
            (Some(Value::Object(old)), Some(Value::Object(new))) => self.compare_objects(old, new, &location),
            (Some(Value::Array(old)), Some(Value::Array(new)))
                if let Some(old) = NamedList::new(old, self.name_of)
                    && let Some(new) = NamedList::new(new, self.name_of) =>
            {
                self.compare_entries(&old, &new, &location);
                self.compare_order(&old, &new, location);
            }
            _ => self.changes.push(Change {
                label: location.label,
                position: location.position,
                old: old.cloned(),
                new: new.cloned(),
                reordered: false,
            }),
        }
    }

    fn compare_objects(&mut self, old: &Map<String, Value>, new: &Map<String, Value>, location: &Location) {
        let added = new.keys().filter(|key| !old.contains_key(*key));
        for key in old.keys().chain(added) {
            let old_value = old.get(key);
            let new_value = new.get(key);
            // Most fields are equal, and need no location built for them.
            if old_value != new_value {
                self.compare(old_value, new_value, location.field(key));
            }
        }
    }

    fn compare_entries(&mut self, old: &NamedList, new: &NamedList, location: &Location) {
        let added = new.positions.iter().filter(|(name, _)| !old.has(name));
        for (name, &index) in old.positions.iter().chain(added) {
            self.compare(old.get(name), new.get(name), location.entry(name, index));
        }
    }

    fn compare_order(&mut self, old: &NamedList, new: &NamedList, location: Location) {
        let old_order = old.names_shared_with(new, self.name_of);
        let new_order = new.names_shared_with(old, self.name_of);
        if old_order != new_order {
            self.changes.push(Change {
                label: location.label,
                position: location.position,
                old: Some(old_order),
                new: Some(new_order),
                reordered: true,
            });
        }
    }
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
