//! Finds out when ACK's Ready condition is about the present spec of a Distribution or a Bucket.
//!
//! A pass is one reconcile by ACK. The note is the annotation `unconfirmed`.
//!
//! # Flow
//!
//! The note has a stage, and a digest of the status. Each new status moves the stage on.
//!
//! 1. `Sent` or `Overtaking`: we have sent a change and noted the status. The next status may still be about the old
//!    spec.
//! 2. `PassEnded`: another status has come. If ACK is idle, we force a reconcile with a change of the spec that means
//!    nothing. The next Ready status is about our spec.
//! 3. `Updated`: a pass has made an update, so we force one more pass.
//! 4. A Ready status that brings no update confirms the spec, and the note goes.
//!
//! `UpdatedTwice` shows that ACK finds a difference whatever we send. While ACK polls it would then redeploy without
//! end, so we make the object read-only until it is Ready. The annotation `brake` records that we did so.
//!
//! # Guarantees
//!
//! - A spec counts as deployed only once a pass that began after it was applied has ended Ready, or updated again.
//! - Each step is applied only to the version of the object that it was decided on.
//!
//! # Assumptions
//!
//! - ACK's status names no generation, and is Ready right after an update.
//! - Each pass rewrites the times in the status, and each update moves the ETag.
//! - A new generation starts a pass, and a pass that finds a deployment under way keeps polling.

use super::status::{self, is_ready};
use crate::document::digest;
use crate::plan::{Evidence, Opened};
use crate::provider::annotations::unconfirmed::{self, AckProgress, AckStage};
use crate::provider::annotations::{BRAKE, READ_ONLY};
use crate::provider::object::{Manifest, seconds_from_status_to_apply};

/// What the status shows of ACK's work since the note was made.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    /// No pass has left a trace.
    None,
    MadeAnUpdate,
    /// A pass has made no update, and ended Ready.
    EndedReady,
    /// A pass has made no update, and ACK will look again by itself.
    StillPolling,
}

/// What to do with the note.
enum Transition {
    KeepNote,
    /// The note is rewritten with this stage and the present status.
    Note(AckStage),
    /// The spec is confirmed, and the note goes.
    Confirm,
}

fn transition(stage: AckStage, pass: Pass, is_braking: bool) -> Transition {
    use AckStage::{Overtaking, PassEnded, Sent, Updated, UpdatedTwice};
    match (stage, pass) {
        (_, Pass::None) => Transition::KeepNote,
        (Overtaking, _) | (Sent, Pass::EndedReady | Pass::StillPolling) => Transition::Note(PassEnded),
        (Sent | PassEnded, Pass::MadeAnUpdate) => Transition::Note(Updated),
        (Updated | UpdatedTwice, Pass::MadeAnUpdate) => Transition::Note(UpdatedTwice),
        // A read-only pass makes no update, and so proves nothing.
        (UpdatedTwice, Pass::EndedReady) if is_braking => Transition::Note(UpdatedTwice),
        (PassEnded | Updated | UpdatedTwice, Pass::EndedReady) => Transition::Confirm,
        // A note of each poll would only be one more write.
        (PassEnded | Updated | UpdatedTwice, Pass::StillPolling) => Transition::KeepNote,
    }
}

/// What to send next. The default, with no note, is for a spec that is confirmed.
#[derive(Default)]
struct Next {
    note: Option<AckProgress>,
    force_reconcile: bool,
}

/// What to send next for an object whose spec does not change in this call.
fn advance(object: &Opened) -> Next {
    let Some(noted) = AckProgress::read(object) else {
        return Next::default();
    };
    let present = current_note(object, noted.stage);
    let pass = pass_between(&noted, &present, object);
    match transition(noted.stage, pass, BRAKE.is_set(object)) {
        Transition::Confirm => Next::default(),
        Transition::Note(stage) => Next {
            force_reconcile: needs_another_pass(object, stage),
            note: Some(AckProgress { stage, ..present }),
        },
        Transition::KeepNote => {
            let is_stalled = pass == Pass::None && may_never_show_a_pass(object);
            Next {
                force_reconcile: is_stalled && needs_another_pass(object, noted.stage),
                note: Some(noted),
            }
        }
    }
}

