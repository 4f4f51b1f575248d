//! Keeps a Distribution's `Offer` in its annotations.

use super::Manifest;
use crate::plan::{Offer, Opened};

const DIGEST: &str = "cloudfront.fn.crossplane.io/offered";
const AMENDED: &str = "cloudfront.fn.crossplane.io/amended";

pub fn read(distribution: &Opened) -> Option<Offer> {
    let amended = distribution.annotation(AMENDED).map(|fields| fields.lines().map(str::to_owned).collect());
    Some(Offer { digest: distribution.annotation(DIGEST)?.to_owned(), amended: amended.unwrap_or_default() })
}

pub fn write(manifest: &mut Manifest, Offer { digest, amended }: &Offer) {
    manifest.annotate(DIGEST, digest);
    if !amended.is_empty() {
        manifest.annotate(AMENDED, &amended.join("\n"));
    }
}

/// For a manifest that has the observed spec again, in place of the planned one.
pub fn keep(manifest: &mut Manifest, seen: &Opened) {
    for name in [DIGEST, AMENDED] {
        manifest.remove_annotation(name);
        manifest.carry(name, seen);
    }
}
