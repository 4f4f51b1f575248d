//! Keeps a Distribution's `Offer` in its annotations.

use super::Manifest;
use crate::plan::{Offer, Opened};

const DIGEST: &str = "cloudfront.fn.crossplane.io/offered";
const AMENDED: &str = "cloudfront.fn.crossplane.io/amended";

pub fn read(distribution: &Opened) -> Option<Offer> {
    let amended = distribution
        .annotation(AMENDED)
        .map(|fields| fields.lines().map(str::to_owned).collect());
    let digests = distribution.annotation(DIGEST)?;
    let (digest, result) = digests.split_once(' ').unwrap_or((digests, ""));
    Some(Offer {
        digest: digest.to_owned(),
        amended: amended.unwrap_or_default(),
        result: result.to_owned(),
    })
}

pub fn write(
    manifest: &mut Manifest,
    Offer {
        digest,
        amended,
        result,
    }: &Offer,
) {
    manifest.annotate(DIGEST, format!("{digest} {result}").trim_end());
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
