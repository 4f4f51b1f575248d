//! The ConfigMap that tells the job that uploads where the site is.

use super::{Awaited, Rollout};
use crate::api::status::BucketStatus;
use crate::document::quoted;
use crate::plan::{Companion, Facts, Kind, Outputs, Resource, Step};

/// It repeats the status, so it comes last. It is no part of AWS, so a site that is only observed has it too.
pub fn compose(rollout: &mut Rollout, buckets_exist: bool) {
    let (Some(name), Some(key)) = (&rollout.site.outputs, rollout.site.outputs_key()) else {
        return;
    };
    let is_seen = rollout.observed.facts(&key).is_some();
    if !is_seen {
        keep_older_ones(rollout);
    }
    if rollout.observed.is_outputs_name_taken {
        let fault = format!("the ConfigMap {} exists and is not this site's", quoted(name));
        return rollout
            .plan
            .progress
            .fail(format!("{fault}; delete it, or give another outputs.configMapName"));
    }
    let (status, is_complete) = (&rollout.plan.status, buckets_exist || !rollout.writes);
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
        bucket: bucket_to_upload_to(rollout).map(|bucket| (bucket.name.clone(), bucket.region.clone())),
    };
    if !is_seen {
        rollout.plan.progress.wait(
            Awaited::for_kind(Kind::Outputs),
            format!("{key} to be {}", Kind::Outputs.usable_state()),
        );
    }
    let (resource, management) = (
        Some(Resource::Companion(Companion::Outputs(outputs))),
        rollout.site.management,
    );
    rollout.plan.steps.push(Step {
        key,
        resource,
        management,
        orphan: false,
        ready: is_seen,
    });
}

/// A job needs its ConfigMap until the one with the new name exists.
fn keep_older_ones(rollout: &mut Rollout) {
    for (key, companion) in &rollout.observed.companions {
        if matches!(companion.facts, Facts::Outputs) {
            rollout.keep(key, false);
        }
    }
}

/// The job deletes what it does not upload, so a bucket that the site only shares comes last.
fn bucket_to_upload_to<'r>(rollout: &'r Rollout) -> Option<&'r BucketStatus> {
    let (site, shown) = (rollout.site, &rollout.plan.status.buckets);
    let is_a_fallback = |id| {
        site.config
            .origin_groups
            .iter()
            .any(|group| group.members.get(1) == Some(id))
    };
    let mut created: Vec<_> = site
        .buckets
        .iter()
        .filter(|bucket| bucket.create)
        .map(|bucket| &bucket.origin_id)
        .collect();
    created.sort_by_key(|id| is_a_fallback(*id));
    // Of a group, that is its primary.
    let default = site
        .config
        .origins_behind(&site.config.default_cache_behavior.target)
        .next();
    let mut preferred = default.map(|origin| &origin.id).into_iter().chain(created);
    preferred
        .find_map(|id| shown.iter().find(|bucket| bucket.origin_id == id.as_str()))
        .or(shown.first())
}
