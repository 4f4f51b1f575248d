//! Field-by-field differences. List entries are paired by what names them, not by position.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use super::{Path, Segment};

/// The fields that name a list entry, in any provider's spelling.
const IDENTITIES: [&str; 8] = ["pathPattern", "id", "originId", "errorCode", "eventType", "headerName", "name", "key"];
/// Fields whose values are never shown: origin headers, and the content of a Secret.
const SECRET: [&str; 4] = ["headers", "customHeaders", "customHeader", "data"];

#[derive(Clone, Debug, PartialEq)]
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

pub fn diff(old: &Value, new: &Value) -> Vec<Change> {
    let mut changes = Vec::new();
    compare(Some(old), Some(new), Path::default(), Path::default(), &mut changes);
    changes
}

/// What names a list entry. A pattern means the same with and without its leading slash.
pub fn identity(entry: &Value) -> Option<String> {
    let (field, value) = IDENTITIES.iter().find_map(|field| Some((*field, entry.get(field)?)))?;
    Some(match value.as_str() {
        Some(pattern) if field == "pathPattern" && !pattern.starts_with('/') => format!("/{pattern}"),
        Some(name) => name.to_owned(),
        None => value.to_string(),
    })
}

fn compare(old: Option<&Value>, new: Option<&Value>, label: Path, position: Path, changes: &mut Vec<Change>) {
    match (old, new) {
        _ if old == new => {}
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                let (old, new) = (old.get(key), new.get(key));
                if old != new {
                    compare(old, new, label.clone().field(key), position.clone().field(key), changes);
                }
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new)))
            if let (Some(before), Some(after)) = (named(old), named(new)) =>
        {
            for (name, &index) in before.iter().chain(after.iter().filter(|(name, _)| !before.contains_key(*name))) {
                let (old, new) = (before.get(name).map(|&at| &old[at]), after.get(name).map(|&at| &new[at]));
                compare(old, new, label.clone().named(name), position.clone().index(index), changes);
            }
            let shared = |list: &[Value]| -> Value {
                list.iter()
                    .filter_map(identity)
                    .filter(|name| before.contains_key(name) && after.contains_key(name))
                    .collect()
            };
            let (old, new) = (shared(old), shared(new));
            if old != new {
                changes.push(Change { label, position, old: Some(old), new: Some(new), reordered: true });
            }
        }
        _ => changes.push(Change { label, position, old: old.cloned(), new: new.cloned(), reordered: false }),
    }
}

/// Each entry's position by its name, if all have distinct names.
fn named(list: &[Value]) -> Option<BTreeMap<String, usize>> {
    let names = list.iter().enumerate().map(|(index, entry)| Some((identity(entry)?, index)));
    names.collect::<Option<BTreeMap<_, _>>>().filter(|names| names.len() == list.len())
}

impl Change {
    pub fn fields(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.label.fields()
    }

    /// Whether a list of plain values has only changed its order.
    pub fn is_reshuffle(&self) -> bool {
        let (Some(Value::Array(old)), Some(Value::Array(new))) = (&self.old, &self.new) else { return false };
        let sorted = |list: &[Value]| {
            let mut texts: Vec<_> = list.iter().map(Value::to_string).collect();
            texts.sort();
            texts
        };
        sorted(old) == sorted(new)
    }

    pub fn is_inside_list(&self) -> bool {
        self.label.segments().iter().any(|segment| matches!(segment, Segment::Named(_)))
    }

    /// The old and the new value, with every secret in them hidden.
    pub fn masked(&self) -> [Option<Value>; 2] {
        let forwarded = self.fields().any(|field| field == "forwardedValues");
        let secret = !self.reordered && !forwarded && self.fields().any(|field| SECRET.contains(&field));
        [&self.old, &self.new].map(|value| value.as_ref().map(|value| mask(value, secret)))
    }
}

fn mask(value: &Value, secret: bool) -> Value {
    match value {
        _ if secret && value.as_object().is_none_or(|fields| !fields.is_empty()) => "(hidden)".into(),
        Value::Array(items) => items.iter().map(|item| mask(item, false)).collect(),
        Value::Object(map) => {
            let hide = |key: &str, value: &Value| {
                if key == "forwardedValues" { value.clone() } else { mask(value, SECRET.contains(&key)) }
            };
            map.iter().map(|(key, value)| (key.clone(), hide(key, value))).collect()
        }
        scalar => scalar.clone(),
    }
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = &self.label;
        let whole_entry = matches!(self.label.segments().last(), Some(Segment::Named(_)));
        match self.masked() {
            [Some(old), Some(new)] if self.reordered => write!(formatter, "{label}: order {old} -> {new}"),
            [Some(old), Some(new)] => write!(formatter, "{label}: {old} -> {new}"),
            [None, _] if whole_entry => write!(formatter, "{label}: added"),
            [_, None] if whole_entry => write!(formatter, "{label}: removed"),
            [None, Some(new)] => write!(formatter, "{label}: unset -> {new}"),
            [old, _] => write!(formatter, "{label}: {} -> unset", old.unwrap_or_default()),
        }
    }
}
