//! The evidence for a Distribution on ACK, whose status holds no configuration.

use serde_json::Value;

use super::reading::Order;
use super::{Ack, confirmation, reading};
use crate::document::{Node, at_mut, each_mut};
use crate::plan::{DistributionFacts, Evidence};
use crate::provider::dialect::items::{self, ORIGINS};
use crate::provider::tracking::{Sending, Tracking};
use crate::provider::{Composed, Context, Manifest, reader};

/// ACK compares this list as a set, and it always has two entries or more.
const METHODS: [&str; 4] = ["distributionConfig", "defaultCacheBehavior", "allowedMethods", "items"];

impl Tracking for Ack {
    fn evidence(&self, facts: &DistributionFacts) -> Evidence {
        confirmation::evidence(facts.object)
    }

    fn track(&self, manifest: &mut Manifest, sending: &Sending) -> Option<Manifest> {
        let facts = sending.context.distribution?;
        // Lifting read-only starts no pass, and what ACK did while it lasted is not known.
        let is_taking_control = !facts.is_controlled;
        let order = reading::learn_order(manifest, sending, facts.object);
        // Updates that were caused by a wrong order must not count as restlessness, so a new order starts afresh.
        let is_change = sending.planned.is_edit
            || sending.planned.is_newly_amended
            || is_taking_control
            || matches!(order, Order::Corrected);
        let needs_nudge = confirmation::follow(manifest, facts.object, is_change);
        order_methods(
            manifest.spec.json_mut(),
            facts.object.spec,
            needs_nudge || is_taking_control,
        );
        if needs_nudge && confirmation::is_unmoved(facts.object) {
            nudge_by_headers(manifest.spec.json_mut());
        }
        if let Order::ToBeRead(token) = order {
            reader::compose(self, &token, sending.context)
        } else {
            None
        }
    }

    fn ask_to_reread(&self, _: &mut Manifest, token: &str, context: &Context) -> Option<Manifest> {
        reader::compose(self, token, context)
    }

    fn take_reread<'a>(&self, facts: &mut DistributionFacts<'a>, composed: &'a Composed<'a>) {
        reading::take_reading(facts, composed);
    }
}

/// For a pipeline in which a later step sets the methods. To ACK, an empty list is the same as none.
fn nudge_by_headers(spec: &mut Value) {
    each_mut(&mut spec["distributionConfig"], ORIGINS)
        .for_each(|origin| items::state_empty(origin, &["customHeaders"]));
}

/// The nudge reverses the methods. Otherwise they stay the way round that they are.
fn order_methods(spec: &mut Value, seen_spec: Node, is_nudge: bool) {
    let Some(Value::Array(methods)) = at_mut(spec, &METHODS) else {
        return;
    };
    let reversed: Vec<_> = methods.iter().rev().cloned().collect();
    let was_reversed = seen_spec.at(&METHODS).equals(&reversed.clone().into());
    if was_reversed != is_nudge {
        *methods = reversed;
    }
}
