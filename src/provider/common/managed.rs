//! What Crossplane's own providers have in common: the managed resource.

use serde_json::Value;

use super::failures;
use super::manifest::ADOPTED;
use crate::cloudfront::Tags;
use crate::document::{Code, Diagnostics, Node, Tree, object, tree};
use crate::plan::{DistributionFacts, Evidence, Health, ObservedCondition, Opened, ProviderConfig};

pub const EXTERNAL_NAME: &str = "crossplane.io/external-name";

pub fn for_provider(fields: impl Into<Tree>) -> Tree {
    tree([("forProvider", fields.into())])
}

pub fn spec<'a>(object: &Opened<'a>) -> Node<'a> {
    object.spec.get("forProvider")
}

pub fn status<'a>(object: &Opened<'a>) -> Node<'a> {
    object.status.get("atProvider")
}

/// The evidence is that of a kind whose provider applies a spec within the pass that reports on it.
pub fn health(object: &Opened) -> Health {
    let mut health = Health {
        is_terminating: object.is_terminating,
        ..Health::default()
    };
    let mut is_synced = true;
    for ObservedCondition { name, status, details } in &object.conditions {
        match (*name, *status) {
            ("Ready", "True") => health.exists = !health.is_terminating,
            ("Synced" | "LastAsyncOperation", "False") if details.get("reason").text() != "ReconcilePaused" => {
                is_synced = false;
                let message = details.get("message").or(details.get("reason")).text();
                health.failure = health.failure.or_else(|| failures::explain(object.kind, message));
                health.is_name_taken |= failures::is_a_taken_record(object.kind, message);
            }
            _ => {}
        }
    }
    if health.exists && is_synced && !object.is_stale {
        health.evidence = Evidence::Deployed;
    }
    health
}

pub fn allows(object: &Opened, action: &str) -> bool {
    let management = object.spec.get("managementPolicies");
    !management.exists()
        || management
            .items()
            .any(|allowed| allowed.text() == "*" || allowed.text() == action)
}

pub fn is_controlled(object: &Opened) -> bool {
    allows(object, "Update") || allows(object, "Create")
}

/// The external name of an adopted distribution. The provider changes it if it has to make a new one.
pub fn adopted_name<'a>(adopted: &'a str, seen: &'a Opened<'a>) -> &'a str {
    if seen.annotation(ADOPTED) == Some(adopted) {
        seen.annotation(EXTERNAL_NAME).unwrap_or(adopted)
    } else {
        adopted
    }
}

/// `outputs` holds the distribution's id, ARN, domain name and status.
pub fn distribution_facts<'a>(
    object: &'a Opened<'a>,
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
        health: Health {
            evidence,
            ..object.health.clone()
        },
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
    tags.iter()
        .map(|(key, value)| object([("key", key.as_str().into()), ("value", value.as_str().into())]))
        .collect()
}

pub fn deletes(object: &Opened) -> bool {
    let is_listed = object
        .spec
        .get("managementPolicies")
        .items()
        .any(|action| action.text() == "Delete");
    is_listed || (allows(object, "Delete") && object.spec.get("deletionPolicy").text() != "Orphan")
}
