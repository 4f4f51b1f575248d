//! The providers' spellings of a behavior, so that one pasted from a manifest works as it is.

use crate::document::Node;

const SYNONYMS: [(&str, &str); 6] = [
    ("cachePolicyID", "cachePolicy"),
    ("originRequestPolicyID", "originRequestPolicy"),
    ("responseHeadersPolicyID", "responseHeadersPolicy"),
    ("functionAssociation", "functionAssociations"),
    ("lambdaFunctionAssociation", "lambdaFunctionAssociations"),
    ("lambdaArn", "lambdaFunctionARN"),
];

pub fn own_name(key: &str) -> &str {
    SYNONYMS.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(key)).map_or(key, |(_, ours)| ours)
}

/// Rearranges a behavior's fields into ours, and leaves out those that a provider writes to mean "unset".
pub fn rearrange_behavior<'a>(behavior: Node<'a>, fields: &mut Vec<(&'a str, Node<'a>)>) {
    let has_policy_id = behavior.field("cachePolicyID").filled().is_some();
    let grpc_config = behavior.field("grpcConfig");
    let grpc_switch = grpc_config.items().next().unwrap_or(grpc_config).field("enabled");
    let grpc = grpc_switch.as_bool();
    fields.retain(|(key, value)| {
        let is = |name: &str| key.eq_ignore_ascii_case(name);
        let is_unused_ttl =
            has_policy_id && ["minTTL", "defaultTTL", "maxTTL"].into_iter().any(is) && value.as_integer() == Some(0);
        let is_read_below = is("grpcConfig") && grpc.is_some();
        !is_unused_ttl && !is_read_below
    });
    if grpc == Some(true) {
        fields.push(("grpc", grpc_switch));
    }
    let nested = behavior.field("allowedMethods").field("cachedMethods");
    if nested.exists() {
        fields.push(("cachedMethods", nested));
    }
}