/// What to send next for an object that gets a new spec, or that has lost its note with its other annotations.
fn start(object: &Opened) -> Next {
    if object.has_lost_annotations {
        // The spec may be unchanged, and then only a forced reconcile starts a pass.
        return Next {
            note: Some(current_note(object, AckStage::Overtaking)),
            force_reconcile: true,
        };
    }
    let is_idle = is_ready(object) && upper_bound(object) == Evidence::Deployed;
    let stage = if is_idle { AckStage::Sent } else { AckStage::Overtaking };
    Next {
        note: Some(current_note(object, stage)),
        force_reconcile: false,
    }
}

fn current_note(object: &Opened, stage: AckStage) -> AckProgress {
    AckProgress {
        stage,
        status: digest(&[&object.status.to_json().to_string()], 8),
        etag: status::etag(object).to_owned(),
        generation: status::generation(object),
    }
}

fn pass_between(noted: &AckProgress, present: &AckProgress, object: &Opened) -> Pass {
    let has_both_etags = !noted.etag.is_empty() && !present.etag.is_empty();
    if present.status == noted.status || !object.status.get("conditions").exists() {
        Pass::None
    } else if has_both_etags && present.etag != noted.etag {
        Pass::MadeAnUpdate
    } else if is_ready(object) {
        Pass::EndedReady
    } else {
        Pass::StillPolling
    }
}

/// Whether to force a reconcile. While an object is not Ready, ACK polls by itself. After a second update, another pass
/// would bring a third update.
fn needs_another_pass(object: &Opened, stage: AckStage) -> bool {
    is_ready(object) && stage != AckStage::UpdatedTwice
}

fn may_never_show_a_pass(object: &Opened) -> bool {
    // The times have whole seconds, so a pass within the same second leaves no trace.
    let may_have_passed = seconds_from_status_to_apply(object).is_some_and(|seconds| seconds <= 1);
    may_have_passed || was_undone(object)
}

/// Whether a later pipeline step has undone our last change to the spec, so that the change starts no pass.
pub fn was_undone(object: &Opened) -> bool {
    let Some(noted) = AckProgress::read(object) else {
        return false;
    };
    let present = current_note(object, noted.stage);
    let has_same_generation = noted.generation.is_some() && noted.generation == present.generation;
    is_ready(object) && has_same_generation && noted.status == present.status
}

/// The stage after the present status is taken into account. `None` once the spec is confirmed.
fn stage(object: &Opened) -> Option<AckStage> {
    advance(object).note.map(|note| note.stage)
}

/// The furthest that the spec is known to have come, whatever the status claims.
pub fn upper_bound(object: &Opened) -> Evidence {
    match stage(object) {
        Some(AckStage::Overtaking | AckStage::Sent | AckStage::PassEnded) => Evidence::Sent,
        Some(AckStage::Updated) => Evidence::Accepted,
        Some(AckStage::UpdatedTwice) | None => Evidence::Deployed,
    }
}

pub fn has_updated_twice(object: &Opened) -> bool {
    stage(object) == Some(AckStage::UpdatedTwice)
}

/// Whether no pass has ended since the last change.
pub fn awaits_a_first_pass(object: &Opened) -> bool {
    matches!(stage(object), Some(AckStage::Overtaking | AckStage::Sent))
}

