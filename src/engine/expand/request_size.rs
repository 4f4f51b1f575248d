//! Refuses an edit after which Crossplane's requests would be too large to receive.
//!
//! The resources that an edit drops stay until the edit is deployed, beside the resources that it adds. So the old and
//! the new site may each fit, and the transition between them may not.

use std::collections::BTreeSet;

use super::resolved::Resolved;
use crate::document::{Code, Diagnostics, Object, Path};
use crate::engine::call::Call;
use crate::plan::Step;
use crate::plan::kinds::lookup;
use crate::provider::{self, Composed};
use crate::rollout::Plan;
use crate::site::footprint;

pub fn check(call: &Call, resolved: &Resolved, composed: &Composed, plan: &Plan, in_parameters: &mut Diagnostics) {
    let exists = |step: &Step| call.observed.contains_key(step.key.as_str());
    if plan.steps.iter().all(exists) {
        return;
    }
    let unwanted_bytes = unwanted_bytes(call, composed, plan);
    if unwanted_bytes == 0 {
        return;
    }
    let wanted_bytes = footprint::request_bytes(&resolved.site, &resolved.owner, resolved.provider.capabilities());
    if wanted_bytes + unwanted_bytes > footprint::MAX_REQUEST {
        let fault = "the new objects and those that exist would together be over the limit of a request";
        let fix = "remove the old ones first, and add the new ones once that is Ready";
        in_parameters.error(Code::OverLimit, Path::default(), fault, fix);
    }
}

/// The size of the observed objects that are no part of what the site wants.
fn unwanted_bytes(call: &Call, composed: &Composed, plan: &Plan) -> usize {
    let wanted_steps = plan.steps.iter().filter(|step| step.resource.is_some());
    let wanted_keys: BTreeSet<_> = wanted_steps.map(|step| step.key.as_str()).collect();
    let mut bytes = 0;
    for (key, object) in composed.iter() {
        let is_wanted = provider::part_of(object).is_some_and(|whole| wanted_keys.contains(whole));
        // A DNS lookup is removed in the same apply that creates its record, so it does not count.
        if !is_wanted && !lookup::is_key(key) {
            bytes += call.observed.get(key).map_or(0, Object::bytes);
        }
    }
    bytes
}
