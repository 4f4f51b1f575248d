//! A comparison as JSON. Its fields are API.

use serde_json::{Value, json};

use super::comparison::{ChangedSite, Comparison, Effect};
use crate::document::Masked;
use crate::offline::{Fate, ResourceDiff};

pub fn document(comparison: &Comparison) -> Value {
    json!({
        "total": comparison.total,
        "redeploying": comparison.count(Effect::Redeploy),
        "deletedResources": comparison.count(Effect::Deleted),
        "unguardedSites": comparison.count(Effect::Unguarded),
        "sites": comparison.changed.iter().map(site).collect::<Value>(),
        "warnings": comparison.caveats,
        "unreadable": comparison.unreadable,
        "passedOver": comparison.passed_over,
    })
}

fn site(site: &ChangedSite) -> Value {
    json!({
        "site": site.title,
        "redeploys": site.diff.redeploys,
        "refused": site.diff.refused.iter().map(ToString::to_string).collect::<Value>(),
        "unguarded": site.diff.unguarded,
        "notApplied": site.diff.held.iter().map(ToString::to_string).collect::<Value>(),
        "resources": site.diff.resources.iter().map(resource).collect::<Value>(),
    })
}

fn resource(resource: &ResourceDiff) -> Value {
    let action = match resource.fate {
        Fate::Deleted => "deleted",
        Fate::Released => "released",
        Fate::Replaced => "replaced",
        Fate::Created => "created",
        Fate::Changed => "changed",
    };
    json!({
        "key": resource.key,
        "kind": resource.kind,
        "action": action,
        "changes": resource.changes.iter().map(change).collect::<Value>(),
        "codeChanges": resource.code_changes,
    })
}

fn change(change: &Masked) -> Value {
    json!({"field": change.label.to_string(), "old": change.old, "new": change.new})
}
