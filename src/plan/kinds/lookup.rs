//! A lookup shows which record a host name has in Route 53, before the site writes a record there.

use super::record::RecordId;
use crate::plan::kind::{Content, KeyMatch, Kind};

const PREFIX: &str = "lookup-";

pub static KIND: Kind = Kind {
    name: "record lookup",
    recognise_key: |key| KeyMatch::certain_if(is_key(key)),
    ..Kind::USUAL
};

pub fn is_key(key: &str) -> bool {
    key.strip_prefix(PREFIX).and_then(RecordId::in_key).is_some()
}

/// Whether the key is of a record or of its lookup. Both are in the account that has the zone.
pub fn is_in_a_zone(key: &str) -> bool {
    RecordId::in_key(key).is_some() || is_key(key)
}

/// An object that observes an A or AAAA record, and can neither change nor delete that record.
#[derive(PartialEq)]
pub struct RecordLookup(pub RecordId);

impl RecordLookup {
    pub fn key(&self) -> String {
        [PREFIX, &self.0.key()].concat()
    }
}

impl Content for RecordLookup {
    fn kind(&self) -> &'static Kind {
        &KIND
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum LookupResult {
    NotLookedYet,
    NoRecord,
    /// The target of an alias, or the addresses of a plain record.
    PointsAt(String),
}

impl LookupResult {
    /// The result for a record that a provider has found. A provider may show neither a target nor addresses at first.
    pub fn of_record(alias_target: &str, addresses: &[&str]) -> Self {
        if !alias_target.is_empty() {
            Self::PointsAt(alias_target.trim_end_matches('.').to_ascii_lowercase())
        } else if !addresses.is_empty() {
            Self::PointsAt(addresses.join(", "))
        } else {
            Self::NotLookedYet
        }
    }
}
