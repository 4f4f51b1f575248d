//! Whether the site controls its distribution, or only observes it.
//!
//! What a provider shows of an observed distribution may be a poll old, or on ACK as old as the adoption. Whatever
//! was changed in the console since would be undone, so the distribution is read again before the site takes control.

use super::adoption;
use super::gates::Gates;
use crate::cloudfront::{Config, Ref};
use crate::plan::{DISTRIBUTION, Management};
use crate::rollout::progress::{Awaited, Obstacle, Phase};
use crate::rollout::state::Rollout;

const CHECK_THE_ID: &str =
    "if this lasts, check distributionID, and that the provider uses that distribution's account";

pub enum Control {
    /// With what would be lost by taking control, if anything.
    ObserveOnly(Vec<Obstacle>),
    Write,
}

pub fn decide(rollout: &Rollout, wanted: &Config<Ref>, gates: Gates, reread_token: Option<&str>) -> Control {
    let observed = rollout.distribution();
    let obstacles = observed
        .map(|observed| adoption::obstacles(rollout, observed, wanted))
        .unwrap_or_default();
    if !rollout.may_write || !obstacles.is_empty() {
        return Control::ObserveOnly(obstacles);
    }
    // The first update of an adopted distribution sends all of the wanted configuration at once.
    let is_in_control = observed.is_some_and(|observed| observed.is_controlled);
    let is_adopting = rollout.site.distribution_id.is_some() && !is_in_control;
    if is_adopting && !gates.are_all_open() {
        return Control::ObserveOnly(Vec::new());
    }
    let last_reread = observed.and_then(|observed| observed.reread);
    if reread_token.is_some() && reread_token != last_reread {
        return Control::ObserveOnly(Vec::new());
    }
    Control::Write
}

/// If the distribution has to be read again, a token that tells this request from the previous request.
pub fn reread_token(rollout: &Rollout, wanted: &Config<Ref>, gates: Gates) -> Option<String> {
    if !rollout.may_write || rollout.distribution()?.is_controlled {
        return None;
    }
    let is_due = match rollout.site.distribution_id {
        // An earlier reading would be stale by the time that everything else is ready.
        Some(_) => gates.are_all_open(),
        None => rollout.provider.capabilities().shows_accepted,
    };
    if !is_due {
        return None;
    }
    // The token may be part of a key, so no secret goes into it.
    let mut without_secrets = wanted.clone();
    for origin in &mut without_secrets.origins {
        origin.headers.clear();
    }
    Some(without_secrets.digest())
}

/// The management policies that leave the distribution as it is.
pub fn observing_policies(rollout: &Rollout) -> Management {
    let stated = rollout.site.management;
    let needs_a_first_look = stated.observe && !adoption::has_been_observed(rollout.site, rollout.observed);
    if stated.writes() || needs_a_first_look {
        Management::OBSERVE
    } else {
        stated
    }
}

/// Says why the distribution is only observed.
pub fn report(rollout: &mut Rollout, wanted: &Config<Ref>, obstacles: Vec<Obstacle>) {
    let management = rollout.site.management;
    if !management.observe {
        rollout.note(Phase::Paused, "paused by empty managementPolicies");
        return;
    }
    let observed = rollout.distribution();
    let failure = observed.and_then(|observed| observed.health.failure.as_deref());
    let Some(accepted) = observed.and_then(|observed| observed.accepted.as_ref()) else {
        report_first_look(rollout, failure);
        return;
    };
    if !management.writes() {
        adoption::preview(rollout, accepted, wanted, &obstacles);
    } else if !obstacles.is_empty() {
        for obstacle in obstacles {
            rollout.add_obstacle(Phase::AdoptionBlocked, obstacle);
        }
    } else if let Some(failure) = failure {
        rollout.provider_failed(DISTRIBUTION, failure);
    } else {
        rollout.wait(
            Awaited::Distribution,
            "the distribution to be read again, before taking control",
        );
    }
}

fn report_first_look(rollout: &mut Rollout, failure: Option<&str>) {
    let is_found = rollout.distribution().is_some_and(|observed| observed.id.is_some());
    let may_have_a_wrong_id = rollout.site.distribution_id.is_some() && !is_found;
    match failure {
        Some(failure) if may_have_a_wrong_id => rollout.fail(format!("{DISTRIBUTION}: {failure}"), CHECK_THE_ID),
        Some(failure) => rollout.provider_failed(DISTRIBUTION, failure),
        None if may_have_a_wrong_id => {
            rollout.wait(
                Awaited::Distribution,
                format!("the distribution to be observed; {CHECK_THE_ID}"),
            );
        }
        None => rollout.wait(Awaited::Distribution, "the distribution to be observed"),
    }
}
