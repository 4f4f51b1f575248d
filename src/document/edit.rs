//! Edits of JSON that, unlike indexing, never create a field or panic on an unexpected shape.

use std::slice::IterMut;

use serde_json::{Map, Value};

use super::path::{Path, Segment};

/// Builds an object from the fields that are not null. Unlike `json!`, it moves its values.
pub fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    let mut map = Map::new();
    for (key, value) in fields {
        if !value.is_null() {
            map.insert(key.to_owned(), value);
        }
    }
    Value::Object(map)
}

pub fn at_mut<'a>(value: &'a mut Value, path: &[&str]) -> Option<&'a mut Value> {
    path.iter().try_fold(value, |value, key| value.get_mut(key))
}

/// The entries of the list at `path`. There are none if no list is there.
pub fn each_mut<'a>(value: &'a mut Value, path: &[&str]) -> IterMut<'a, Value> {
    match at_mut(value, path) {
        Some(Value::Array(entries)) => entries.iter_mut(),
        _ => IterMut::default(),
    }
}

pub fn remove(value: &mut Value, path: &[&str]) -> Option<Value> {
    let (last, parents) = path.split_last()?;
    at_mut(value, parents)?.as_object_mut()?.remove(*last)
}

/// Sets the value at `path`. Each parent that is missing or is not an object is replaced with an object.
pub fn set(mut value: &mut Value, path: &[&str], new: impl Into<Value>) {
    for key in path {
        if !value.is_object() {
            *value = Value::Object(Map::new());
        }
        value = &mut value[key];
    }
    *value = new.into();
}

/// Removes the value at `path`, or else its innermost parent that exists. Returns the path of what was removed.
pub fn remove_along(value: &mut Value, path: &[Segment]) -> Option<Path> {
    let (first, rest) = path.split_first()?;
    let inner = match first {
        Segment::Field(name) => value.get_mut(&**name)?,
        Segment::Index(index) => value.get_mut(index)?,
        Segment::Named(_) | Segment::Resource(_) => return None,
    };
    let outer = Path::default().with(first.clone());
    if let Some(removed) = remove_along(inner, rest) {
        return Some(outer.join(removed));
    }
    match (first, value) {
        (Segment::Field(name), Value::Object(fields)) => {
            fields.remove(&**name);
        }
        (Segment::Index(index), Value::Array(entries)) => {
            entries.remove(*index);
        }
        _ => return None,
    }
    Some(outer)
}
