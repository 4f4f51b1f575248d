//! Which field names a list entry, and which fields are secret, on any provider.

use serde_json::Value;

use crate::cloudfront::pattern;

/// An entry's name is the value of the first of these fields that it has.
const NAMING_FIELDS: [&str; 8] = [
    "pathPattern",
    "id",
    "originId",
    "errorCode",
    "eventType",
    "headerName",
    "name",
    "key",
];

/// The name by which a list entry is paired with its counterpart in another list. A path pattern always gets its
/// leading slash, since it means the same without.
pub fn entry_name(entry: &Value) -> Option<String> {
    let entry = entry.as_object()?;
    if let Some(path_pattern) = entry.get("pathPattern").and_then(Value::as_str) {
        return Some(format!("/{}", pattern::bare(path_pattern)));
    }
    match NAMING_FIELDS.iter().find_map(|field| entry.get(*field))? {
        Value::String(name) => Some(name.clone()),
        other => Some(other.to_string()),
    }
}

/// Whether the path `fields` leads to origin headers or to a Secret's content. The field's name decides, since a
/// manifest may have the field in the wrong place.
pub fn is_secret(fields: &[&str]) -> bool {
    let Some(&name) = fields.last() else { return false };
    let lower_case = name.to_ascii_lowercase();
    let is_a_header = ["header", "headers", "headervalue"]
        .iter()
        .any(|end| lower_case.ends_with(end));
    // Legacy caching lists only the names of headers.
    (name == "data" || is_a_header) && !fields.contains(&"forwardedValues")
}

/// Whether the path `fields` leads to a function's code on ACK. upjet has the code in a Secret's `data`.
pub fn is_code(fields: &[&str]) -> bool {
    fields.last() == Some(&"functionCode")
}
