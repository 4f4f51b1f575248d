//! A change with its secrets hidden, which is the only form that can be printed.

use std::fmt;

use serde_json::{Map, Value};

use super::diff::Change;
use super::path::{Path, Segment};

/// Returns whether the field that these names lead to is a secret.
pub type IsSecret = fn(&[&str]) -> bool;

pub struct Masked {
    pub label: Path,
    pub old: Option<Value>,
    pub new: Option<Value>,
    reordered: bool,
}

impl Change {
    pub fn masked(&self, is_secret: IsSecret) -> Masked {
        let fields: Vec<_> = self.fields().collect();
        // A new order shows only the names of the entries.
        let is_inside_secret = !self.reordered && (1..=fields.len()).any(|depth| is_secret(&fields[..depth]));
        let mask = |value| {
            if is_inside_secret {
                hide(value)
            } else {
                hide_secrets_within(value, &fields, is_secret)
            }
        };
        Masked {
            label: self.label.clone(),
            old: self.old.as_ref().map(mask),
            new: self.new.as_ref().map(mask),
            reordered: self.reordered,
        }
    }
}

/// The placeholder for a secret. An empty object has nothing to hide, and is shown.
fn hide(value: &Value) -> Value {
    match value {
        Value::Object(fields) if fields.is_empty() => value.clone(),
        _ => "(hidden)".into(),
    }
}

/// `parents` are the names of the fields that lead to `value`.
fn hide_secrets_within(value: &Value, parents: &[&str], is_secret: IsSecret) -> Value {
    match value {
        Value::Array(items) => items
            .iter()
            .map(|item| hide_secrets_within(item, parents, is_secret))
            .collect(),
        Value::Object(fields) => {
            let mut masked = Map::new();
            for (name, inner) in fields {
                let names = [parents, &[name]].concat();
                let shown = if is_secret(&names) {
                    hide(inner)
                } else {
                    hide_secrets_within(inner, &names, is_secret)
                };
                masked.insert(name.clone(), shown);
            }
            Value::Object(masked)
        }
        scalar => scalar.clone(),
    }
}

impl fmt::Display for Masked {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = &self.label;
        let is_whole_entry = matches!(label.segments().last(), Some(Segment::Named(_)));
        match (&self.old, &self.new) {
            (Some(old), Some(new)) if self.reordered => write!(formatter, "{label}: order {old} -> {new}"),
            (Some(old), Some(new)) => write!(formatter, "{label}: {old} -> {new}"),
            (None, _) if is_whole_entry => write!(formatter, "{label}: added"),
            (_, None) if is_whole_entry => write!(formatter, "{label}: removed"),
            (None, Some(new)) => write!(formatter, "{label}: unset -> {new}"),
            (old, None) => write!(formatter, "{label}: {} -> unset", old.as_ref().unwrap_or(&Value::Null)),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::document::diff;

    /// The first change as it is printed, where `a.key` is a secret.
    fn printed(old: Value, new: Value) -> String {
        let changes = diff(&old, &new, |_| None);
        changes[0].masked(|fields| fields == ["a", "key"]).to_string()
    }

    fn with_secret(secret: &str) -> Value {
        json!({"a": {"key": {"x": secret}}})
    }

    #[test]
    fn a_change_inside_a_secret_is_hidden() {
        let change = printed(with_secret("1"), with_secret("2"));
        assert_eq!(change, r#"a.key.x: "(hidden)" -> "(hidden)""#);
    }

    #[test]
    fn a_new_secret_is_hidden() {
        let change = printed(json!({"a": {}}), with_secret("2"));
        assert_eq!(change, r#"a.key: unset -> "(hidden)""#);
    }

    #[test]
    fn a_secret_within_a_changed_object_is_hidden() {
        let change = printed(with_secret("1"), json!({}));
        assert_eq!(change, r#"a: {"key":"(hidden)"} -> unset"#);
    }

    #[test]
    fn a_secret_within_a_changed_list_is_hidden() {
        let change = printed(json!({}), json!({"a": [{"key": 1}]}));
        assert_eq!(change, r#"a: unset -> [{"key":"(hidden)"}]"#);
    }

    #[test]
    fn the_same_name_elsewhere_is_shown() {
        let change = printed(json!({"key": 1}), json!({"key": 2}));
        assert_eq!(change, "key: 1 -> 2");
    }
}
