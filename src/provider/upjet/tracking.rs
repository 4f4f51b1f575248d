//! Sends what `evidence.rs` will need with each spec, and makes upjet show an edit soon.
//!
//! # Flow
//!
//! With an edit we write a note, the annotation `unconfirmed`, of the ETag from before the edit. Further edits keep
//! that note until the ETag has moved.
//!
//! upjet polls every ten minutes. With `waitForDeployment` it looks again as soon as a deployment ends. Switching that
//! field on is an update by itself, so it is switched along with a real update.
//!
//! # Guarantees
//!
//! - An edit that shows only in the ETag is not sent while another update, which moves the ETag too, is in flight.
//!
//! # Assumptions
//!
//! - While upjet waits for a deployment, it sends nothing else.

use super::evidence::{self, WAIT, etag};
use super::{distribution, leftovers, objects, undoing};
use crate::document::set;
use crate::plan::{DistributionFacts, Evidence};
use crate::provider::annotations::unconfirmed::{self, BeforeEdit};
use crate::provider::annotations::{EXTERNAL_NAME, FIRST_ROLLOUT, REREAD, UNDONE, offer};
use crate::provider::common::managed;
use crate::provider::interface::{ReaderKey, Sending, Tracking, WriteContext, observed_reader};
use crate::provider::object::{Composed, Manifest};

pub const TRACKING: Tracking = Tracking {
    evidence: evidence::upper_bound,
    track,
    ask_to_reread,
    apply_reread_result,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    /// There is no edit, or none that the provider could apply.
    Repeat,
    /// Switches `waitForDeployment` on in an update by itself, since the first rollout needs no further update.
    StartWaiting,
    SendEdit,
    /// The edit goes back to what the status shows, so no update should follow.
    SendUndo,
    /// The observed spec is sent again, until the update in flight has ended.
    DelayEdit,
}

fn next_action(sending: &Sending, facts: &DistributionFacts) -> Action {
    let can_update = sending.context.management.update && EXTERNAL_NAME.read(facts.object).is_some();
    if !can_update {
        return Action::Repeat;
    }
    if !sending.planned.is_edit {
        // The extra update is cheapest early in the first deployment.
        let is_first_deployment = FIRST_ROLLOUT.is_set(facts.object) && facts.health.evidence == Evidence::Accepted;
        return if is_first_deployment && may_wait(sending, facts) {
            Action::StartWaiting
        } else {
            Action::Repeat
        };
    }
    let is_undo = state_before_edits(facts).is_some_and(|before| before.digest == sending.config.digest());
    let undoes_a_pending_edit = is_undo && evidence::pending_edit(facts).is_some();
    let only_removes_a_block = facts
        .sent
        .as_ref()
        .is_some_and(|sent| leftovers::may_leave_one(sent, sending.config));
    let shows_only_in_the_etag = undoes_a_pending_edit || only_removes_a_block;
    if shows_only_in_the_etag && is_updating(facts) {
        Action::DelayEdit
    } else if is_undo {
        // An undo does not wait for an update that may not have begun, since that would deploy the unwanted edit.
        Action::SendUndo
    } else if only_removes_a_block && may_be_updating_unseen(facts) {
        Action::DelayEdit
    } else {
        Action::SendEdit
    }
}

fn track(manifest: &mut Manifest, sending: &Sending) -> Option<ReaderKey> {
    let Some(facts) = sending.context.distribution else {
        FIRST_ROLLOUT.set(manifest);
        return None;
    };
    let action = next_action(sending, facts);
    follow(manifest, sending, facts, action);
    if action == Action::SendUndo && may_be_updating_unseen(facts) {
        UNDONE.set(manifest);
        return None;
    }
    undoing::follow(manifest, facts, sending.context.composed)
}

fn follow(manifest: &mut Manifest, sending: &Sending, facts: &DistributionFacts, action: Action) {
    let observed = facts.object;
    let is_edit = sending.planned.is_edit;
    if action == Action::DelayEdit {
        set(&mut manifest.spec, &["forProvider"], objects::sent_settings(observed));
        offer::keep(manifest, observed);
    }

    let will_wait = match action {
        Action::Repeat | Action::DelayEdit => evidence::spec_waits(observed),
        Action::StartWaiting => true,
        Action::SendEdit => may_wait(sending, facts),
        Action::SendUndo => evidence::status_waits(observed),
    };
    set(&mut manifest.spec, &["forProvider", WAIT], will_wait);

    let note = match action {
        Action::SendEdit => state_before_edits(facts),
        Action::SendUndo => None,
        // The ETag may have moved for an earlier edit, while the last one has yet to follow.
        _ if !is_edit && unconfirmed::is_on(observed) && !evidence::status_matches_spec(facts) => {
            state_before_edits(facts)
        }
        Action::Repeat | Action::StartWaiting | Action::DelayEdit => evidence::pending_edit(facts),
    };
    if let Some(note) = note {
        note.write(manifest);
    }

    let has_arrived = sending.planned.is_final && facts.health.is_deployed() && !is_edit;
    if !will_wait && !has_arrived {
        FIRST_ROLLOUT.keep(manifest, observed);
    }
}

/// What CloudFront had before the edits that it has yet to accept, or else what it has now.
fn state_before_edits<'a>(facts: &DistributionFacts<'a>) -> Option<BeforeEdit<'a>> {
    if let Some(noted) = evidence::pending_edit(facts) {
        return Some(noted);
    }
    Some(BeforeEdit {
        etag: etag(facts.object)?,
        digest: facts.accepted.as_ref()?.digest(),
    })
}

