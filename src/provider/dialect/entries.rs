//! What names a list entry and what is secret, in any provider's spelling.

use serde_json::Value;

use crate::cloudfront::pattern;

/// The first of these that an entry has is its name.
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

/// A pattern means the same with and without its leading slash.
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

/// Origin headers and a Secret's content. They go by name, since a manifest may have them in the wrong place.
pub fn is_secret(fields: &[&str]) -> bool {
    let Some(&name) = fields.last() else { return false };
    let lower_case = name.to_ascii_lowercase();
    let is_a_header = ["header", "headers", "headervalue"]
        .iter()
        .any(|end| lower_case.ends_with(end));
    // Legacy caching lists only the names of headers.
    (name == "data" || is_a_header) && !fields.contains(&"forwardedValues")
}

/// Where ACK has a function's code. upjet has it in a Secret's `data`.
pub fn is_code(fields: &[&str]) -> bool {
    fields.last() == Some(&"functionCode")
}
