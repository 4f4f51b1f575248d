//! Finds out whether upjet had begun an update when its edit was undone.
//!
//! upjet starts an update before it writes its status. So an edit that looks unread may be on its way to CloudFront.
//! Once that edit is undone, the old status matches the spec, and stays as it is until the update has ended.
//!
//! # Flow
//!
//! 1. The undo is sent at once, with the annotation `undone`.
//! 2. When the provider has read the undo, it starts no update for the edit any more. A reader then looks at CloudFront.
//! 3. The annotation goes once the reader finds the ETag that the status shows, and no block that the undo removes. The
//!    status cannot tell that, since it goes on showing a removed block.
//! 4. Until then, each new ETag in the status gets a new reader.

use super::evidence::etag;
use super::{distribution, leftovers};
use crate::document::digest;
use crate::plan::{DistributionFacts, Opened};
use crate::provider::annotations::UNDONE;
use crate::provider::interface::ReaderKey;
use crate::provider::object::{Composed, Manifest};

/// Keeps the annotation while the undo is in doubt, and returns the reader that is needed to settle that.
pub fn follow(manifest: &mut Manifest, facts: &DistributionFacts, composed: &Composed) -> Option<ReaderKey> {
    let observed = facts.object;
    if !UNDONE.is_set(observed) {
        return None;
    }
    if observed.is_stale {
        UNDONE.keep(manifest, observed);
        return None;
    }
    let generation = observed.metadata.get("generation").as_integer().unwrap_or_default();
    let shown_etag = etag(observed).unwrap_or_default();
    let reader_key = ReaderKey::new(digest(&["undo", &generation.to_string(), shown_etag], 8));
    let reader = composed.get(&reader_key.text());
    if etag(reader) == etag(observed) && !finds_a_block_to_remove(reader, facts) {
        return None;
    }
    UNDONE.keep(manifest, observed);
    Some(reader_key)
}

fn finds_a_block_to_remove(reader: &Opened, facts: &DistributionFacts) -> bool {
    match (distribution::read_accepted(reader), &facts.sent) {
        (Some(found), Some(sent)) if facts.is_controlled => leftovers::may_leave_one(&found.sorted(), sent),
        _ => false,
    }
}
