//! Make before break: a host name that the site drops stays until every wanted name answers.
//!
//! A change of domain therefore has three stages.
//!
//! 1. The distribution gets the new name beside the old one, with a certificate for both.
//! 2. Once that is deployed, the new name gets its records.
//! 3. The old name loses its records, and then leaves the distribution along with the certificate for both.
//!
//! If the new name can never answer, as when another distribution has it, the site stays in the first or second stage.

use super::addresses;
use super::old_records::resolving_names;
use crate::cloudfront::{Ref, Set, Text};
use crate::plan::DistributionFacts;
use crate::rollout::progress::Phase;
use crate::rollout::state::Rollout;

/// The names that the site has dropped, and that have to go on answering for now.
pub fn names(rollout: &Rollout) -> Set {
    let dropped = dropped_names_with_visitors(rollout);
    if dropped.is_empty() || unanswered_names(rollout).is_empty() || is_swapped_in_one_update(rollout, &dropped) {
        return Set::new();
    }
    dropped
}

fn dropped_names_with_visitors(rollout: &Rollout) -> Set {
    let wanted = &rollout.site.config;
    let Some(observed) = rollout.distribution() else {
        return Set::new();
    };
    let Some(current) = observed.current() else {
        return Set::new();
    };
    let may_update = observed.is_controlled && rollout.may_write && rollout.site.management.update;
    let goes_on_serving = current.enabled && wanted.enabled;
    if !may_update || !goes_on_serving || are_names_set_by_a_later_step(observed) {
        return Set::new();
    }
    let dropped = current.aliases.difference(&wanted.aliases);
    dropped
        .filter(|name| may_have_visitors(rollout, observed, name))
        .cloned()
        .collect()
}

fn are_names_set_by_a_later_step(observed: &DistributionFacts) -> bool {
    let mut amended_fields = observed.offer.iter().flat_map(|offer| &offer.amended);
    amended_fields.any(|field| field.starts_with("aliases"))
}

/// A name that was sent and refused has no visitors. Keeping that name would make every later update fail too.
fn may_have_visitors(rollout: &Rollout, observed: &DistributionFacts, name: &str) -> bool {
    let is_accepted = match &observed.accepted {
        Some(accepted) => accepted.aliases.contains(name),
        // ACK shows nothing of what CloudFront has while an update is under way.
        None => observed.health.failure.is_none(),
    };
    is_accepted || resolving_names(rollout).any(|resolving| resolving == name)
}

fn unanswered_names<'a>(rollout: &Rollout<'a>) -> Vec<&'a str> {
    let wanted = rollout.site.config.aliases.iter().map(Text::as_str);
    wanted.filter(|name| !addresses::answers(rollout, name)).collect()
}

/// With the certificate and all DNS in the user's hands, there is no record to wait for and perhaps no certificate for
/// both names. One update then swaps the names, and CloudFront keeps the old names if it refuses the new.
fn is_swapped_in_one_update(rollout: &Rollout, dropped: &Set) -> bool {
    let site = rollout.site;
    let writes_new_records = site
        .config
        .aliases
        .iter()
        .any(|name| site.zones.zone_for_records_of(name).is_some());
    let has_old_records = resolving_names(rollout).any(|name| dropped.contains(name));
    has_given_certificate(rollout) && !writes_new_records && !has_old_records
}

fn has_given_certificate(rollout: &Rollout) -> bool {
    let certificate = rollout.site.config.certificate.as_ref();
    certificate.is_some_and(|certificate| matches!(certificate.arn, Ref::Given(_)))
}

/// Says why the `staying` names are still served, and how to get on without them.
pub fn report(rollout: &mut Rollout, staying: &Set) {
    if staying.is_empty() {
        return;
    }
    let old = staying.join(", ");
    let new = unanswered_names(rollout).join(", ");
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
