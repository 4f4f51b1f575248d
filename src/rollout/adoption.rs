//! Taking over a live distribution without taking anything away from it.

use std::collections::BTreeSet;

use super::{Phase, Rollout};
use crate::cloudfront::Config;
use crate::plan::{DistributionFacts, Observed};
use crate::site::Site;

/// An adopted distribution is observed before anything else happens.
pub fn has_been_seen(site: &Site, observed: &Observed) -> bool {
    site.distribution_id.is_none() || observed.distribution.as_ref().is_some_and(|facts| facts.current().is_some())
}

/// Why an adopted distribution must not be updated to `wanted`.
pub fn obstacles(rollout: &Rollout, facts: &DistributionFacts, wanted: &Config) -> Vec<String> {
    let Some(accepted) =
        facts.accepted.as_ref().or(facts.sent.as_ref()).filter(|_| rollout.site.distribution_id.is_some())
    else {
        return Vec::new();
    };
    let unknown = facts
        .inexpressible
        .iter()
        .map(|field| format!("{field} cannot be kept: no Website can state it; turn it off first"));
    let refused = (rollout.provider.objections)(accepted);
    let refused = refused
        .into_iter()
        .map(|violation| format!("{} cannot be kept: {}; {}", violation.path, violation.fault, violation.fix));
    let stripped = if facts.is_controlled { BTreeSet::new() } else { stripped(accepted, wanted) };
    let stripped = stripped
        .into_iter()
        .map(|field| format!("taking control would remove {field}; state it as it is live, and change it afterwards"));
    unknown.chain(refused).chain(stripped).collect()
}

/// The names and protections that are live and that `wanted` lacks.
fn stripped(accepted: &Config, wanted: &Config) -> BTreeSet<String> {
    let mut lost: BTreeSet<_> =
        accepted.aliases.difference(&wanted.aliases).map(|alias| format!("the alias {alias}")).collect();
    let mut lose = |is_lost: bool, field: &str| _ = is_lost && lost.insert(field.to_owned());
    lose(!accepted.web_acl_id.is_empty() && wanted.web_acl_id.is_empty(), "webACLID");
    lose(accepted.geo_restriction.is_some() && wanted.geo_restriction.is_none(), "geoRestriction");
    lose(accepted.logging.is_some() && wanted.logging.is_none(), "logging");
    for old in &accepted.origins {
        let is_kept = wanted.origins.iter().filter(|new| new.domain_name == old.domain_name).any(|new| {
            (new.identity(), &new.access_control_id) == (old.identity(), &old.access_control_id)
                && old.headers.keys().all(|name| new.headers.contains_key(name))
        });
        lose(!is_kept, &format!("the origin {}, its access or its headers", old.id));
    }
    for old in accepted.behaviors() {
        let is_kept = wanted.behaviors().find(|new| new.has_pattern(&old.path_pattern)).is_some_and(|new| {
            (new.is_signed() || !old.is_signed())
                && old
                    .function_associations
                    .iter()
                    .all(|(event, arn)| new.function_associations.get(event) == Some(arn))
                && old
                    .lambda_function_associations
                    .iter()
                    .all(|(event, lambda)| new.lambda_function_associations.get(event) == Some(lambda))
        });
        let pattern = if old.is_default() { "*" } else { &old.path_pattern };
        lose(!is_kept, &format!("the behavior {pattern}, its signing or its edge code"));
    }
    lost
}

/// Says what taking control of a distribution that is only observed would do.
pub fn preview(rollout: &mut Rollout, accepted: &Config, wanted: &Config, obstacles: Vec<String>) {
    let changes = accepted.changes_to(wanted);
    let summary = match (rollout.site.is_described, changes.is_empty()) {
        (false, _) => "only observed; describe its origins and behaviors to see what taking control would change",
        (true, true) => "only observed; taking control would change nothing",
        (true, false) => "only observed; taking control would change:",
    };
    rollout.plan.progress.note(Phase::Observed, summary.to_owned());
    if rollout.site.is_described {
        for line in changes.iter().map(ToString::to_string).chain(obstacles) {
            rollout.plan.progress.note(Phase::Observed, line);
        }
    }
}
