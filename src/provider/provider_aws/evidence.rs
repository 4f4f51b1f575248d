//! How provider-aws shows that CloudFront has accepted a Distribution's spec.
//!
//! # Flow
//!
//! A spec goes through the variants of `State` from top to bottom. The annotation `unconfirmed` is not needed, since
//! the status has the whole live configuration.
//!
//! # Guarantees
//!
//! - What the status says of the deployment counts only once it is about the present spec.
//!
//! # Assumptions
//!
//! - The status is CloudFront's own answer, with nothing left over from an earlier one.
//! - The provider never compares an origin's access control, or an ordered behavior's functions. If someone adds them
//!   in the console, no update follows.

use crate::cloudfront::Config;
use crate::plan::{DistributionFacts, Evidence};

#[derive(Debug, PartialEq)]
enum State {
    /// The provider has yet to look at the present spec.
    Unread,
    StatusDiffers,
    /// The status is about the present spec.
    Shown,
}

fn state(facts: &DistributionFacts) -> State {
    match (&facts.accepted, &facts.sent) {
        _ if facts.object.is_stale => State::Unread,
        (Some(accepted), Some(sent)) if needs_no_update(accepted, sent) => State::Shown,
        _ => State::StatusDiffers,
    }
}

/// The furthest that the spec is known to have come, whatever the status claims.
pub fn upper_bound(facts: &DistributionFacts) -> Evidence {
    match state(facts) {
        State::Unread | State::StatusDiffers => Evidence::Sent,
        State::Shown => Evidence::Deployed,
    }
}

fn needs_no_update(accepted: &Config, sent: &Config) -> bool {
    accepted.serves_like(sent) || without_uncompared_settings(accepted, sent).serves_like(sent)
}

/// `accepted` without the settings that the provider never compares, unless we have sent some ourselves.
fn without_uncompared_settings(accepted: &Config, sent: &Config) -> Config {
    let mut read = accepted.clone();
    if sent.origins.iter().all(|origin| origin.access_control_id.is_empty()) {
        for origin in &mut read.origins {
            origin.access_control_id.clear();
        }
    }
    if sent
        .cache_behaviors
        .iter()
        .all(|behavior| behavior.function_associations.is_empty())
    {
        for behavior in &mut read.cache_behaviors {
            behavior.function_associations.clear();
        }
    }
    read
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::State::{Shown, StatusDiffers, Unread};
    use super::*;
    use crate::cloudfront::specimen;
    use crate::provider::common::managed;
    use crate::provider::testing::{opened, stale};

    #[test]
    fn a_status_counts_only_once_it_is_about_the_spec() {
        let guarded = &specimen(0).sorted();
        let bare = &without_uncompared_settings(guarded, &Config::default());
        let other = &specimen(1).sorted();
        let read = &json!({});
        assert!(!guarded.serves_like(bare));
        for (why, object, sent, accepted, want) in [
            ("settled", read, bare, Some(bare), Shown),
            ("an undo is not read yet", &stale(), bare, Some(bare), Unread),
            ("there is no status yet", read, bare, None, StatusDiffers),
            ("the update has yet to come", read, bare, Some(other), StatusDiffers),
            ("the console's additions stay", read, bare, Some(guarded), Shown),
            ("our own guards must show", read, guarded, Some(bare), StatusDiffers),
        ] {
            let facts = DistributionFacts {
                sent: Some(sent.clone()),
                accepted: accepted.cloned(),
                ..DistributionFacts::of(opened(object, managed::health))
            };
            assert_eq!(state(&facts), want, "{why}");
        }
    }
}
