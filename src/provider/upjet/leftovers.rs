//! The blocks in a Distribution's status that CloudFront does not have.
//!
//! upjet decodes each observation into the old status. A block that is absent arrives as `{}`, which
//! changes nothing, so it shows as `{}` or with whatever once stood at that position of its list.

use serde_json::Value;

use crate::document::{Fields, Node};
use crate::plan::Opened;
use crate::provider::dialect::{block, entries};
use crate::provider::manifest::PART_OF;
use crate::provider::{is_ours, managed};

const ORIGIN_BLOCKS: [&str; 4] = [
    "customOriginConfig",
    "originShield",
    "s3OriginConfig",
    "vpcOriginConfig",
];

/// Whether the field `name` of `parent`, which is part of the status of `distribution`, is such a block.
pub fn is_leftover(distribution: &Opened, parent: &Fields, name: &str) -> bool {
    let shown = block(parent.field(name));
    if !shown.is_object() {
        return false;
    }
    if shown.entries().next().is_none() {
        return true;
    }
    let sent = managed::spec(distribution);
    // Terraform removes whatever a spec leaves out, so the spec tells where the status cannot.
    let is_absent_from = |sent: Node| sent.exists() && !sent.field(name).exists() && has_been_applied(distribution);
    match name {
        "forwardedValues" => parent.get("cachePolicyId").filled().is_some(),
        "loggingConfig" => parent
            .get("loggingV1Enabled")
            .as_bool()
            .map_or_else(|| is_absent_from(sent), |is_on| !is_on),
        "viewerMtlsConfig" => is_ours(distribution) && sent.get("origin").exists() && is_absent_from(sent),
        _ if ORIGIN_BLOCKS.contains(&name) => {
            let id = parent.get("originId").text();
            entries(sent.get("origin"))
                .find(|origin| origin.get("originId").text() == id)
                .is_some_and(is_absent_from)
        }
        _ => false,
    }
}

/// A site that is only observed now keeps the spec that it last sent. Someone else's may be incomplete.
fn has_been_applied(distribution: &Opened) -> bool {
    managed::is_controlled(distribution) || distribution.annotation(PART_OF).is_some()
}

/// `part` of the status of `distribution`, without such blocks.
pub fn without_leftovers(distribution: &Opened, part: Node) -> Value {
    let mut cleaned = part.to_json();
    remove_leftovers(distribution, part, &mut cleaned);
    cleaned
}

fn remove_leftovers(distribution: &Opened, part: Node, cleaned: &mut Value) {
    match cleaned {
        Value::Array(entries) => {
            part.items()
                .zip(entries)
                .for_each(|(item, entry)| remove_leftovers(distribution, item, entry));
        }
        Value::Object(fields) => {
            let parent = part.open();
            fields.retain(|name, _| !is_leftover(distribution, &parent, name));
            fields
                .iter_mut()
                .for_each(|(name, inner)| remove_leftovers(distribution, part.get(name), inner));
        }
        _ => {}
    }
}
