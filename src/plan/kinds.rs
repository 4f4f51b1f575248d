//! The kinds of resource that a site composes beside its distribution, in no provider's spelling.
//!
//! No match on these has a catch-all arm, here or anywhere. A new kind does not compile until it is handled.

use super::Grant;
use crate::cloudfront::{Slot, Tags, Text};

/// In the order in which they are composed, and in which their failures are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Access,
    Bucket,
    Function,
    Certificate,
    Record,
}

pub enum Companion {
    Attachment(Attachment),
    Bucket(Bucket),
    Certificate(CertificateRequest),
    Record(Record),
}

/// What the distribution refers to by an id that AWS assigns. All of them lead the life in `rollout::attachment`.
#[derive(Clone)]
pub enum Attachment {
    Access(Access),
    Function(Function),
}

/// An origin access control, or an identity where the provider needs one.
#[derive(Clone)]
pub struct Access {
    pub name: String,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub runtime: String,
    pub code: String,
}

pub struct Bucket {
    pub name: String,
    pub region: String,
    /// `None` is not known now, and leaves the one that was sent in place.
    pub grant: Option<Grant>,
    pub tags: Tags,
}

pub struct CertificateRequest {
    /// The first is the common name.
    pub names: Vec<Text>,
    pub tags: Tags,
}

pub struct Record {
    pub zone: String,
    /// Like `value`, without a trailing dot.
    pub name: String,
    pub kind: RecordKind,
    pub value: String,
    /// Take over a record that exists already.
    pub overwrite: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordKind {
    A,
    Aaaa,
    Validation,
}

impl Kind {
    /// Whether a resource of this kind can stand in the slot. One that stands in none is dropped when unwanted.
    pub fn fits(self, slot: Slot) -> bool {
        match self {
            Self::Access => matches!(slot, Slot::AccessControl | Slot::Identity),
            Self::Bucket => slot == Slot::OriginHost,
            Self::Function => matches!(slot, Slot::Function { .. }),
            Self::Certificate => slot == Slot::Certificate,
            Self::Record => false,
        }
    }

    /// What it has to be before it is of use, as `Deployed` says it.
    pub fn usable_state(self) -> &'static str {
        match self {
            Self::Access | Self::Bucket => "created",
            Self::Function => "published",
            Self::Certificate => "issued",
            Self::Record => "written",
        }
    }
}

impl Companion {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Attachment(attachment) => attachment.kind(),
            Self::Bucket(_) => Kind::Bucket,
            Self::Certificate(_) => Kind::Certificate,
            Self::Record(_) => Kind::Record,
        }
    }
}

impl Attachment {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Access(_) => Kind::Access,
            Self::Function(_) => Kind::Function,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Access(Access { name }) | Self::Function(Function { name, .. }) => name,
        }
    }

    pub fn rename(&mut self, new: &str) {
        match self {
            Self::Access(Access { name }) | Self::Function(Function { name, .. }) => new.clone_into(name),
        }
    }

    /// The version that must be in force before it is attached, for a kind that has versions.
    pub fn version(&self) -> Option<String> {
        match self {
            Self::Access(_) => None,
            Self::Function(function) => Some(function.version()),
        }
    }
}

impl Function {
    /// Annotations and keys hold it, so it may not change.
    pub fn version(&self) -> String {
        crate::document::digest(&[&self.code], 10)
    }
}

impl Record {
    /// Seconds, for validation records. Alias records have none.
    pub const TTL: i64 = 300;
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
