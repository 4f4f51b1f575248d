//! A change with its secrets hidden, which is the only form that can be printed.

use std::fmt;

use serde_json::Value;

use super::{Change, Path, Segment};

/// Whether the field that these names lead to is a secret, in the document at hand.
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
                hidden(value)
            } else {
                mask(value, &fields, is_secret)
            }
        };
        let [old, new] = [&self.old, &self.new].map(|value| value.as_ref().map(mask));
        Masked {
            label: self.label.clone(),
            old,
            new,
            reordered: self.reordered,
        }
    }
}

fn hidden(value: &Value) -> Value {
    if value.as_object().is_some_and(|fields| fields.is_empty()) {
        value.clone()
    } else {
        "(hidden)".into()
    }
}

fn mask(value: &Value, parents: &[&str], is_secret: IsSecret) -> Value {
    let mask_field = |(name, value): (&String, &Value)| {
        let fields = [parents, &[name]].concat();
        (
            name.clone(),
            if is_secret(&fields) {
                hidden(value)
            } else {
                mask(value, &fields, is_secret)
            },
        )
    };
    match value {
        Value::Array(items) => items.iter().map(|item| mask(item, parents, is_secret)).collect(),
        Value::Object(fields) => fields.iter().map(mask_field).collect(),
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
    use serde_json::json;

    use crate::document::diff;

    #[test]
    fn a_secret_is_hidden_at_any_depth_of_the_change() {
        let with = |secret: &str| json!({"a": {"key": {"x": secret}}});
        for (why, old, new, want) in [
            (
                "inside it",
                with("1"),
                with("2"),
                r#"a.key.x: "(hidden)" -> "(hidden)""#,
            ),
            (
                "the field itself",
                json!({"a": {}}),
                with("2"),
                r#"a.key: unset -> "(hidden)""#,
            ),
            ("around it", with("1"), json!({}), r#"a: {"key":"(hidden)"} -> unset"#),
            (
                "in a list",
                json!({}),
                json!({"a": [{"key": 1}]}),
                r#"a: unset -> [{"key":"(hidden)"}]"#,
            ),
            (
                "the same name elsewhere",
                json!({"key": 1}),
                json!({"key": 2}),
                "key: 1 -> 2",
            ),
        ] {
            let masked = diff(&old, &new, |_| None)[0].masked(|fields| fields == ["a", "key"]);
            assert_eq!(masked.to_string(), want, "{why}");
        }
    }
}
