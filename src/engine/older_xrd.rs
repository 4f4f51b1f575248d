//! Keeps a composite working under an XRD that was written for an earlier release.
//!
//! Crossplane fails the reconcile for a status field that the XRD does not declare, and a function cannot see the XRD.

use crate::api::status::Status;
use crate::document::Node;

/// Leaves out the buckets' regions where the composite has done without them, or has just been refused for them.
pub fn fit(status: &mut Status, composite: Node) {
    let [buckets, conditions] = composite.get("status").pick(["buckets", "conditions"]);
    let is_refusal = |condition: Node| condition.get("message").text().contains("region: field not declared");
    let may_be_undeclared = match buckets.items().next() {
        Some(bucket) => !bucket.get("region").exists(),
        None => conditions.items().any(is_refusal),
    };
    if may_be_undeclared {
        status.buckets.iter_mut().for_each(|bucket| bucket.region.clear());
    }
}
