//! JSON that is built only to be encoded. Unlike a `Value` it allocates neither keys nor short text.
//!
//! What needs real editing becomes a `Value` by `json_mut`. Both encode to the same bytes.

use std::borrow::Cow;

use compact_str::CompactString;
use serde_json::Value;

use super::edit;

#[derive(Clone, Default)]
pub enum Tree {
    /// As a field's value, it leaves the field out.
    #[default]
    Absent,
    Bool(bool),
    Number(i64),
    Text(CompactString),
    List(Vec<Tree>),
    /// In the order of their names.
    Fields(Vec<(Cow<'static, str>, Tree)>),
    Json(Value),
}

/// An object. Give its fields in the order of their names.
pub fn tree<const N: usize>(fields: [(&'static str, Tree); N]) -> Tree {
    debug_assert!(fields.is_sorted_by_key(|(name, _)| *name));
    let mut present = Vec::with_capacity(N);
    for (name, value) in fields {
        if !value.is_absent() {
            present.push((name.into(), value));
        }
    }
    Tree::Fields(present)
}

impl Tree {
    /// Absent if there are no entries.
    pub fn list(entries: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let entries: Vec<_> = entries.into_iter().map(Into::into).collect();
        if entries.is_empty() {
            Self::Absent
        } else {
            Self::List(entries)
        }
    }

    pub fn unless_empty(text: &str) -> Self {
        if text.is_empty() { Self::Absent } else { text.into() }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent | Self::Json(Value::Null))
    }

    pub fn has(&self, name: &str) -> bool {
        match self {
            Self::Fields(fields) => fields.iter().any(|(key, _)| key == name),
            other => other.to_json().get(name).is_some(),
        }
    }

    /// Sets the value at `path`. The objects on the way are made, in place of whatever else is there.
    pub fn set(&mut self, path: &[&'static str], new: impl Into<Self>) {
        let Some((name, rest)) = path.split_first() else {
            *self = new.into();
            return;
        };
        match self {
            Self::Json(value) => edit::set(value, path, new.into().to_json()),
            Self::Fields(fields) => {
                let index = match fields.binary_search_by_key(name, |(key, _)| key) {
                    Ok(index) => index,
                    Err(index) => {
                        fields.insert(index, ((*name).into(), Self::Absent));
                        index
                    }
                };
                let (_, inner) = &mut fields[index];
                inner.set(rest, new);
            }
            _ => {
                *self = Self::Fields(Vec::new());
                self.set(path, new);
            }
        }
    }

    /// Turns the tree into a `Value`, unless it is one.
    pub fn json_mut(&mut self) -> &mut Value {
        match self {
            Self::Json(value) => value,
            _ => {
                *self = Self::Json(self.to_json());
                self.json_mut()
            }
        }
    }

    pub fn to_json(&self) -> Value {
        match self {
            Self::Absent => Value::Null,
            Self::Bool(flag) => (*flag).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) => text.as_str().into(),
            Self::List(entries) => entries.iter().map(Self::to_json).collect(),
            Self::Fields(fields) => fields.iter().map(|(name, value)| (&**name, value.to_json())).collect(),
            Self::Json(value) => value.clone(),
        }
    }
}

impl From<bool> for Tree {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<i64> for Tree {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Tree {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&String> for Tree {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<&CompactString> for Tree {
    fn from(text: &CompactString) -> Self {
        Self::Text(text.clone())
    }
}

impl From<String> for Tree {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Value> for Tree {
    fn from(value: Value) -> Self {
        Self::Json(value)
    }
}

impl<T: Into<Tree>> From<Option<T>> for Tree {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::document::Object;

    #[test]
    fn a_tree_encodes_like_its_json() {
        let mut built = tree([
            ("a", Tree::list([1, 2])),
            ("c", json!({"x": null}).into()),
            ("d", Tree::unless_empty("")),
        ]);
        built.set(&["b", "inner"], "text");
        built.set(&["c", "y"], true);
        let wanted = json!({"a": [1, 2], "b": {"inner": "text"}, "c": {"x": null, "y": true}});
        assert_eq!(built.to_json(), wanted);
        assert_eq!(Object::from(&built), Object::from(&wanted));
    }
}
