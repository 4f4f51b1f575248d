//! Gets ACK to say of the present spec that it is Ready.
//!
//! ACK's status names no generation, and is Ready right after an update. But each pass rewrites the
//! times in it, a new generation starts a pass, and a pass that finds a deployment under way keeps
//! polling. So after a change:
//!
//! 1. We note the status, and wait for another. That one may still be from a pass on the old spec.
//! 2. We note it too, and if ACK is at rest, *nudge* it with a new generation that means nothing new.
//! 3. The next Ready status is about our spec. If that pass made an update, we nudge once more.
//!
//! A second update shows that ACK finds a difference whatever we send. While it polls it would then
//! redeploy without end, so it is made read-only until it has come to rest.
//!
//! Each step is applied only to the version of the object that it was decided on.

use serde::{Deserialize, Serialize};

use super::{READ_ONLY, is_ready};
use crate::document::digest;
use crate::plan::{Evidence, Opened};
use crate::provider::Manifest;
use crate::provider::manifest::UNCONFIRMED;
use crate::provider::ownership::applied_after_status;

/// Says that read-only is our brake, and not the site's wish.
const BRAKE: &str = "cloudfront.fn.crossplane.io/brake";

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Stage {
    /// Sent to an object that had an earlier change under way, so the next update may be for that.
    Overtaking,
    Sent,
    /// The next status is about this spec.
    Seen,
    /// ACK has made the update for this spec.
    Updated,
    /// It has made a second one. It updates only what is deployed, so the first has reached the edge.
    Restless,
}

#[derive(Serialize, Deserialize)]
struct Note {
    stage: Stage,
    /// A digest of the status when the note was made.
    status: String,
    etag: String,
    /// The object's, before the apply that brought the note.
    #[serde(default)]
    generation: Option<i64>,
}

impl Note {
    fn now(stage: Stage, object: &Opened) -> Self {
        let status = digest(&[&object.status.to_json().to_string()], 8);
        Self {
            stage,
            status,
            etag: object.status.get("eTag").text().to_owned(),
            generation: object.metadata.get("generation").as_integer(),
        }
    }

    fn on(object: &Opened) -> Option<Self> {
        serde_json::from_str(object.annotation(UNCONFIRMED)?).ok()
    }
}

/// What follows from the note on an object and its present status. No note is left once all is confirmed.
struct Confirming {
    note: Option<Note>,
    needs_nudge: bool,
}

fn confirming(object: &Opened) -> Confirming {
    let Some(old) = Note::on(object) else {
        return Confirming {
            note: None,
            needs_nudge: false,
        };
    };
    let (new, is_ready) = (Note::now(old.stage, object), is_ready(object));
    if new.status == old.status || !object.status.get("conditions").exists() {
        // The times have whole seconds, so a pass within the same one leaves no trace.
        let may_have_passed = applied_after_status(object).is_some_and(|seconds| seconds <= 1);
        let needs_nudge = is_ready && old.stage != Stage::Restless && (may_have_passed || is_unmoved(object));
        return Confirming {
            note: Some(old),
            needs_nudge,
        };
    }
    let has_updated = new.etag != old.etag && !old.etag.is_empty() && !new.etag.is_empty();
    let stage = match (old.stage, has_updated) {
        (Stage::Overtaking, _) | (Stage::Sent, false) => Stage::Seen,
        (Stage::Sent | Stage::Seen, true) => Stage::Updated,
        (Stage::Updated | Stage::Restless, true) => Stage::Restless,
        (Stage::Restless, false) if is_ready && is_braking(object) => Stage::Restless,
        (_, false) if is_ready => {
            return Confirming {
                note: None,
                needs_nudge: false,
            };
        }
        // ACK polls by itself, and a note of each poll would only be one more write.
        (_, false) => {
            return Confirming {
                note: Some(old),
                needs_nudge: false,
            };
        }
    };
    Confirming {
        note: Some(Note { stage, ..new }),
        needs_nudge: is_ready && stage != Stage::Restless,
    }
}

/// The most that can be said of the spec, whatever the status claims.
pub fn evidence(object: &Opened) -> Evidence {
    match confirming(object).note.map(|note| note.stage) {
        None | Some(Stage::Restless) => Evidence::Deployed,
        Some(Stage::Updated) => Evidence::Accepted,
        Some(Stage::Overtaking | Stage::Sent | Stage::Seen) => Evidence::Sent,
    }
}

/// Whether a later step of the pipeline has undone our last change or nudge, so that no pass will come of it.
pub fn is_unmoved(object: &Opened) -> bool {
    Note::on(object).is_some_and(|old| {
        let new = Note::now(old.stage, object);
        is_ready(object) && old.generation.is_some() && (old.generation, old.status) == (new.generation, new.status)
    })
}

pub fn is_restless(object: &Opened) -> bool {
    confirming(object)
        .note
        .is_some_and(|note| note.stage == Stage::Restless)
}

pub fn is_braking(object: &Opened) -> bool {
    object.annotation(BRAKE).is_some()
}

/// Whether no pass has ended since the last change.
pub fn is_unseen(object: &Opened) -> bool {
    confirming(object)
        .note
        .is_some_and(|note| matches!(note.stage, Stage::Overtaking | Stage::Sent))
}

/// Puts the next note on `manifest`, and returns whether its spec must be nudged.
pub fn follow(manifest: &mut Manifest, seen: &Opened, is_change: bool) -> bool {
    let Confirming { note, needs_nudge } = if is_change || seen.is_unmarked {
        let is_at_rest = is_ready(seen) && evidence(seen) == Evidence::Deployed && !seen.is_unmarked;
        let stage = if is_at_rest { Stage::Sent } else { Stage::Overtaking };
        // Where a note was lost there may be no change to start a pass.
        Confirming {
            note: Some(Note::now(stage, seen)),
            needs_nudge: seen.is_unmarked,
        }
    } else {
        confirming(seen)
    };
    if note.is_some() || seen.annotation(UNCONFIRMED).is_some() {
        manifest.apply_only_to(seen);
    }
    if let Some(note) = note {
        if note.stage == Stage::Restless && !is_ready(seen) {
            manifest.annotate(READ_ONLY, "true");
            manifest.annotate(BRAKE, "true");
        }
        manifest.annotate(UNCONFIRMED, &serde_json::to_string(&note).unwrap_or_default());
    }
    needs_nudge
}
