//! Applies `evidence.rs` to a Distribution, and forces the reconciles that it asks for.

use serde_json::Value;

use super::evidence;
use super::reader::{self, Order};
use super::spec::CONFIG;
use crate::document::{at_mut, each_mut};
use crate::plan::Opened;
use crate::provider::dialect::collections::{self, ORIGINS};
use crate::provider::interface::{ReaderKey, Sending, Tracking};
use crate::provider::object::Manifest;

pub const TRACKING: Tracking = Tracking {
    evidence: |facts| evidence::upper_bound(facts.object),
    track,
    ask_to_reread: |_, token, _| Some(ReaderKey::new(token)),
    apply_reread_result: reader::apply_reread_result,
};

/// The list that we reverse to force a reconcile. ACK compares it as a set, and it always has two entries or more.
const METHODS: [&str; 4] = [CONFIG, "defaultCacheBehavior", "allowedMethods", "items"];

fn track(manifest: &mut Manifest, sending: &Sending) -> Option<ReaderKey> {
    let facts = sending.context.distribution?;
    let observed = facts.object;
    let order = reader::learn_order(manifest, sending, observed);

    let has_new_config = sending.planned.is_edit || sending.planned.is_newly_amended;
    // Lifting read-only starts no reconcile, and what ACK did while the object was read-only is not known.
    let is_taking_control = !facts.is_controlled;
    // Updates that a wrong order has caused must not count as second updates, so a new order starts afresh.
    let has_new_order = matches!(order, Order::Corrected);
    let is_change = has_new_config || is_taking_control || has_new_order;
    let force_reconcile = evidence::follow(manifest, observed, is_change);

    let spec = &mut manifest.spec;
    order_methods(spec, observed, force_reconcile || is_taking_control);
    if force_reconcile && evidence::was_undone(observed) {
        state_empty_headers(spec);
    }
    match order {
        Order::NeedsReader(reader_key) => Some(reader_key),
        Order::Unchanged | Order::Corrected => None,
    }
}

/// Keeps the default behavior's methods in their observed order, or reverses that order to force a reconcile. The
/// reversal makes a new generation and changes nothing in CloudFront.
fn order_methods(spec: &mut Value, observed: &Opened, force_reconcile: bool) {
    let Some(Value::Array(methods)) = at_mut(spec, &METHODS) else {
        return;
    };
    let reversed: Value = methods.iter().rev().cloned().collect();
    let was_reversed = observed.spec.at(&METHODS).equals(&reversed);
    let is_reversed = if force_reconcile { !was_reversed } else { was_reversed };
    if is_reversed {
        methods.reverse();
    }
}

/// Another way to force a reconcile, for a pipeline in which a later step sets the methods. To ACK, an empty list of
/// headers is the same as no list.
fn state_empty_headers(spec: &mut Value) {
    for origin in each_mut(&mut spec[CONFIG], ORIGINS) {
        collections::add_empty_items(origin, &["customHeaders"]);
    }
}
