//! Reads what only an older release stored. Nothing here is written on a new object.
//!
//! Older releases also left the generation out of `unconfirmed` on ACK. That needs no code: the field is optional.

use super::names::REACHED_BUCKET_ROOT;
use crate::plan::Opened;
use crate::provider::object::Manifest;

/// Whether the first release has marked this site, on ACK, as one whose buckets must never be granted `ListBucket`.
pub fn has_reached_bucket_root(distribution: &Opened) -> bool {
    REACHED_BUCKET_ROOT.is_set(distribution)
}

/// Sends again whatever an older release has left on the Distribution.
pub fn keep(manifest: &mut Manifest, observed: &Opened) {
    REACHED_BUCKET_ROOT.keep(manifest, observed);
}
