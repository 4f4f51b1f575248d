//! Taking over a live distribution without taking anything away from it.

use std::collections::BTreeSet;

use crate::api;
use crate::cloudfront::{Behavior, Config, Origin, Ref, Reference};
use crate::plan::{DistributionFacts, Observed};
use crate::rollout::progress::Phase;
use crate::rollout::state::Rollout;
use crate::site::Site;

/// An adopted distribution is observed before anything else happens.
pub fn has_been_observed(site: &Site, observed: &Observed) -> bool {
    site.distribution_id.is_none()
        || observed
            .distribution
            .as_ref()
            .is_some_and(|facts| facts.current().is_some())
}

/// Why an adopted distribution must not be updated to `wanted`.
pub fn obstacles(rollout: &Rollout, facts: &DistributionFacts, wanted: &Config<Ref>) -> Vec<String> {
    let (Some(_), Some(accepted)) = (
        &rollout.site.distribution_id,
        facts.accepted.as_ref().or(facts.sent.as_ref()),
    ) else {
        return Vec::new();
    };
    let accepted = &accepted.to_refs();
    let from_a_later_step = facts
        .sent
        .iter()
        .filter(|_| facts.is_controlled)
        .flat_map(Config::beyond_a_website);
    let (mut beyond, from_a_later_step) = (accepted.beyond_a_website(), from_a_later_step.collect::<Vec<_>>());
    beyond.retain(|setting| !from_a_later_step.contains(setting));
    let unknown = facts
        .inexpressible
        .iter()
        .chain(&beyond)
        .map(|field| format!("{field} cannot be kept: no Website can state it; turn it off first"));
    let refused = rollout.provider.unsupported_in(accepted);
    let refused = refused.into_iter().map(|violation| {
        format!(
            "{} cannot be kept: {}; {}",
            violation.path, violation.fault, violation.fix
        )
    });
    let stripped = if facts.is_controlled {
        BTreeSet::new()
    } else {
        stripped(accepted, wanted)
    };
    let stripped = stripped
        .into_iter()
        .map(|field| format!("taking control would remove {field}; state it as it is live, and change it afterwards"));
    unknown.chain(refused).chain(stripped).collect()
}

/// The names and protections that are live and that `wanted` lacks.
fn stripped(accepted: &Config<Ref>, wanted: &Config<Ref>) -> BTreeSet<String> {
    let mut lost: BTreeSet<_> = accepted
        .aliases
        .difference(&wanted.aliases)
        .map(|alias| format!("the alias {alias}"))
        .collect();
    for (field, is_lost) in [
        (
            "webACLID",
            !accepted.web_acl_id.is_empty() && wanted.web_acl_id.is_empty(),
        ),
        (
            "geoRestriction",
            accepted.geo_restriction.is_some() && wanted.geo_restriction.is_none(),
        ),
        ("logging", accepted.logging.is_some() && wanted.logging.is_none()),
    ] {
        if is_lost {
            lost.insert(field.to_owned());
        }
    }
    let kept = wanted.newer_settings();
    lost.extend(
        accepted
            .newer_settings()
            .iter()
            .filter(|path| !kept.contains(path))
            .map(ToString::to_string),
    );
    for old in &accepted.origins {
        if !wanted.origins.iter().any(|new| keeps_origin(new, old)) {
            lost.insert(format!("the origin {}, its access or its headers", old.id));
        }
    }
    for old in accepted.behaviors() {
        let new = wanted.behaviors().find(|new| new.has_pattern(&old.path_pattern));
        if !new.is_some_and(|new| keeps_guards(new, old)) {
            lost.insert(format!(
                "the behavior {}, its signing or its edge code",
                old.path_pattern.label()
            ));
        }
    }
    lost
}

fn keeps_origin(new: &Origin<Ref>, old: &Origin<Ref>) -> bool {
    new.domain_name == old.domain_name
        && new.identity() == old.identity()
        && new.access_control_id == old.access_control_id
        && old.headers.keys().all(|name| new.headers.contains_key(name))
}

fn keeps_guards(new: &Behavior<Ref>, old: &Behavior<Ref>) -> bool {
    (new.is_signed() || !old.is_signed()) && new.runs_code_of(old, old.function_associations.keys())
}

/// Says what taking control of a distribution that is only observed would do.
pub fn preview(rollout: &mut Rollout, accepted: &Config, wanted: &Config<Ref>, obstacles: Vec<String>) {
    let changes = accepted.to_refs().changes_to(wanted);
    let summary = match (rollout.site.is_described, changes.is_empty()) {
        (false, _) => "only observed; describe its origins and behaviors to see what taking control would change",
        (true, true) => "only observed; taking control would change nothing that the provider can see",
        (true, false) => "only observed; taking control would change:",
    };
    rollout.note(Phase::Observed, summary.to_owned());
    if rollout.site.is_described {
        for line in changes
            .iter()
            .map(|change| change.masked(api::is_secret).to_string())
            .chain(obstacles)
        {
            rollout.note(Phase::Observed, line);
        }
        rollout.note(Phase::Observed, rollout.provider.capabilities().blind_spots());
    }
}
