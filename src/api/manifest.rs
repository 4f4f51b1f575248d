//! What surrounds the parameters in a manifest: the API group, the kinds, the name and Crossplane's own fields.

use serde_json::Value;

pub const GROUP: &str = "cloudfront.fn.crossplane.io";
pub const API_VERSION: &str = "cloudfront.fn.crossplane.io/v1alpha1";
pub const SITE_KINDS: [&str; 2] = ["Website", "XWebsite"];
pub const INPUT_KIND: &str = "Input";

/// Where a site has its parameters.
pub const PARAMETERS_PATH: &str = "spec.parameters";
/// The fields of a step's input that are not settings.
pub const ENVELOPE: [&str; 3] = ["apiVersion", "kind", "metadata"];
/// Crossplane adds these fields to a composite's spec: the first in version 2, and the others before.
pub const CROSSPLANE_FIELDS: [&str; 13] = [
    "crossplane",
    "claimRef",
    "compositeDeletePolicy",
    "compositionRef",
    "compositionRevisionRef",
    "compositionRevisionSelector",
    "compositionSelector",
    "compositionUpdatePolicy",
    "environmentConfigRefs",
    "publishConnectionDetailsTo",
    "resourceRef",
    "resourceRefs",
    "writeConnectionSecretToRef",
];
/// The longest name of a composite. Crossplane puts the name into a label.
pub const MAX_NAME: usize = 63;

/// Whether Kubernetes allows these characters in the name of an object. The length is not checked.
pub fn is_object_name(name: &str) -> bool {
    name.split('.').all(is_label)
}

fn is_label(label: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    !label.is_empty() && !label.starts_with('-') && !label.ends_with('-') && label.bytes().all(is_allowed)
}

/// Whether `spec.parameters` are a site's, since other kinds have that field too. A site's parameters name an origin, a
/// behavior, a redirect or a distribution.
pub fn looks_like_a_site(parameters: &Value) -> bool {
    let Some(fields) = parameters.as_object() else {
        return false;
    };
    fields.iter().any(|(name, value)| is_typical_of_a_site(name, value))
}

fn is_typical_of_a_site(name: &str, value: &Value) -> bool {
    match name.to_ascii_lowercase().as_str() {
        "bucket" | "loadbalancer" => value.is_object(),
        "redirects" => value[0].get("from").is_some() || value[0].get("to").is_some(),
        "origins" | "origingroups" | "distributionid" | "redirectfrom" => true,
        "cachebehaviors" | "defaultcachebehavior" | "allcachebehaviors" => true,
        _ => false,
    }
}
