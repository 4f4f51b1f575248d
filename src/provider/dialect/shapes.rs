//! Reads blocks, lists and fields in whichever shape and letter case a provider has them.

use serde_json::{Map, Value};

use crate::document::Node;

/// A nested object, without the list of one in which upjet's older API version wraps it.
pub fn block(node: Node<'_>) -> Node<'_> {
    node.items().next().unwrap_or(node)
}

/// The entries of `[…]` or of `{items: […]}`.
pub fn entries(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.field("items").or(node).items()
}

pub fn has_entries(node: Node) -> bool {
    entries(node).next().is_some()
}

/// Whether the value is null, false, zero or empty, or contains only such values.
pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(is_blank),
        Value::Object(fields) => fields.values().all(is_blank),
        scalar => scalar.is_null() || scalar == false || scalar == "" || scalar == 0,
    }
}

/// The fields of an object, or of the first entry of a list.
fn fields_in(parent: &Value) -> Option<&Map<String, Value>> {
    parent.get(0).unwrap_or(parent).as_object()
}

/// The field with this name in any letter case. A list stands for its first entry.
pub fn find_field<'a>(parent: &'a Value, name: &str) -> Option<&'a Value> {
    let (_, value) = fields_in(parent)?
        .iter()
        .find(|(field, _)| field.eq_ignore_ascii_case(name))?;
    Some(value)
}

/// The name of the field that `find_field` finds, in the letter case that `parent` has.
pub fn spelling_of<'a>(parent: &'a Value, name: &str) -> Option<&'a String> {
    fields_in(parent)?.keys().find(|field| field.eq_ignore_ascii_case(name))
}
