//! The paths of the `{items}` collections in the API's form of a configuration, and the edits that provider-aws and ACK
//! both make to that form.

use serde_json::Value;

use crate::document::{Node, at_mut, remove};

pub const BEHAVIORS: &[&str] = &["cacheBehaviors", "items"];
pub const ORIGINS: &[&str] = &["origins", "items"];
/// The collections outside any behavior that may be empty.
pub const TOP_COLLECTIONS: [&[&str]; 5] = [
    &["aliases"],
    &["cacheBehaviors"],
    &["customErrorResponses"],
    &["originGroups"],
    &["restrictions", "geoRestriction"],
];
/// The collections within a behavior that may be empty.
pub const BEHAVIOR_COLLECTIONS: [&[&str]; 6] = [
    &["functionAssociations"],
    &["lambdaFunctionAssociations"],
    &["trustedKeyGroups"],
    &["trustedSigners"],
    &["forwardedValues", "headers"],
    &["forwardedValues", "queryStringCacheKeys"],
];
/// The one collection of a behavior that is absent, not empty, when unused.
pub const COOKIE_NAMES: &[&str] = &["forwardedValues", "cookies", "whitelistedNames"];
/// A behavior's ids that are absent, not empty, when unused.
pub const OPTIONAL_IDS: [&str; 4] = [
    "cachePolicyID",
    "originRequestPolicyID",
    "responseHeadersPolicyID",
    "realtimeLogConfigARN",
];

/// Whether the collection at `path` has any items.
pub fn has_items(parent: &Value, path: &[&str]) -> bool {
    let collection = path.iter().fold(parent, |outer, name| &outer[name]);
    collection["items"].get(0).is_some()
}

/// Gives an empty collection an explicit `items: []`.
pub fn add_empty_items(parent: &mut Value, path: &[&str]) {
    if let Some(Value::Object(collection)) = at_mut(parent, path) {
        collection.entry("items").or_insert_with(|| Value::Array(Vec::new()));
    }
}

/// If both use CloudFront's default certificate, copies its TLS settings from `accepted` to `wanted`. Distributions
/// from before 2020 read back unusual values for them.
pub fn keep_default_certificate(wanted: &mut Value, accepted: Node) {
    let certificate = &mut wanted["viewerCertificate"];
    let accepted = accepted.get("viewerCertificate");
    if certificate["cloudFrontDefaultCertificate"] != true || accepted.get("certificateSource").text() != "cloudfront" {
        return;
    }
    for field in ["minimumProtocolVersion", "sslSupportMethod"] {
        if let Some(value) = accepted.get(field).filled() {
            certificate[field] = value.into();
        } else {
            remove(certificate, &[field]);
        }
    }
}