/// Whether `waitForDeployment` may be on. Waiting would delay the rest of a first rollout, or a web ACL that has to be
/// put back.
fn may_wait(sending: &Sending, facts: &DistributionFacts) -> bool {
    let has_more_to_send = FIRST_ROLLOUT.is_set(facts.object) && !sending.planned.is_final;
    !has_more_to_send && !sending.planned.follows_web_acl
}

/// Whether the provider has read the spec, and has neither applied it nor failed.
fn is_updating(facts: &DistributionFacts) -> bool {
    let may_update = facts.is_controlled && managed::allows(facts.object, "Update");
    let has_ended = facts.health.is_accepted() || facts.health.failure.is_some();
    may_update && !facts.object.is_stale && !has_ended
}

/// Whether the last edit looks unread. upjet starts an update before it writes its status, so it may have begun.
fn may_be_updating_unseen(facts: &DistributionFacts) -> bool {
    facts.object.is_stale && evidence::pending_edit(facts).is_some()
}

/// A new annotation starts a reconcile, which may leave no trace. So a reader, a second Distribution that only
/// observes, shows which ETag that reconcile must find.
fn ask_to_reread(manifest: &mut Manifest, token: &str, _: &WriteContext) -> Option<ReaderKey> {
    REREAD.write(manifest, token);
    Some(ReaderKey::new(token))
}

fn apply_reread_result<'a>(facts: &mut DistributionFacts<'a>, composed: &'a Composed<'a>) {
    let Some(reader) = observed_reader(composed) else {
        return;
    };
    if facts.health.failure.is_none() {
        facts.health.failure.clone_from(&reader.health.failure);
    }
    let has_read = managed::status(reader).get("arn").exists();
    let has_caught_up = etag(reader).is_none() || etag(reader) == etag(facts.object);
    if !has_read || !has_caught_up {
        return;
    }
    facts.reread = REREAD.read(reader);
    // The reader's status is new, so it has none of the leftover blocks that an old status keeps.
    if let Some(accepted) = distribution::read_accepted(reader) {
        facts.accepted = Some(accepted.sorted());
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::Action::{DelayEdit, Repeat, SendEdit, SendUndo, StartWaiting};
    use super::Evidence::{Accepted, Deployed, Sent};
    use super::*;
    use crate::cloudfront::{Config, specimen};
    use crate::plan::{Distribution, Health};
    use crate::provider::testing::{annotated, context, merged, opened, stale, unconfirmed};

    fn version(name: &str) -> Config {
        Config {
            description: name.into(),
            ..specimen(0)
        }
        .sorted()
    }

    /// For a distribution whose status shows `version("old")`.
    fn action(object: &Value, evidence: Evidence, sent: &Config, wanted: &Config) -> Action {
        let facts = DistributionFacts {
            sent: Some(sent.clone()),
            accepted: Some(version("old")),
            is_controlled: true,
            health: Health {
                evidence,
                ..Health::default()
            },
            ..DistributionFacts::of(opened(object, managed::health))
        };
        let planned = Distribution {
            config: None,
            is_edit: sent != wanted,
            is_amended: false,
            is_newly_amended: false,
            offer: None,
            caller_reference: String::new(),
            adopted: None,
            replaced_web_acl: None,
            is_final: true,
            follows_web_acl: false,
            reread: None,
            leaving: Vec::new(),
        };
        let composed = Composed::default();
        let context = &context(&composed, &facts);
        next_action(
            &Sending {
                config: wanted,
                planned: &planned,
                context,
            },
            &facts,
        )
    }

    #[test]
    fn an_edit_waits_only_if_its_end_could_not_be_told() {
        let old = &version("old");
        let new = &version("new");
        let third = &version("third");
        let no_mtls = &Config {
            viewer_mtls: None,
            ..version("new")
        };
        let unsaved = &json!({"status": {"atProvider": {"etag": "A"}}});
        let saved = &merged(annotated(EXTERNAL_NAME.name, "E1"), unsaved);
        let first = &merged(annotated(FIRST_ROLLOUT.name, "true"), saved);
        let edited = &merged(unconfirmed(&format!("A {}", old.digest())), saved);
        let unread = &merged(stale(), edited);
        for (why, object, evidence, sent, wanted, want) in [
            ("settled", saved, Deployed, old, old, Repeat),
            ("no update before the id is saved", unsaved, Sent, old, new, Repeat),
            ("the first deployment lasts", first, Accepted, old, old, StartWaiting),
            ("it has ended unwatched", first, Deployed, old, old, Repeat),
            ("a plain edit", saved, Deployed, old, new, SendEdit),
            ("the status will show a second edit", edited, Sent, new, third, SendEdit),
            ("an undo of an update in flight", edited, Sent, new, old, DelayEdit),
            ("an undo of an edit that looks unread", unread, Sent, new, old, SendUndo),
            ("a block goes during an update", edited, Sent, new, no_mtls, DelayEdit),
            (
                "a block goes after an unread edit",
                unread,
                Sent,
                new,
                no_mtls,
                DelayEdit,
            ),
            ("a block goes at rest", saved, Deployed, old, no_mtls, SendEdit),
        ] {
            assert_eq!(action(object, evidence, sent, wanted), want, "{why}");
        }
    }
}
