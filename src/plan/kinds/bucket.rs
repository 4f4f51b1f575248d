//! A bucket that the site creates, with its policy, CORS rules and versioning.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::cloudfront::{Set, Slot, Tags};
use crate::plan::grant::Grant;
use crate::plan::kind::{Content, KeyMatch, Kind};

const GENERATED_PREFIX: &str = "bucket-";
const NAMED_PREFIX: &str = "named-bucket-";

pub static KIND: Kind = Kind {
    name: "bucket",
    recognise_key: |key| match name_in_key(key) {
        Some(_) => KeyMatch::Certain,
        None => KeyMatch::possible_if(key.starts_with(GENERATED_PREFIX)),
    },
    fits_slot: |slot| slot == Slot::OriginHost,
    slowness: 20,
    ..Kind::USUAL
};

/// The composed resource's key, for a bucket whose name is generated.
pub fn key_for_origin(origin_id: &str) -> String {
    [GENERATED_PREFIX, origin_id].concat()
}

/// The composed resource's key, for a bucket whose name the site states.
pub fn key_for_name(name: &str) -> String {
    [NAMED_PREFIX, name].concat()
}

pub fn name_in_key(key: &str) -> Option<&str> {
    key.strip_prefix(NAMED_PREFIX)
}

#[derive(PartialEq)]
pub struct Bucket {
    pub name: String,
    pub region: String,
    /// The bucket's policy. `None` while that is not known, which leaves the policy that was last sent in place.
    pub grant: Option<Grant>,
    pub cors: BTreeSet<CorsRule>,
    /// `Some(false)` always suspends versioning. `None` suspends it only if the site had turned it on.
    pub versioning: Option<bool>,
    /// When the bucket is deleted, its files go too.
    pub deletes_files: bool,
    pub tags: Tags,
}

/// The preflights that a bucket answers.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct CorsRule {
    pub origins: Set,
    pub methods: Set,
    pub headers: Set,
}

impl Bucket {
    pub const VERSIONED: &str = "Enabled";
    const SUSPENDED: &str = "Suspended";

    /// S3's versioning status, or `None` if there is nothing to send. Versioning can never be turned off again, only
    /// suspended.
    pub fn versioning_status(&self, was_sent_before: bool) -> Option<&'static str> {
        match self.versioning {
            Some(true) => Some(Self::VERSIONED),
            Some(false) => Some(Self::SUSPENDED),
            None if was_sent_before => Some(Self::SUSPENDED),
            None => None,
        }
    }
}

impl Content for Bucket {
    fn kind(&self) -> &'static Kind {
        &KIND
    }
}
