//! What should exist, in no provider's spelling.

use super::{Grant, Management};
use crate::cloudfront::{Config, Tags};

/// One resource under its permanent key. A provider may need several objects for it.
pub struct Step {
    pub key: String,
    /// `None` sends the observed spec again.
    pub resource: Option<Resource>,
    pub management: Management,
    /// Leave it in AWS when it is dropped, whatever the policies.
    pub orphan: bool,
    pub ready: bool,
}

pub enum Resource {
    Distribution(Box<Distribution>),
    /// An origin access control, or an identity where the provider needs one.
    Access {
        name: String,
    },
    /// A `grant` of `None` is not known now, and leaves the observed one in place.
    Bucket {
        name: String,
        region: String,
        grant: Option<Grant>,
        tags: Tags,
    },
    Certificate {
        names: Vec<String>,
        tags: Tags,
    },
    Record(Record),
    Function {
        name: String,
        runtime: String,
        code: String,
    },
}

pub struct Distribution {
    /// `None` leaves the observed spec as it is, or empty.
    pub config: Option<Config>,
    pub caller_reference: String,
    pub adopted: Option<String>,
    /// The web ACL that an external one replaced.
    pub replaced_web_acl: Option<String>,
    /// Nothing of the wanted configuration waits for a later update.
    pub is_final: bool,
    /// Something else attaches its web ACL, which has to be put back soon after a provider removes it.
    pub follows_web_acl: bool,
    /// Asks the provider to read it again, once for each value.
    pub reread: Option<String>,
    /// The keys of the address records to watch until they are gone.
    pub leaving_records: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub zone: String,
    /// Like `value`, without a trailing dot.
    pub name: String,
    pub kind: RecordKind,
    pub value: String,
    /// Take over a record that exists already.
    pub overwrite: bool,
}

impl Record {
    /// Seconds, for validation records. Alias records have none.
    pub const TTL: i64 = 300;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordKind {
    A,
    Aaaa,
    Validation,
}

impl RecordKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::Aaaa => "AAAA",
            Self::Validation => "CNAME",
        }
    }

    pub fn parse(name: &str) -> Self {
        [Self::A, Self::Aaaa].into_iter().find(|kind| kind.name() == name).unwrap_or(Self::Validation)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProviderConfig {
    pub name: String,
    pub kind: Option<String>,
}
