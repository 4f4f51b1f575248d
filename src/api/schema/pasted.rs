//! Spellings from elsewhere, so that a behavior from a manifest or a host from the console works as it is pasted.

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
    SYNONYMS
        .iter()
        .find(|(theirs, _)| theirs.eq_ignore_ascii_case(key))
        .map_or(key, |(_, ours)| ours)
}

/// A URL with a port or a path stays as it is, to be refused: it says more than a host.
pub fn host(text: &str) -> &str {
    let in_url = text
        .strip_prefix("https://")
        .map(|rest| rest.strip_suffix('/').unwrap_or(rest));
    let host = in_url.filter(|host| !host.contains(['/', ':'])).unwrap_or(text);
    host.strip_suffix('.').unwrap_or(host)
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_url_stands_for_its_host_only_if_it_says_nothing_more() {
        for (why, text, want) in [
            ("as the Lambda console shows it", "https://a.on.aws/", "a.on.aws"),
            ("without the slash", "https://a.com", "a.com"),
            ("a name in DNS", "a.com.", "a.com"),
            ("a path would be lost", "https://a.com/api", "https://a.com/api"),
            ("so would a port", "https://a.com:8443/", "https://a.com:8443/"),
            ("and the protocol", "http://a.com/", "http://a.com/"),
        ] {
            assert_eq!(super::host(text), want, "{why}");
        }
    }
}
