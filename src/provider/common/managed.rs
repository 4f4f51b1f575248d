//! Reads and writes a Crossplane managed resource, for provider-aws and upjet.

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

/// The health that the conditions show. It takes Ready and Synced for deployed, which is right only for a kind whose
/// spec the provider applies before it reports.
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
                health.is_name_taken |= failures::is_record_name_taken(object.kind, message);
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

/// Whether the provider may write to the resource in AWS, and does not only observe it.
pub fn is_controlled(object: &Opened) -> bool {
    allows(object, "Update") || allows(object, "Create")
}

/// Whether deleting the object deletes the resource in AWS. Management policies that name Delete override
/// `deletionPolicy: Orphan`.
pub fn deletes(object: &Opened) -> bool {
    let names_delete = object
        .spec
        .get("managementPolicies")
        .items()
        .any(|action| action.text() == "Delete");
    names_delete || (allows(object, "Delete") && object.spec.get("deletionPolicy").text() != "Orphan")
}

/// The external name to send for a distribution that was adopted by the id `adopted`. The observed external name wins,
/// since the provider changes it if it has to make a new distribution.
pub fn adopted_name<'a>(adopted: &'a str, observed: &'a Opened<'a>) -> &'a str {
    if ADOPTED.read(observed) == Some(adopted) {
        EXTERNAL_NAME.read(observed).unwrap_or(adopted)
    } else {
        adopted
    }
}

/// The external name that `find` works out, if the object has lost that annotation. Otherwise empty.
pub fn recover_external_name<'a>(object: &Opened, find: impl FnOnce() -> Option<&'a str>) -> Vec<Recovered<'a>> {
    // A provider that finds no external name may put `metadata.name` there.
    let is_lost = EXTERNAL_NAME
        .read(object)
        .is_none_or(|name| name == object.metadata.get("name").text());
    if is_lost && let Some(name) = find() {
        vec![EXTERNAL_NAME.recovered(name)]
    } else {
        Vec::new()
    }
}

/// The facts of a managed Distribution. `outputs` is the block of its status that has the id, ARN, domain name and
/// status.
pub fn distribution_facts<'a>(object: &'a Opened<'a>, outputs: Node<'a>) -> DistributionFacts<'a> {
    // The Ready condition does not show a deployment: upjet sets it at once, and provider-aws never while the
    // distribution is disabled.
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
