//! What names a list entry and what is secret, in any provider's spelling.

use serde_json::Value;

use crate::cloudfront::pattern;

const NAMING_FIELDS: [&str; 7] = ["id", "originId", "errorCode", "eventType", "headerName", "name", "key"];

/// A pattern means the same with and without its leading slash.
pub fn entry_name(entry: &Value) -> Option<String> {
    let entry = entry.as_object()?;
    if let Some(path_pattern) = entry.get("pathPattern").and_then(Value::as_str) {
        return Some(format!("/{}", pattern::bare(path_pattern)));
    }
    let name = ["pathPattern"]
        .iter()
        .chain(&NAMING_FIELDS)
        .find_map(|field| entry.get(*field))?;
    Some(name.as_str().map_or_else(|| name.to_string(), str::to_owned))
}

/// Origin headers and a Secret's content. They go by name, since a manifest may have them in the wrong place.
pub fn is_secret(fields: &[&str]) -> bool {
    let is_secret_name = |name: &&str| {
        *name == "data"
            || ["header", "headers", "headervalue"]
                .iter()
                .any(|end| name.to_ascii_lowercase().ends_with(end))
    };
    fields.last().is_some_and(is_secret_name) && !fields.contains(&"forwardedValues")
}

/// upjet has a function's code in a Secret's `data`, and ACK here.
pub fn is_code(fields: &[&str]) -> bool {
    fields.last() == Some(&"functionCode")
}
