//! How upjet shows that CloudFront has accepted a Distribution's spec.
//!
//! # Flow
//!
//! A spec goes through the variants of `State` from top to bottom. Comparing status and spec misses two kinds of edit:
//! an edit that undoes an update in flight, and an edit that only removes a block. So `tracking.rs` records the ETag
//! with each edit, in the annotation `unconfirmed`, and the ETag must move.
//!
//! # Guarantees
//!
//! - What the status says of the deployment counts only once it is about the present spec.
//!
//! # Assumptions
//!
//! - An update runs in the background, while the status stays as it was and claims the new generation.
//! - The status never forgets a block that it has once shown.
//! - Each update moves the ETag.

use crate::plan::{DistributionFacts, Evidence, Opened};
use crate::provider::annotations::UNDONE;
use crate::provider::annotations::unconfirmed::BeforeEdit;
use crate::provider::common::managed;

/// With this field upjet looks again as soon as a deployment ends, and not at its next poll.
pub const WAIT: &str = "waitForDeployment";

#[derive(Debug, PartialEq)]
enum State {
    /// The provider has yet to look at the present spec.
    Unread,
    /// CloudFront still has the ETag from before the last edit.
    EtagUnmoved,
    /// An update may be running for an edit that has been undone, as `undoing.rs` describes.
    UndoInDoubt,
    StatusDiffers,
    /// Only `waitForDeployment` has yet to be switched on, which is an update too.
    StartingToWait,
    /// The status is about the present spec.
    Shown,
}

fn state(facts: &DistributionFacts) -> State {
    let object = facts.object;
    if object.is_stale {
        State::Unread
    } else if pending_edit(facts).is_some() {
        State::EtagUnmoved
    } else if UNDONE.is_set(object) {
        State::UndoInDoubt
    } else if !status_matches_spec(facts) {
        State::StatusDiffers
    } else if spec_waits(object) && !status_waits(object) {
        State::StartingToWait
    } else {
        State::Shown
    }
}

/// The furthest that the spec is known to have come, whatever the status claims.
pub fn upper_bound(facts: &DistributionFacts) -> Evidence {
    match state(facts) {
        State::Unread | State::EtagUnmoved | State::UndoInDoubt | State::StatusDiffers | State::StartingToWait => {
            Evidence::Sent
        }
        State::Shown => Evidence::Deployed,
    }
}

/// What CloudFront had before the edits that it has yet to accept. `None` if there are no such edits.
pub fn pending_edit<'a>(facts: &DistributionFacts<'a>) -> Option<BeforeEdit<'a>> {
    let before = BeforeEdit::read(facts.object)?;
    if etag(facts.object).is_some_and(|etag| etag != before.etag) {
        return None;
    }
    // A later step of the pipeline may set the very field that was edited.
    let was_undone = facts.sent.as_ref().is_some_and(|sent| sent.digest() == before.digest);
    if was_undone { None } else { Some(before) }
}

pub fn status_matches_spec(facts: &DistributionFacts) -> bool {
    match (&facts.accepted, &facts.sent) {
        (Some(accepted), Some(sent)) => accepted.serves_like(sent),
        _ => false,
    }
}

pub fn etag<'a>(distribution: &Opened<'a>) -> Option<&'a str> {
    managed::status(distribution).get("etag").filled()
}

pub fn spec_waits(distribution: &Opened) -> bool {
    managed::spec(distribution).get(WAIT).is_true()
}

pub fn status_waits(distribution: &Opened) -> bool {
    managed::status(distribution).get(WAIT).is_true()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::State::{EtagUnmoved, Shown, StartingToWait, StatusDiffers, UndoInDoubt, Unread};
    use super::*;
    use crate::cloudfront::specimen;
    use crate::provider::testing::{annotated, merged, opened, stale, unconfirmed};

    #[test]
    fn a_status_counts_only_once_it_is_about_the_spec() {
        let sent = &specimen(0).sorted();
        let old = &specimen(1).sorted();
        let noted = |digest: String, etag: &str| {
            merged(
                unconfirmed(&format!("A {digest}")),
                &json!({"status": {"atProvider": {"etag": etag}}}),
            )
        };
        let unmoved = &noted(old.digest(), "A");
        let moved = &noted(old.digest(), "B");
        let no_etag = &noted(old.digest(), "");
        let undone = &noted(sent.digest(), "A");
        let doubted = &annotated(UNDONE.name, "true");
        let asked = &json!({"spec": {"forProvider": {WAIT: true}}});
        let waiting = &merged(asked.clone(), &json!({"status": {"atProvider": {WAIT: true}}}));
        let plain = &json!({});
        for (why, object, accepted, want) in [
            ("settled", plain, Some(sent), Shown),
            ("the status is of an older generation", &stale(), Some(sent), Unread),
            ("there is no status yet", plain, None, StatusDiffers),
            ("the update is in flight", plain, Some(old), StatusDiffers),
            (
                "a removed block shows only in the ETag",
                unmoved,
                Some(sent),
                EtagUnmoved,
            ),
            ("a lost ETag has not moved", no_etag, Some(sent), EtagUnmoved),
            ("the ETag has moved", moved, Some(sent), Shown),
            ("it has moved for an earlier edit", moved, Some(old), StatusDiffers),
            ("a later step has undone the edit", undone, Some(sent), Shown),
            ("the undone edit may have begun", doubted, Some(sent), UndoInDoubt),
            ("switching the wait on is an update", asked, Some(sent), StartingToWait),
            ("the wait is on", waiting, Some(sent), Shown),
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
