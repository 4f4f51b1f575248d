//! The ConfigMap that tells the job that uploads where the site is.

use super::{Awaited, Rollout};
use crate::document::quoted;
use crate::plan::{Companion, Kind, Outputs, Resource, Step};

/// It repeats the status, so it comes last. It is no part of AWS, so a site that is only observed has it too.
pub fn compose(rollout: &mut Rollout, buckets_exist: bool) {
    let (Some(name), Some(key)) = (&rollout.site.outputs, rollout.site.outputs_key()) else { return };
    let (status, is_seen) = (&rollout.plan.status, rollout.observed.facts(&key).is_some());
    if rollout.observed.is_outputs_name_taken {
        let fault = format!("the ConfigMap {} exists and is not this site's", quoted(name));
        return rollout.plan.progress.fail(format!("{fault}; delete it, or give another outputs.configMapName"));
    }
    let is_complete = buckets_exist || !rollout.writes;
    let (Some(url), Some(id), true) = (&status.url, &status.distribution_id, is_complete) else {
        if is_seen {
            rollout.keep(&key, false);
        }
        return;
    };
    let outputs = Outputs {
        name: name.clone(),
        namespace: rollout.owner.known_as.1.to_string(),
        url: url.clone(),
        distribution_id: id.clone(),
        bucket: status.buckets.first().map(|bucket| (bucket.name.clone(), bucket.region.clone())),
    };
    if !is_seen {
        rollout
            .plan
            .progress
            .wait(Awaited::for_kind(Kind::Outputs), format!("{key} to be {}", Kind::Outputs.usable_state()));
    }
    let (resource, management) = (Some(Resource::Companion(Companion::Outputs(outputs))), rollout.site.management);
    rollout.plan.steps.push(Step { key, resource, management, orphan: false, ready: is_seen });
}
