//! What Crossplane's own providers have in common: the managed resource.

use serde_json::Value;

use super::failures;
use super::manifest::{ADOPTED, annotation, condition, is_terminating};
use crate::cloudfront::Tags;
use crate::document::{Code, Diagnostics, Node, object};
use crate::plan::{DistributionFacts, Evidence, Health, ProviderConfig};

pub const EXTERNAL_NAME: &str = "crossplane.io/external-name";

pub fn for_provider(fields: Value) -> Value {
    object([("forProvider", fields)])
}

pub fn spec(object: Node<'_>) -> Node<'_> {
    object.at(&["spec", "forProvider"])
}

pub fn status(object: Node<'_>) -> Node<'_> {
    object.at(&["status", "atProvider"])
}

/// The evidence is that of a kind whose provider applies a spec within the pass that reports on it.
pub fn health(object: Node) -> Health {
    let mut health = Health { is_terminating: is_terminating(object), ..Health::default() };
    let mut is_synced = true;
    for condition in object.at(&["status", "conditions"]).items() {
        match (condition.get("type").text(), condition.get("status").text()) {
            ("Ready", "True") => health.exists = !health.is_terminating,
            ("Synced" | "LastAsyncOperation", "False") if condition.get("reason").text() != "ReconcilePaused" => {
                is_synced = false;
                let message = condition.get("message").or(condition.get("reason")).text();
                health.failure = health.failure.or_else(|| failures::explain(object.get("kind").text(), message));
            }
            _ => {}
        }
    }
    if health.exists && is_synced && !is_stale(object) {
        health.evidence = Evidence::Deployed;
    }
    health
}

/// Whether the provider has yet to look at the present spec. Old providers do not say, and
/// neither does upjet for an object on which a background operation was the first to set `Synced`.
pub fn is_stale(object: Node) -> bool {
    let seen = condition(object, "Synced").get("observedGeneration").as_integer();
    seen.zip(object.at(&["metadata", "generation"]).as_integer()).is_some_and(|(seen, generation)| seen < generation)
}

pub fn allows(object: Node, action: &str) -> bool {
    let management = object.at(&["spec", "managementPolicies"]);
    !management.exists() || management.items().any(|allowed| allowed.text() == "*" || allowed.text() == action)
}

pub fn is_controlled(object: Node) -> bool {
    allows(object, "Update") || allows(object, "Create")
}

/// The external name of an adopted distribution. The provider changes it if it has to make a new one.
pub fn adopted_name<'a>(adopted: &'a str, seen: Node<'a>) -> &'a str {
    annotation(seen, EXTERNAL_NAME).filter(|_| annotation(seen, ADOPTED) == Some(adopted)).unwrap_or(adopted)
}

/// `outputs` holds the distribution's id, ARN, domain name and status.
pub fn distribution_facts<'a>(
    object: Node<'a>,
    outputs: Node<'a>,
    caller_reference: Node<'a>,
) -> DistributionFacts<'a> {
    // The Ready condition does not tell: upjet sets it at once, provider-aws never while disabled.
    let evidence = match outputs.get("status").text() {
        "Deployed" => Evidence::Deployed,
        "" => Evidence::Sent,
        _ => Evidence::Accepted,
    };
    DistributionFacts {
        id: outputs.get("id").filled(),
        arn: outputs.get("arn").filled(),
        domain_name: outputs.get("domainName").filled(),
        caller_reference: caller_reference.filled(),
        health: Health { evidence, ..health(object) },
        is_controlled: is_controlled(object),
        ..DistributionFacts::of(object)
    }
}

pub fn refuse_config_kind(config: Option<&ProviderConfig>, found: &mut Diagnostics) {
    if config.is_some_and(|config| config.kind.is_some()) {
        found.error(
            Code::Unsupported,
            "providerConfigRef.kind",
            "cluster-scoped resources have only one kind of provider configuration",
            "remove it",
        );
    }
}

/// Tags as a list, which ACK spells the same way.
pub fn tag_list(tags: &Tags) -> Vec<Value> {
    tags.iter().map(|(key, value)| object([("key", key.as_str().into()), ("value", value.as_str().into())])).collect()
}

pub fn deletes(object: Node) -> bool {
    let is_listed = object.at(&["spec", "managementPolicies"]).items().any(|action| action.text() == "Delete");
    is_listed || (allows(object, "Delete") && object.at(&["spec", "deletionPolicy"]).text() != "Orphan")
}
