//! Finds values of the wrong type: those that we cannot read, and those that we can read but the CRD refuses.

use serde_json::Value;

use super::walk::{StatedField, visit_fields};
use crate::document::{Code, Diagnostic, MAX_VALUES, Node, Path};
use crate::plan::Opened;
use crate::provider::dialect::Dialect;
use crate::provider::interface::Provider;

/// Pairing the entries of two lists takes time that grows with the square of their length.
const MAX_ENTRIES: usize = 500;

/// Values that cannot be read without guessing, and lists that are too long.
pub fn mistyped(provider: &Provider, distribution: &Opened) -> Vec<Diagnostic> {
    let root = Path::of_fields(provider.config_path());
    if distribution.root.count_values(MAX_VALUES) > MAX_VALUES {
        let fault = format!("is over the limit of {MAX_VALUES} values");
        return vec![Diagnostic::refusal(Code::OverLimit, root, fault, "split it")];
    }
    mistyped_in(provider.dialect(), provider.sent(distribution), &root)
}

/// `mistyped`, for a configuration whose path is `root`.
pub fn mistyped_in(dialect: &Dialect, config: Node, root: &Path) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    visit_fields(dialect, config, root, |field| {
        diagnostics.extend(unreadable(dialect, field))
    });
    diagnostics
}

fn unreadable(dialect: &Dialect, field: &StatedField) -> Option<Diagnostic> {
    if field.value.items().nth(MAX_ENTRIES).is_some() {
        let fault = format!("is over the limit of {MAX_ENTRIES} entries");
        return Some(Diagnostic::refusal(Code::OverLimit, field.path(), fault, "use fewer"));
    }
    let sample = field.sample();
    if field.value.is_list() && sample.get("items").is_some() {
        let fix = "correct it to {items: […]}, as this provider writes lists";
        return Some(Diagnostic::refusal(
            Code::WrongType,
            field.path(),
            "is a plain list",
            fix,
        ));
    }
    let fault = format!("is not {}", expected_type(dialect, field, sample)?);
    let fix = "correct it; YAML needs quotes around NO, on and the like";
    Some(Diagnostic::refusal(Code::WrongType, field.path(), fault, fix))
}

/// The type that the field should have, in words. `None` if its value can be read as the type of `sample`.
fn expected_type(dialect: &Dialect, field: &StatedField, sample: &Value) -> Option<&'static str> {
    let value = field.value;
    let is_list_of_objects = || value.is_list() && value.items().all(Node::is_object);
    let (is_readable, wanted) = match sample {
        Value::Null => return None,
        Value::Bool(_) => (value.as_bool().is_some(), "true or false"),
        Value::Number(_) => (value.as_integer().is_some(), "a whole number"),
        Value::String(_) if field.name == "responseCode" => (is_text_or_number(value), "text"),
        Value::String(_) => (is_text(value), "text"),
        Value::Array(entries) if entries.iter().all(Value::is_object) => (is_list_of_objects(), "a list of objects"),
        Value::Array(_) => (
            value.is_list() && value.items().all(is_text_or_number),
            "a list of text or numbers",
        ),
        Value::Object(_) => (
            value.is_object() || (dialect.is_terraform && is_list_of_objects()),
            "an object",
        ),
    };
    if is_readable { None } else { Some(wanted) }
}

/// Reports a value whose type we can read, but the CRD refuses.
pub fn crd_type_mismatch(provider: &Provider, distribution: &Opened, field: &StatedField) -> Option<Diagnostic> {
    let value = field.value;
    let wraps_blocks = provider.wraps_blocks(distribution);
    let wanted = match field.sample() {
        Value::Object(_) if wraps_blocks && value.is_object() => "a list of one, as this API version has blocks",
        Value::Object(fields) if !wraps_blocks && value.is_list() && !fields.contains_key("items") => {
            "an object, as this API version has blocks"
        }
        Value::Number(_) if is_text(value) => "a number, without quotes",
        Value::String(_) if is_number(value) => "text, in quotes",
        list @ Value::Array(_) if list[0].is_number() && value.items().any(is_text) => "numbers, without quotes",
        list @ Value::Array(_) if list[0].is_string() && value.items().any(is_number) => "text, in quotes",
        _ => return None,
    };
    let fault = "has another type than the CRD, so the API server refuses it";
    Some(Diagnostic::refusal(
        Code::WrongType,
        field.path(),
        fault,
        format!("correct it to {wanted}"),
    ))
}

fn is_text(value: Node) -> bool {
    value.as_str().is_some()
}

fn is_number(value: Node) -> bool {
    !is_text(value) && value.as_integer().is_some()
}

fn is_text_or_number(value: Node) -> bool {
    is_text(value) || is_number(value)
}
