//! Drops a resource whose end something else has to wait for.
//!
//! Crossplane forgets a resource as soon as it asks for its deletion, whatever AWS answers. So such a resource is first
//! noted on the Distribution, then dropped, and then watched as a required resource.

use super::state::{Deletion, Rollout};
use crate::plan::Resource;

/// Notes the resource in one call, and drops it in a later one. Crossplane deletes before it applies, so a note that is
/// sent along with the drop could be lost.
pub fn drop_and_watch(rollout: &mut Rollout, key: &str, deletion: Deletion) {
    if !rollout.observed.is_leaving(key) && rollout.distribution().is_some() {
        rollout.keep(key, deletion);
    }
    watch(rollout, key);
}

/// Goes on watching each resource that was dropped earlier, and is not gone yet.
pub fn watch_dropped(rollout: &mut Rollout) {
    for leaving in rollout.observed.dropped() {
        watch(rollout, &leaving.key);
    }
}

fn watch(rollout: &mut Rollout, key: &str) {
    for step in &mut rollout.plan.steps {
        if let Some(Resource::Distribution(distribution)) = &mut step.resource {
            distribution.leaving.push(key.to_owned());
        }
    }
}
