//! Names are made before they are broken: a name that the site drops stays until every wanted name answers.
//!
//! A change of domain so has three stages.
//!
//! 1. The distribution gets the new name beside the old one, with a certificate for both.
//! 2. Once that is deployed, the new name gets its records.
//! 3. The old name loses its records, and then leaves the distribution along with the certificate for both.
//!
//! If the new name can never answer, as when another distribution has it, the site stays in the first or second stage.

use super::old_records;
use super::records as dns;
use crate::cloudfront::{Ref, Set, Text};
use crate::plan::DistributionFacts;
use crate::rollout::progress::Phase;
use crate::rollout::state::Rollout;

/// The names that the site has dropped, and that have to go on answering for now.
pub fn staying(rollout: &Rollout) -> Set {
    let wanted = &rollout.site.config;
    let Some(facts) = rollout.distribution().filter(|facts| facts.is_controlled) else {
        return Set::new();
    };
    let Some(current) = facts.current() else {
        return Set::new();
    };
    let can_change_names = rollout.may_write && rollout.site.management.update && !are_set_by_a_later_step(facts);
    if !can_change_names || !wanted.enabled || !current.enabled {
        return Set::new();
    }
    let dropped = current.aliases.difference(&wanted.aliases);
    let dropped: Set = dropped
        .filter(|name| may_have_visitors(rollout, facts, name))
        .cloned()
        .collect();
    if dropped.is_empty() || unanswered(rollout).is_empty() || is_swapped_in_one_update(rollout, &dropped) {
        return Set::new();
    }
    dropped
}

/// Says why `staying` is still served, and how to get on without it.
pub fn report(rollout: &mut Rollout, staying: &Set) {
    if staying.is_empty() {
        return;
    }
    let old = Vec::from_iter(staying.iter().map(Text::as_str)).join(", ");
    let new = unanswered(rollout).join(", ");
    let certificate = if has_given_certificate(rollout) {
        ", so certificateARN must cover both"
    } else {
        ""
    };
    let line = format!(
        "keeping {old} until visitors can reach {new}{certificate}; \
         to give up an old name sooner, remove it in an edit that adds no name"
    );
    rollout.note(Phase::Waiting, line);
}

/// The name under which visitors can reach the site now: its domain, or else another that the distribution has.
pub fn reachable<'a>(rollout: &Rollout<'a>, staying: &Set) -> Option<&'a str> {
    let (site, facts) = (rollout.site, rollout.distribution()?);
    let served = &facts.accepted.as_ref().or(facts.sent.as_ref())?.aliases;
    let resolves = |name: &str| {
        // Records that the site does not write cannot be seen from here, and are taken to be in place.
        let is_left_to_others = site.zones.writing(name).is_none() || !rollout.may_write;
        let is_wanted = site.config.aliases.contains(name) || !rollout.may_write;
        dns::has_address(rollout.observed, name) || staying.contains(name) || (is_left_to_others && is_wanted)
    };
    let names = site
        .domain
        .iter()
        .filter(|domain| served.contains(domain))
        .chain(served);
    names
        .map(Text::as_str)
        .find(|name| !name.starts_with('*') && resolves(name))
}

fn unanswered<'a>(rollout: &Rollout<'a>) -> Vec<&'a str> {
    let wanted = rollout.site.config.aliases.iter().map(Text::as_str);
    wanted.filter(|name| !dns::answers(rollout, name)).collect()
}

fn are_set_by_a_later_step(facts: &DistributionFacts) -> bool {
    facts
        .offer
        .iter()
        .flat_map(|offer| &offer.amended)
        .any(|field| field.starts_with("aliases"))
}

/// A name that was sent and refused has none. Keeping it would make every later update fail too.
fn may_have_visitors(rollout: &Rollout, facts: &DistributionFacts, name: &str) -> bool {
    let is_accepted = match &facts.accepted {
        Some(accepted) => accepted.aliases.contains(name),
        // ACK shows nothing of what CloudFront has while an update is under way.
        None => facts.health.failure.is_none(),
    };
    is_accepted || old_records::resolving_names(rollout).any(|resolving| resolving == name)
}

fn has_given_certificate(rollout: &Rollout) -> bool {
    rollout
        .site
        .config
        .certificate
        .as_ref()
        .is_some_and(|certificate| matches!(certificate.arn, Ref::Given(_)))
}

/// With the certificate and all DNS in the user's hands, there is no record to wait for and perhaps no certificate for
/// both names. One update then does it, and CloudFront keeps the old names if it refuses the new.
fn is_swapped_in_one_update(rollout: &Rollout, dropped: &Set) -> bool {
    let site = rollout.site;
    let writes_new_records = site
        .config
        .aliases
        .iter()
        .any(|name| site.zones.writing(name).is_some());
    let has_old_records = old_records::resolving_names(rollout).any(|name| dropped.contains(name));
    has_given_certificate(rollout) && !writes_new_records && !has_old_records
}
