//! Stores a Distribution's `Offer`: which configuration we handed on to later pipeline steps, and what they changed.
//!
//! The annotation `offered` has `DIGEST` or `DIGEST RESULT`, and `amended` has one field on each line.

use super::names::{AMENDED, OFFERED};
use crate::plan::{Offer, Opened};
use crate::provider::object::Manifest;

pub fn read(distribution: &Opened) -> Option<Offer> {
    let digests = OFFERED.read(distribution)?;
    let (digest, result) = digests.split_once(' ').unwrap_or((digests, ""));
    let amended = AMENDED.read(distribution).unwrap_or_default();
    Some(Offer {
        digest: digest.to_owned(),
        amended: amended.lines().map(str::to_owned).collect(),
        result: result.to_owned(),
    })
}

pub fn write(manifest: &mut Manifest, offer: &Offer) {
    let Offer {
        digest,
        amended,
        result,
    } = offer;
    OFFERED.write(manifest, format!("{digest} {result}").trim_end());
    if !amended.is_empty() {
        AMENDED.write(manifest, &amended.join("\n"));
    }
}

/// Copies the two annotations from `observed`, for a manifest that has the observed spec in place of the planned spec.
pub fn keep(manifest: &mut Manifest, observed: &Opened) {
    for annotation in [OFFERED, AMENDED] {
        manifest.remove_annotation(annotation.name);
        annotation.keep(manifest, observed);
    }
}
