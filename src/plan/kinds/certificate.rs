//! A certificate that the site requests from ACM. Its key has a digest of its host names, so new names get a new
//! certificate beside the old.

use super::digest_key;
use crate::cloudfront::{Set, Slot, Tags, Text};
use crate::plan::kind::{Content, KeyMatch, Kind};

/// The key in a configuration's `Ref::Own`. `rollout` decides which of the requested certificates it stands for now.
pub const REFERENCE: &str = "certificate";
const PREFIX: &str = "certificate-";
const RENEWED: &str = "-renewed";

pub static KIND: Kind = Kind {
    name: "certificate",
    recognise_key: |key| KeyMatch::certain_if(digest_key::matches(PREFIX, key.trim_end_matches(RENEWED))),
    fits_slot: |slot| slot == Slot::Certificate,
    usable_state: "issued",
    slowness: 80,
    is_replaced_on_edit: true,
    ..Kind::USUAL
};

/// The two keys for a certificate with these names. ACM does not renew a certificate that has lapsed, and a certificate
/// in use cannot be deleted. So a successor is requested under whichever key is free.
pub fn keys(names: &Set) -> [String; 2] {
    let names: Vec<&str> = names.iter().map(Text::as_str).collect();
    let first = digest_key::build(PREFIX, &names);
    [first.to_string(), [&first, RENEWED].concat()]
}

#[derive(PartialEq)]
pub struct CertificateRequest {
    /// The first is the common name.
    pub names: Vec<Text>,
    pub tags: Tags,
}

impl Content for CertificateRequest {
    fn kind(&self) -> &'static Kind {
        &KIND
    }
}