/// Puts the next note on `manifest`, and returns whether the caller must force a reconcile. `is_change` says that the
/// spec is new.
pub fn follow(manifest: &mut Manifest, observed: &Opened, is_change: bool) -> bool {
    let next = if is_change || observed.has_lost_annotations {
        start(observed)
    } else {
        advance(observed)
    };
    if next.note.is_some() || unconfirmed::is_on(observed) {
        manifest.require_version_of(observed);
    }
    if let Some(note) = next.note {
        if note.stage == AckStage::UpdatedTwice && !is_ready(observed) {
            READ_ONLY.write(manifest, "true");
            BRAKE.set(manifest);
        }
        note.write(manifest);
    }
    next.force_reconcile
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::AckStage::{Overtaking, PassEnded, Sent, Updated, UpdatedTwice};
    use super::*;
    use crate::provider::testing::{annotated, encoded, manifest, merged, opened};

    const FORCE: bool = true;
    const WAIT: bool = false;

    fn object(generation: i64, time: &str, etag: &str, ready: &str) -> Value {
        let condition = json!({"type": "Ready", "status": ready, "lastTransitionTime": time});
        let metadata = json!({"generation": generation, "resourceVersion": "7"});
        json!({"metadata": metadata, "status": {"eTag": etag, "conditions": [condition]}})
    }

    fn before() -> Value {
        object(1, "before", "A", "True")
    }

    /// `present`, with a note of this stage that was made at `before()`.
    fn noted(stage: AckStage, present: &Value) -> &'static Opened<'static> {
        let mut note = manifest(json!({}));
        current_note(opened(&before(), status::health), stage).write(&mut note);
        opened(&merged(encoded(note), present), status::health)
    }

    #[test]
    fn each_new_status_moves_the_stage_on() {
        let no_pass = &object(2, "before", "A", "True");
        let at_rest = &object(2, "after", "A", "True");
        let polling = &object(2, "after", "A", "False");
        let updated = &object(2, "after", "B", "True");
        let deploying = &object(2, "after", "B", "False");
        let undone = &before();
        let no_etag = &object(2, "after", "", "True");
        let no_status = &json!({});
        let braked = &merged(at_rest.clone(), &annotated(BRAKE.name, "true"));
        for (why, stage, present, want, force) in [
            ("the old status proves nothing", Sent, no_pass, Some(Sent), WAIT),
            ("nor does a lost status", PassEnded, no_status, Some(PassEnded), WAIT),
            ("an undone change starts no pass", Sent, undone, Some(Sent), FORCE),
            (
                "the first pass may be an old one",
                Sent,
                at_rest,
                Some(PassEnded),
                FORCE,
            ),
            ("ACK polls by itself", Sent, polling, Some(PassEnded), WAIT),
            ("an update from rest is ours", Sent, updated, Some(Updated), FORCE),
            ("an empty ETag has not moved", Sent, no_etag, Some(PassEnded), FORCE),
            ("it may be an older update", Overtaking, updated, Some(PassEnded), FORCE),
            ("the second pass is ours", PassEnded, updated, Some(Updated), FORCE),
            ("no update was needed", PassEnded, at_rest, None, WAIT),
            ("the deployment lasts", Updated, polling, Some(Updated), WAIT),
            ("the deployment has ended", Updated, at_rest, None, WAIT),
            ("a second update", Updated, updated, Some(UpdatedTwice), WAIT),
            ("a third", UpdatedTwice, deploying, Some(UpdatedTwice), WAIT),
            ("it rests only by force", UpdatedTwice, braked, Some(UpdatedTwice), WAIT),
            ("it rests by itself", UpdatedTwice, at_rest, None, WAIT),
        ] {
            let next = advance(noted(stage, present));
            assert_eq!(next.note.map(|note| note.stage), want, "{why}");
            assert_eq!(next.force_reconcile, force, "{why}");
        }
    }

    #[test]
    fn the_stage_limits_the_evidence() {
        for (why, stage, want) in [
            ("nothing has happened", Sent, Evidence::Sent),
            ("an older change is in the way", Overtaking, Evidence::Sent),
            ("the pass may have been an old one", PassEnded, Evidence::Sent),
            ("ACK is Ready right after an update", Updated, Evidence::Accepted),
            ("ACK updates only what is deployed", UpdatedTwice, Evidence::Deployed),
        ] {
            assert_eq!(
                upper_bound(noted(stage, &object(2, "before", "A", "True"))),
                want,
                "{why}"
            );
        }
    }

    #[test]
    fn a_change_overtakes_unless_ack_is_at_rest() {
        let not_ready = object(1, "before", "A", "False");
        for (why, observed, want) in [
            ("at rest", opened(&before(), status::health), Sent),
            ("deploying", opened(&not_ready, status::health), Overtaking),
            ("Ready, but not confirmed", noted(Updated, &before()), Overtaking),
        ] {
            assert_eq!(start(observed).note.map(|note| note.stage), Some(want), "{why}");
        }
    }

    #[test]
    fn the_brake_is_on_only_while_a_second_update_deploys() {
        for (why, stage, ready, want) in [
            ("the first update", PassEnded, "False", false),
            ("the second, while ACK polls", Updated, "False", true),
            ("the second, at rest", Updated, "True", false),
        ] {
            let mut written = manifest(json!({}));
            follow(&mut written, noted(stage, &object(2, "after", "B", ready)), false);
            assert_eq!(BRAKE.is_set_in(&written), want, "{why}");
            assert_eq!(encoded(written)["metadata"]["resourceVersion"], "7", "{why}");
        }
    }
}
