//! Accepts what users paste from elsewhere: a behavior from a provider's manifest, or a host from the AWS console.

use crate::document::Node;

/// A provider's name for a field, and ours.
const SYNONYMS: [(&str, &str); 6] = [
    ("cachePolicyID", "cachePolicy"),
    ("originRequestPolicyID", "originRequestPolicy"),
    ("responseHeadersPolicyID", "responseHeadersPolicy"),
    ("functionAssociation", "functionAssociations"),
    ("lambdaFunctionAssociation", "lambdaFunctionAssociations"),
    ("lambdaArn", "lambdaFunctionARN"),
];
const TTLS: [&str; 3] = ["minTTL", "defaultTTL", "maxTTL"];

/// Our name for a field that `key` gives by a provider's name. Any other key is returned as it is.
pub fn canonical_name(key: &str) -> &str {
    match SYNONYMS.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(key)) {
        Some((_, ours)) => ours,
        None => key,
    }
}

/// The host in a bare HTTPS URL or in a DNS name with its final dot.
pub fn host(text: &str) -> &str {
    let host = host_of_url(text).unwrap_or(text);
    host.strip_suffix('.').unwrap_or(host)
}

/// The host of an HTTPS URL. `None` for a URL with a port or a path, so that validation refuses it later.
fn host_of_url(url: &str) -> Option<&str> {
    let rest = url.strip_prefix("https://")?;
    let host = rest.strip_suffix('/').unwrap_or(rest);
    if host.contains(['/', ':']) { None } else { Some(host) }
}

/// Converts a provider's layout of a behavior to ours, and leaves out the fields that a provider writes to mean
/// "unset".
pub fn rearrange_behavior<'a>(behavior: Node<'a>, fields: &mut Vec<(&'a str, Node<'a>)>) {
    if behavior.field("cachePolicyID").filled().is_some() {
        fields.retain(|(key, value)| !is_zero_ttl(key, *value));
    }

    // Terraform spells the block as a list of one.
    let grpc_config = behavior.field("grpcConfig");
    let grpc_enabled = grpc_config.items().next().unwrap_or(grpc_config).field("enabled");
    if let Some(is_enabled) = grpc_enabled.as_bool() {
        fields.retain(|(key, _)| !key.eq_ignore_ascii_case("grpcConfig"));
        if is_enabled {
            fields.push(("grpc", grpc_enabled));
        }
    }

    let cached_methods = behavior.field("allowedMethods").field("cachedMethods");
    if cached_methods.exists() {
        fields.push(("cachedMethods", cached_methods));
    }
}

fn is_zero_ttl(key: &str, value: Node) -> bool {
    TTLS.iter().any(|ttl| key.eq_ignore_ascii_case(ttl)) && value.as_integer() == Some(0)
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
