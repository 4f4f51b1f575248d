//! Tells an edit of the Website from an amendment, which is what a later step of the pipeline sets on the Distribution.
//!
//! Either makes the sent configuration differ from the planned one. So each apply notes its offer: a digest of the
//! configuration that we handed on. If that is still what we plan, and no other writer has been at the spec,
//! a later step has made the difference.

use super::gates::Gates;
use crate::cloudfront::{Config, Ref};
use crate::document::Diagnostic;
use crate::plan::{DistributionFacts, Offer};
use crate::rollout::progress::Phase;
use crate::rollout::state::Rollout;

/// The most amended fields to note. An annotation has room for far more, but a message does not.
const MAX_NOTED_FIELDS: usize = 50;

/// Why the planned configuration is not the current one.
#[derive(Clone, Copy, PartialEq)]
pub enum Difference {
    None,
    Edited,
    /// What was sent is the planned configuration, as a later step has changed it.
    Amended,
}

/// Says why `planned` differs from the current configuration, and returns the offer to note with `planned`.
pub fn compare(rollout: &mut Rollout, planned: &Config, gates: Gates) -> (Difference, Offer) {
    let fresh_offer = || Offer {
        digest: planned.digest(),
        ..Offer::default()
    };
    let Some(observed) = rollout.distribution() else {
        return (Difference::None, fresh_offer());
    };
    if observed.current().is_none_or(|current| current.serves_like(planned)) {
        return (
            Difference::None,
            reusable_offer(observed, gates).unwrap_or_else(fresh_offer),
        );
    }
    let Some(amended) = amended_fields(rollout, observed, planned) else {
        let last_offer = observed.offer.clone().unwrap_or_default();
        return (
            Difference::Edited,
            Offer {
                digest: planned.digest(),
                ..last_offer
            },
        );
    };
    rollout.note(Phase::Deployed, format!("a later step sets {}", amended.join(", ")));
    let result = observed.sent.as_ref().map(Config::digest).unwrap_or_default();
    (
        Difference::Amended,
        Offer {
            digest: planned.digest(),
            amended,
            result,
        },
    )
}

/// The last offer, for a planned configuration that is the current one. `None` if a new offer is due.
fn reusable_offer(observed: &DistributionFacts, gates: Gates) -> Option<Offer> {
    if !observed.is_controlled || observed.sent.is_none() {
        return None;
    }
    let offer = observed.offer.as_ref()?;
    // A part that waits is copied from the spec with its amendments. With no such part, the later step has stopped.
    let has_amending_stopped = !offer.amended.is_empty() && gates.are_all_open();
    if has_amending_stopped {
        None
    } else {
        Some(offer.clone())
    }
}

/// The fields that a later step has set on `planned`, if that is why another configuration was sent.
fn amended_fields(rollout: &Rollout, observed: &DistributionFacts, planned: &Config) -> Option<Vec<String>> {
    let sent = observed.sent.as_ref()?;
    if !observed.is_controlled || sent.serves_like(planned) {
        return None;
    }
    let was_offered = observed.offer.as_ref()?.digest == planned.digest();
    if !was_offered || rollout.provider.is_rewritten(planned, observed) {
        return None;
    }
    let changes = planned.edge_changes_to(sent);
    Some(
        changes
            .iter()
            .take(MAX_NOTED_FIELDS)
            .map(|change| change.label.to_string())
            .collect(),
    )
}

/// Whether sending as much of `config` as has its ids would only repeat the last apply.
pub fn was_offered(rollout: &Rollout, config: &Config<Ref>) -> bool {
    match rollout.distribution() {
        Some(DistributionFacts {
            is_controlled: true,
            offer: Some(offer),
            ..
        }) => config
            .clone()
            .into_sendable()
            .is_some_and(|config| config.digest() == offer.digest),
        _ => false,
    }
}

/// Calls `Limits::hold`, but holds nothing back if later steps set all the fields concerned. `Limits::hold` alone would
/// take a live value that a later step supplies for a value that the site has dropped.
pub fn hold(rollout: &Rollout, planned: &mut Config, observed: &DistributionFacts) -> Vec<Diagnostic> {
    let last_amended = || {
        observed
            .offer
            .as_ref()
            .map(|offer| offer.amended.clone())
            .unwrap_or_default()
    };
    let amended = amended_fields(rollout, observed, planned).unwrap_or_else(last_amended);
    if amended.is_empty() {
        return rollout.provider.hold(planned, observed);
    }
    let mut with_held_values = planned.clone();
    let held = rollout.provider.hold(&mut with_held_values, observed);
    if held.iter().all(|held| is_within_any(&held.path.to_string(), &amended)) {
        return Vec::new();
    }
    *planned = with_held_values;
    held
}

fn is_within_any(path: &str, fields: &[String]) -> bool {
    let mut rests = fields.iter().filter_map(|field| path.strip_prefix(field));
    rests.any(|rest| rest.is_empty() || rest.starts_with('.'))
}
