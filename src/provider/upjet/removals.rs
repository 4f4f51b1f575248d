//! Late initialisation would copy a field that has been removed back from AWS, and own it from then on.

use serde_json::{Value, json};

use crate::plan::{Management, Opened};
use crate::provider::annotations::{EXTERNAL_NAME, is_ours};
use crate::provider::common::managed;
use crate::provider::dialect::is_blank;

/// The top-level fields that are removed by leaving them out.
const REMOVABLE: [&str; 5] = [
    "aliases",
    "customErrorResponse",
    "loggingConfig",
    "orderedCacheBehavior",
    "originGroup",
];
/// More such fields, which Stabilize leaves to their author.
const NEWER_REMOVABLE: [&str; 2] = ["anycastIpListId", "viewerMtlsConfig"];

/// Late initialisation is on until the id is saved. The rest of the edit waits too: aliases need their certificate.
pub fn must_wait_for_the_id(wanted: &Value, observed: &Opened) -> bool {
    if EXTERNAL_NAME.read(observed).is_some() || observed.health.failure.is_some() {
        return false;
    }
    let is_removed = |field: &&str| wanted.get(field).is_none() && managed::spec(observed).get(field).exists();
    REMOVABLE.iter().any(is_removed) || (is_ours(observed) && NEWER_REMOVABLE.iter().any(is_removed))
}

/// For Stabilize: turns late initialisation off for as long as a removal is under way.
pub fn suspend_late_initialization(desired: &mut Value, observed: &Opened) {
    let spec = &desired["spec"];
    let allows_everything = spec["managementPolicies"].is_null() || spec["managementPolicies"] == json!(["*"]);
    if !allows_everything || EXTERNAL_NAME.read(observed).is_none() {
        return;
    }
    let is_removing = REMOVABLE
        .iter()
        .any(|field| spec["forProvider"].get(field).is_none() && shows(observed, field));
    let is_suspension_unread = observed.is_stale && !managed::allows(observed, "LateInitialize");
    if is_removing || is_suspension_unread {
        let delete = spec["deletionPolicy"] != "Orphan";
        let management = Management {
            delete,
            late_initialize: false,
            ..Management::UNSET
        };
        desired["spec"]["managementPolicies"] = management.actions().into();
    }
}

fn shows(observed: &Opened, field: &str) -> bool {
    !is_blank(&managed::spec(observed).get(field).to_json())
        || !is_blank(&managed::status(observed).get(field).to_json())
}
