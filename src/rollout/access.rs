//! The access control or identity through which the site reads its buckets.

use super::Rollout;
use crate::cloudfront::{Config, OriginKind};
use crate::plan::{Facts, PENDING, Resource};

const KEY: &str = "origin-access";

/// Returns whether the id is known.
pub fn attach(rollout: &mut Rollout, wanted: &mut Config) -> bool {
    let buckets = &rollout.site.buckets;
    if !buckets.iter().any(|bucket| bucket.needs_access) {
        return true;
    }
    let (name, id) = match rollout.observed.facts(KEY) {
        Some(Facts::Access { name, id }) if !name.is_empty() => ((*name).to_owned(), *id),
        _ => (rollout.owner.generate_name(KEY), None),
    };
    rollout.compose(KEY, Resource::Access { name }, false, id.is_none().then_some("created"));
    for origin in &mut wanted.origins {
        if buckets.iter().any(|bucket| bucket.needs_access && bucket.origin_id == origin.id) {
            let id = id.unwrap_or(PENDING).to_owned();
            if rollout.provider.needs_identity {
                origin.kind = OriginKind::S3 { identity: id };
            } else {
                origin.access_control_id = id;
            }
        }
    }
    id.is_some()
}
