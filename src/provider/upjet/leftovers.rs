//! Finds leftovers: the blocks in a Distribution's status that CloudFront does not have.
//!
//! upjet decodes each observation into the old status. A block that is absent arrives as `{}`, which changes nothing.
//! So the status shows the block as `{}`, or with whatever once stood at that position of its list.

use serde_json::Value;

use crate::cloudfront::{Config, Origin, OriginKind};
use crate::document::{Fields, Node};
use crate::plan::Opened;
use crate::provider::annotations::is_ours;
use crate::provider::common::managed;
use crate::provider::dialect::{block, blocks, entries};

/// Reads the status as if it had no leftovers.
pub fn read_accepted(distribution: &Opened) -> Option<Config> {
    blocks::DIALECT.read_with(managed::status(distribution), &|parent, name| {
        if is_leftover(distribution, parent, name) {
            Node::absent()
        } else {
            block(parent.field(name))
        }
    })
}

/// A copy of the status without its leftovers.
pub fn accepted_fields(distribution: &Opened) -> Value {
    let status = managed::status(distribution);
    let mut copy = status.to_json();
    remove_leftovers(distribution, status, &mut copy);
    copy
}

fn remove_leftovers(distribution: &Opened, original: Node, copy: &mut Value) {
    match copy {
        Value::Array(entries) => {
            for (item, entry) in original.items().zip(entries) {
                remove_leftovers(distribution, item, entry);
            }
        }
        Value::Object(fields) => {
            let parent = original.open();
            fields.retain(|name, _| !is_leftover(distribution, &parent, name));
            for (name, inner) in fields {
                remove_leftovers(distribution, original.get(name), inner);
            }
        }
        _ => {}
    }
}

/// Whether the field `name` of `parent` is a leftover. `parent` is part of the status of `distribution`.
fn is_leftover(distribution: &Opened, parent: &Fields, name: &str) -> bool {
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
        "loggingConfig" => match parent.get("loggingV1Enabled").as_bool() {
            Some(is_enabled) => !is_enabled,
            None => is_absent_from(sent),
        },
        "viewerMtlsConfig" => is_ours(distribution) && sent.get("origin").exists() && is_absent_from(sent),
        "customOriginConfig" | "originShield" | "s3OriginConfig" | "vpcOriginConfig" => {
            let id = parent.get("originId").text();
            let sent_origin = entries(sent.get("origin")).find(|origin| origin.get("originId").text() == id);
            sent_origin.is_some_and(is_absent_from)
        }
        _ => false,
    }
}

/// Whether the spec was applied to CloudFront. Our spec was, even if the site only observes now. The user's
/// observe-only spec may be incomplete.
fn has_been_applied(distribution: &Opened) -> bool {
    is_ours(distribution) || managed::is_controlled(distribution)
}

/// Whether going from `old` to `new` may remove a block, which the status would go on showing.
pub fn may_leave_one(old: &Config, new: &Config) -> bool {
    if old.viewer_mtls.is_some() && new.viewer_mtls.is_none() {
        return true;
    }
    old.origins.iter().any(|before| {
        new.origin(&before.id)
            .is_some_and(|after| may_lose_a_block(before, after))
    })
}

fn may_lose_a_block(old: &Origin, new: &Origin) -> bool {
    if !old.shield_region.is_empty() && new.shield_region.is_empty() {
        return true;
    }
    match (&old.kind, &new.kind) {
        // The status shows every difference between two VPC origins. An origin that names the site's account as its
        // owner never settles.
        (OriginKind::Vpc { .. }, OriginKind::Vpc { .. }) => false,
        _ => old.kind != new.kind,
    }
}
