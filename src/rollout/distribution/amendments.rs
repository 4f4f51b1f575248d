//! Tells an edit of the Website from what a later step of the pipeline sets on the Distribution.
//!
//! Either makes the sent configuration differ from the planned one. So each apply notes a digest of what it offered.
//! If that is still what we plan, and no other writer has been at the spec, a later step has made the difference.

use crate::cloudfront::{Config, Ref};
use crate::document::Diagnostic;
use crate::plan::{DistributionFacts, Offer};
use crate::rollout::progress::Phase;
use crate::rollout::state::Rollout;

/// An annotation has room for far more, but a message does not.
const MAX_NOTED: usize = 50;

pub struct Verdict {
    pub is_edit: bool,
    /// What was sent is the planned configuration, as a later step has changed it.
    pub is_amended: bool,
    pub offer: Offer,
}

/// The fields that a later step has set on `config`, if that is why another configuration was sent.
fn find(rollout: &Rollout, facts: &DistributionFacts, config: &Config) -> Option<Vec<String>> {
    let sent = facts
        .sent
        .as_ref()
        .filter(|sent| facts.is_controlled && !sent.serves_like(config))?;
    if facts.offer.as_ref()?.digest != config.digest() || rollout.provider.is_rewritten(config, facts) {
        return None;
    }
    Some(
        config
            .edge_changes_to(sent)
            .iter()
            .take(MAX_NOTED)
            .map(|change| change.label.to_string())
            .collect(),
    )
}

/// Whether sending as much of `config` as has its ids would only repeat the last apply.
pub fn was_offered(rollout: &Rollout, config: &Config<Ref>) -> bool {
    let Some(offer) = rollout
        .distribution()
        .filter(|facts| facts.is_controlled)
        .and_then(|facts| facts.offer.as_ref())
    else {
        return false;
    };
    config
        .clone()
        .into_sendable()
        .is_some_and(|config| config.digest() == offer.digest)
}

/// Like `Limits::hold`, which would take a live value that a later step supplies for one that the site has dropped.
pub fn hold(rollout: &Rollout, config: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic> {
    let amended = find(rollout, facts, config)
        .or_else(|| Some(facts.offer.as_ref()?.amended.clone()))
        .unwrap_or_default();
    if amended.is_empty() {
        return rollout.provider.hold(config, facts);
    }
    let mut with_held = config.clone();
    let held = rollout.provider.hold(&mut with_held, facts);
    let is_amended = |held: &Diagnostic| {
        let path = held.path.to_string();
        amended.iter().any(|field| {
            path.strip_prefix(field)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
    };
    if held.iter().all(is_amended) {
        return Vec::new();
    }
    *config = with_held;
    held
}

/// `is_complete` says that no part of `config` stands in for one that waits.
pub fn judge(rollout: &mut Rollout, config: &Config, is_complete: bool) -> Verdict {
    let offer = |earlier: Offer| Offer {
        digest: config.digest(),
        ..earlier
    };
    let Some(facts) = rollout.distribution() else {
        return Verdict {
            is_edit: false,
            is_amended: false,
            offer: offer(Offer::default()),
        };
    };
    if facts.current().is_none_or(|current| current.serves_like(config)) {
        // What stands in for a part that waits has the amendments in it, so their note is still right.
        let still_right = facts
            .offer
            .clone()
            .filter(|old| facts.sent.is_some() && facts.is_controlled && (old.amended.is_empty() || !is_complete));
        return Verdict {
            is_edit: false,
            is_amended: false,
            offer: still_right.unwrap_or_else(|| offer(Offer::default())),
        };
    }
    let Some(amended) = find(rollout, facts, config) else {
        return Verdict {
            is_edit: true,
            is_amended: false,
            offer: offer(facts.offer.clone().unwrap_or_default()),
        };
    };
    rollout.note(Phase::Deployed, format!("a later step sets {}", amended.join(", ")));
    let result = facts.sent.as_ref().map(Config::digest).unwrap_or_default();
    Verdict {
        is_edit: false,
        is_amended: true,
        offer: offer(Offer {
            amended,
            result,
            ..Offer::default()
        }),
    }
}
