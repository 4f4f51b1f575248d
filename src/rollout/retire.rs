//! Make before break: what the site no longer wants stays until the edge no longer uses it.

use super::{Rollout, bucket, edge_code};
use crate::cloudfront::Config;
use crate::plan::{Facts, RecordKind};

/// `deployed` is the configuration that is both sent and live, if there is one.
pub fn keep_what_is_in_use(rollout: &mut Rollout, deployed: Option<&Config>) {
    for (key, companion) in &rollout.observed.companions {
        let is_address = matches!(companion.facts, Facts::Record { kind: RecordKind::A | RecordKind::Aaaa, .. });
        if is_address || rollout.has_step(key) {
            continue;
        }
        if !rollout.writes || deployed.is_none_or(|config| is_used(rollout, &companion.facts, config)) {
            // A bucket that the site now calls someone else's is no longer ours to delete.
            let is_released =
                |name| rollout.site.buckets.iter().any(|bucket| !bucket.create && bucket.name.as_deref() == Some(name));
            rollout.keep(
                key,
                companion.orphan || matches!(companion.facts, Facts::Bucket { name, .. } if is_released(name)),
            );
        }
    }
}

fn is_used(rollout: &Rollout, facts: &Facts, config: &Config) -> bool {
    let mut certificates = rollout.observed.companions.values().filter_map(|companion| match &companion.facts {
        Facts::Certificate { arn, validations, .. } => Some((*arn, validations)),
        _ => None,
    });
    match facts {
        Facts::Access { id, .. } => {
            let used = config.origins.iter().flat_map(|origin| [origin.access_control_id.as_str(), origin.identity()]);
            used.filter(|used| !used.is_empty()).any(|used| id.is_none_or(|id| id == used))
        }
        Facts::Bucket { name, .. } => config.origins.iter().any(|origin| bucket::reads(origin, name)),
        Facts::Function { name, .. } => config
            .behaviors()
            .flat_map(|behavior| behavior.function_associations.values())
            .any(|arn| edge_code::is_named(arn, name)),
        Facts::Certificate { arn, .. } => config.certificate.as_ref().is_some_and(|used| match arn {
            Some(arn) => *arn == used.arn,
            None => !certificates.any(|(other, _)| other == Some(&used.arn)),
        }),
        Facts::Record { name, .. } => certificates.any(|(_, validations)| {
            validations.is_empty() || validations.iter().any(|validation| validation.name == name)
        }),
    }
}
