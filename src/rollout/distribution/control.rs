//! A distribution that is only observed, and the moment of taking control of it.
//!
//! What a provider shows of it may be a poll old, or on ACK as old as the adoption. Whatever was
//! changed in the console since would be undone, so it is read again before anything is sent.

use super::adoption;
use crate::cloudfront::{Config, Ref};
use crate::plan::{DISTRIBUTION, Management};
use crate::rollout::progress::Awaited;
use crate::rollout::progress::Phase;
use crate::rollout::state::Rollout;

const CHECK_THE_ID: &str = "check distributionID, and that the provider uses that distribution's account";

/// What tells this request to read the distribution again from the one before, if one is due.
pub fn reread_token(rollout: &Rollout, wanted: &Config<Ref>, is_complete: bool) -> Option<String> {
    let facts = rollout.distribution()?;
    let is_adopted = rollout.site.distribution_id.is_some();
    let is_due = if is_adopted {
        is_complete
    } else {
        rollout.provider.capabilities().shows_accepted
    };
    if !rollout.may_write || facts.is_controlled || !is_due {
        return None;
    }
    // The token may be part of a key, so no secret goes into it.
    let mut public = wanted.clone();
    public.origins.iter_mut().for_each(|origin| origin.headers.clear());
    Some(public.digest())
}

/// Says why the distribution is left as it is, and returns the policies that leave it so.
pub fn stand_by(rollout: &mut Rollout, wanted: &Config<Ref>, obstacles: Vec<String>) -> Management {
    let (site, facts) = (rollout.site, rollout.distribution());
    let accepted = facts.and_then(|facts| facts.accepted.as_ref());
    let is_unfound = site.distribution_id.is_some() && facts.is_none_or(|facts| facts.id.is_none());
    let hint = if is_unfound {
        format!("; if this lasts, {CHECK_THE_ID}")
    } else {
        String::new()
    };
    let progress = &mut rollout.plan.progress;
    match (accepted, facts.and_then(|facts| facts.health.failure.as_ref())) {
        _ if !site.management.observe => progress.note(Phase::Paused, "paused by empty managementPolicies".to_owned()),
        (None, Some(failure)) => progress.fail(format!("{DISTRIBUTION}: {failure}{hint}")),
        (None, None) => progress.wait(Awaited::Distribution, format!("the distribution to be observed{hint}")),
        (Some(accepted), _) if !site.management.writes() => adoption::preview(rollout, accepted, wanted, obstacles),
        (Some(_), Some(failure)) if obstacles.is_empty() => progress.fail(format!("{DISTRIBUTION}: {failure}")),
        (Some(_), None) if obstacles.is_empty() => {
            progress.wait(
                Awaited::Distribution,
                "the distribution to be read again, before taking control",
            );
        }
        (Some(_), _) => obstacles
            .into_iter()
            .for_each(|obstacle| progress.note(Phase::AdoptionBlocked, obstacle)),
    }
    let is_unseen = site.management.observe && !adoption::has_been_observed(site, rollout.observed);
    if site.management.writes() || is_unseen {
        Management::OBSERVE
    } else {
        site.management
    }
}
