//! Keeps a composite working under an XRD that was written for an earlier release.
//!
//! Crossplane fails the reconcile for a status field that the XRD does not declare, and a function sees neither the XRD
//! nor that failure. The shipped XRDs give `region` a default, so under them every bucket shows the field.

use crate::api::status::Status;
use crate::document::Node;

/// Leaves out the buckets' regions once Crossplane has applied an answer and the composite shows none.
pub fn omit_undeclared_fields(status: &mut Status, composite: Node) {
    let may_be_undeclared = match composite.at(&["status", "buckets"]).items().next() {
        Some(bucket) => !bucket.get("region").exists(),
        None => has_resource_refs(composite.get("spec")),
    };
    if may_be_undeclared {
        for bucket in &mut status.buckets {
            bucket.region.clear();
        }
    }
}

/// Whether the composite lists any resources: directly in its spec if it is a legacy composite, else under
/// `crossplane`.
fn has_resource_refs(spec: Node) -> bool {
    let lists_resources = |fields: Node| fields.get("resourceRefs").items().next().is_some();
    lists_resources(spec) || lists_resources(spec.get("crossplane"))
}
