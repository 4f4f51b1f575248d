//! HTTP methods and tags, in the forms that specs have. Without tags the result is null, so that `fields!` leaves the
//! field out.

use serde_json::Value;

use crate::cloudfront::{Set, Tags, Text, method_rank};
use crate::provider::json::{fields, list_or_null};

/// The methods in the order in which CloudFront returns them.
pub fn methods(methods: &Set) -> Vec<&Text> {
    let mut ordered: Vec<_> = methods.iter().collect();
    ordered.sort_by_key(|method| method_rank(method));
    ordered
}

/// Terraform's form: `{KEY: VALUE}`.
pub fn tag_map(tags: &Tags) -> Value {
    if tags.is_empty() {
        return Value::Null;
    }
    tags.iter().map(|(key, value)| (key.as_str(), value.as_str())).collect()
}

/// The API's form: `[{key, value}]`.
pub fn tag_list(tags: &Tags) -> Value {
    list_or_null(tag_entries(tags))
}

/// The entries of `tag_list`, for a spec that states an empty list.
pub fn tag_entries(tags: &Tags) -> Vec<Value> {
    tags.iter()
        .map(|(key, value)| fields! {"key": key, "value": value})
        .collect()
}

/// S3's form: `{tagSet: [{key, value}]}`.
pub fn tag_set(tags: &Tags) -> Value {
    if tags.is_empty() {
        return Value::Null;
    }
    fields! {"tagSet": tag_list(tags)}
}
