//! Checks the fields that take only certain words, or only an id.

use crate::cloudfront::managed_policies::{CACHE, ORIGIN_REQUEST, RESPONSE_HEADERS};
use crate::cloudfront::names::is_uuid;
use crate::cloudfront::{ForwardedCookies, OriginProtocolPolicy, ViewerProtocolPolicy, values};
use crate::document::{At, Code, Diagnostic, Node, one_of, quoted};
use crate::provider::dialect::entries;

const CHOICES: [(&str, &[&str]); 11] = [
    ("deletionPolicy", &["Orphan", "Delete"]),
    (
        "managementPolicies",
        &["*", "Observe", "Create", "Update", "Delete", "LateInitialize"],
    ),
    ("forward", ForwardedCookies::WORDS),
    ("httpVersion", values::HTTP_VERSIONS),
    ("ipAddressType", values::IP_ADDRESS_TYPES),
    ("originProtocolPolicy", OriginProtocolPolicy::WORDS),
    ("originSSLProtocols", values::ORIGIN_TLS),
    ("priceClass", values::PRICE_CLASSES),
    ("restrictionType", &["none", "whitelist", "blacklist"]),
    ("sslSupportMethod", &["sni-only", "vip", "static-ip"]),
    ("viewerProtocolPolicy", ViewerProtocolPolicy::WORDS),
];

/// The entries of a list, or a single word.
fn words(value: Node<'_>) -> impl Iterator<Item = &str> {
    entries(value).chain([value]).filter_map(Node::filled)
}

pub fn unknown_word(at: &At, name: &str, value: Node) -> Option<Diagnostic> {
    if name == "minimumProtocolVersion" {
        return unknown_security_policy(at, value);
    }
    let (_, choices) = CHOICES
        .into_iter()
        .find(|(field, _)| field.eq_ignore_ascii_case(name))?;
    let unknown = words(value).find(|word| !is_allowed(name, word, choices))?;
    let fault = format!("{} is not allowed", quoted(unknown));
    let fix = format!("use {}", one_of(choices.iter().copied()));
    Some(Diagnostic::refusal(Code::NotAllowed, at.to_path(), fault, fix))
}

fn is_allowed(field: &str, word: &str, choices: &[&str]) -> bool {
    if field == "httpVersion" {
        // CloudFront takes an HTTP version in capitals, and stores it without.
        choices.iter().any(|choice| choice.eq_ignore_ascii_case(word))
    } else {
        choices.contains(&word)
    }
}

/// Only a warning, since AWS adds a security policy every few years.
fn unknown_security_policy(at: &At, value: Node) -> Option<Diagnostic> {
    let unknown = words(value).find(|word| *word != "SSLv3" && !values::VIEWER_TLS.contains(word))?;
    let fault = format!("{} is not known as a security policy", quoted(unknown));
    let fix = format!("use {}", one_of(values::VIEWER_TLS.iter().copied()));
    Some(Diagnostic::warning(Code::NotAllowed, at.to_path(), fault, fix))
}

/// Reports a policy's id field whose value is no UUID, as when the policy is given by its name.
pub fn invalid_policy_id(at: &At, name: &str, value: Node) -> Option<Diagnostic> {
    let catalogs = [
        ("cachePolicyID", CACHE),
        ("originRequestPolicyID", ORIGIN_REQUEST),
        ("responseHeadersPolicyID", RESPONSE_HEADERS),
    ];
    let (_, catalog) = catalogs
        .into_iter()
        .find(|(field, _)| field.eq_ignore_ascii_case(name))?;
    let stated = value.filled().filter(|stated| !is_uuid(stated))?;
    let fault = format!("{} is not a policy's id, and CloudFront takes no name", quoted(stated));
    Some(match catalog.id(stated) {
        Some(id) => Diagnostic::refusal(Code::Malformed, at.to_path(), fault, format!("write {id}")),
        None => Diagnostic::warning(Code::Malformed, at.to_path(), fault, "give its id, which is a UUID"),
    })
}
