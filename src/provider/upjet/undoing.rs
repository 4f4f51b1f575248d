//! Finds out whether upjet had begun an update when its edit was undone.
//!
//! upjet starts an update before it writes its status. So an edit that looks unread may be on its way to CloudFront.
//! Once that edit is undone, the old status matches the spec, and stays as it is until the update has ended.
//!
//! # Flow
//!
//! 1. The undo is sent at once, with CloudFront's ETag in the annotation `undone`.
//! 2. When the provider has read the undo, it starts no update for the edit any more. A reader then looks at CloudFront.
//! 3. If the reader finds the same ETag, no update was made, and the annotation goes.
//! 4. Otherwise the annotation stays until the update has ended, and the status shows another ETag.

use super::evidence::{etag, undo_is_in_doubt};
use crate::document::digest;
use crate::plan::Opened;
use crate::provider::annotations::UNDONE;
use crate::provider::interface::ReaderKey;
use crate::provider::object::{Composed, Manifest};

/// Marks the undo of an edit that looks unread.
pub fn begin(manifest: &mut Manifest, observed: &Opened) {
    if let Some(etag) = etag(observed) {
        UNDONE.write(manifest, etag);
    }
}

/// Keeps the annotation while the undo is in doubt, and returns the reader that is needed to settle that.
pub fn follow(manifest: &mut Manifest, observed: &Opened, composed: &Composed) -> Option<ReaderKey> {
    if !undo_is_in_doubt(observed) {
        return None;
    }
    if observed.is_stale {
        UNDONE.keep(manifest, observed);
        return None;
    }
    let generation = observed.metadata.get("generation").as_integer().unwrap_or_default();
    let reader_key = ReaderKey::new(digest(&["undo", &generation.to_string()], 8));
    if etag(composed.get(&reader_key.text())) == etag(observed) {
        return None;
    }
    UNDONE.keep(manifest, observed);
    Some(reader_key)
}
