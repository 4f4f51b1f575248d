//! Where the API's dialect has its collections, and the edits that provider-aws and ACK both make to it.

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

pub fn is_filled(parent: &Value, path: &[&str]) -> bool {
    let collection = path.iter().fold(parent, |outer, name| &outer[name]);
    collection["items"].get(0).is_some()
}

/// Gives an empty collection an explicit `items: []`.
pub fn state_empty(parent: &mut Value, path: &[&str]) {
    if let Some(Value::Object(collection)) = at_mut(parent, path) {
        collection.entry("items").or_insert_with(|| Value::Array(Vec::new()));
    }
}

/// Distributions from before 2020 read back other TLS settings with CloudFront's own certificate.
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
