//! What Crossplane's own providers have in common: the managed resource.

use serde_json::Value;

use super::failures;
use crate::document::Node;
use crate::plan::{DistributionFacts, Evidence, Health, Opened};
use crate::provider::annotations::{ADOPTED, EXTERNAL_NAME, Recovered};
use crate::provider::json::fields;

pub fn for_provider(settings: Value) -> Value {
    fields! {"forProvider": settings}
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
    for condition in &object.conditions {
        let details = condition.details;
        match (condition.name, condition.status) {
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

/// Whether the object's management policies allow the action.
pub fn allows(object: &Opened, action: &str) -> bool {
    let policies = object.spec.get("managementPolicies");
    !policies.exists()
        || policies
            .items()
            .any(|allowed| allowed.text() == "*" || allowed.text() == action)
}

pub fn is_controlled(object: &Opened) -> bool {
    allows(object, "Update") || allows(object, "Create")
}

/// `deletionPolicy: Orphan` loses against management policies that name Delete.
pub fn deletes(object: &Opened) -> bool {
    let names_delete = object
        .spec
        .get("managementPolicies")
        .items()
        .any(|action| action.text() == "Delete");
    names_delete || (allows(object, "Delete") && object.spec.get("deletionPolicy").text() != "Orphan")
}

/// The external name of an adopted distribution. The provider changes it if it has to make a new one.
pub fn adopted_name<'a>(adopted: &'a str, observed: &'a Opened<'a>) -> &'a str {
    if ADOPTED.read(observed) == Some(adopted) {
        EXTERNAL_NAME.read(observed).unwrap_or(adopted)
    } else {
        adopted
    }
}

/// The external name that `find` works out, if the object has lost its own.
pub fn recover_external_name<'a>(object: &Opened, find: impl FnOnce() -> Option<&'a str>) -> Vec<Recovered<'a>> {
    // A provider that finds no external name may put the object's own name there.
    let is_lost = EXTERNAL_NAME
        .read(object)
        .is_none_or(|name| name == object.metadata.get("name").text());
    if is_lost && let Some(name) = find() {
        vec![EXTERNAL_NAME.recovered(name)]
    } else {
        Vec::new()
    }
}

/// `outputs` holds the distribution's id, ARN, domain name and status.
pub fn distribution_facts<'a>(object: &'a Opened<'a>, outputs: Node<'a>) -> DistributionFacts<'a> {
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
        health: Health {
            evidence,
            ..object.health.clone()
        },
        is_controlled: is_controlled(object),
        ..DistributionFacts::of(object)
    }
}
