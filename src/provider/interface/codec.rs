//! How a provider writes and reads one kind of companion, which is any resource of a site but its Distribution.
//!
//! A companion is one main Kubernetes object, and on some providers further objects, called parts. An object's key is
//! its composition resource name. Each file of a provider's `kinds/` has one `Codec`.

use serde_json::Value;

use super::objects::Recover;
use super::placeholders::Placeholders;
use super::writer::Writer;
use crate::plan::kinds::lookup::{LookupResult, RecordLookup};
use crate::plan::{Content, Facts, Health, Kind, Opened, Quirk};
use crate::provider::object::{Composed, Manifest, ObjectKind};

/// The codec of a kind whose content is a `T`.
pub struct Codec<T> {
    pub kind: &'static Kind,
    pub object: ObjectCodec,
    /// Writes the main object and its parts.
    pub encode: fn(&T, &Writer) -> Vec<Manifest>,
    /// Why the provider cannot send this content, though it has the kind. `None` if it can.
    pub unsupported: fn(&T) -> Option<&'static Quirk>,
}

pub type Read = for<'a> fn(&ObservedCompanion<'a>) -> Reading<'a>;

/// The half of a codec that does not depend on the content.
pub struct ObjectCodec {
    /// The Kubernetes kind of the main object, which has the companion's key.
    pub kind: ObjectKind,
    pub parts: &'static [Part],
    /// We set the main object's external name. If false, the name is an id that AWS assigns, or there is none.
    pub is_named_by_us: bool,
    pub read: Read,
    /// Works out the main object's lost annotations. With `None`, `Objects::recover` does that.
    pub recover: Option<Recover>,
    /// The status that the provider would give the main object once AWS has it.
    pub fake_status: fn(&Value, &Placeholders) -> Value,
}

/// A further Kubernetes object of a companion, such as a bucket's policy. Its key is `key_prefix` and a suffix.
pub struct Part {
    pub kind: ObjectKind,
    pub key_prefix: &'static str,
    /// Finds the key of the main object from the suffix of the part's key, and the part itself.
    pub main_key: for<'a> fn(suffix: &'a str, part: &Opened<'a>, &Composed<'a>) -> Option<&'a str>,
}

impl Part {
    /// A part that a companion has once. The suffix of its key is the companion's key.
    pub const fn single(key_prefix: &'static str, kind: ObjectKind) -> Self {
        Self {
            kind,
            key_prefix,
            main_key: |suffix, _, _| Some(suffix),
        }
    }

    pub fn key(&self, suffix: &str) -> String {
        [self.key_prefix, suffix].concat()
    }

    /// The key of the companion that the part under `key` belongs to.
    pub fn companion_of<'a>(&self, key: &'a str, composed: &Composed<'a>) -> Option<&'a str> {
        (self.main_key)(key.strip_prefix(self.key_prefix)?, composed.get(key), composed)
    }
}

pub struct ObservedCompanion<'a> {
    pub key: &'a str,
    /// The main object.
    pub object: &'a Opened<'a>,
    /// All observed objects, among which are the companion's parts.
    pub composed: &'a Composed<'a>,
}

/// What a codec reads from an observed companion.
pub struct Reading<'a> {
    pub health: Health,
    pub facts: Facts<'a>,
}

impl<'a> Reading<'a> {
    /// A reading whose health is that of the main object.
    pub fn of(object: &Opened, facts: Facts<'a>) -> Self {
        Self {
            health: object.health.clone(),
            facts,
        }
    }
}

/// A `Codec` of any content type, so that one table can list all codecs.
pub trait AnyCodec: Sync {
    fn kind(&self) -> &'static Kind;
    fn object(&self) -> &ObjectCodec;
    fn encode(&self, content: &dyn Content, writer: &Writer) -> Option<Vec<Manifest>>;
    fn unsupported(&self, content: &dyn Content) -> Option<&'static Quirk>;
}

impl<T: Content> AnyCodec for Codec<T> {
    fn kind(&self) -> &'static Kind {
        self.kind
    }

    fn object(&self) -> &ObjectCodec {
        &self.object
    }

    fn encode(&self, content: &dyn Content, writer: &Writer) -> Option<Vec<Manifest>> {
        Some((self.encode)(content.downcast()?, writer))
    }

    fn unsupported(&self, content: &dyn Content) -> Option<&'static Quirk> {
        (self.unsupported)(content.downcast()?)
    }
}

/// Writes and reads a lookup: an object that shows where an existing DNS record points, without changing it. A lookup
/// has the same Kubernetes kind as a record, and differs by its key.
pub struct LookupCodec {
    pub encode: fn(&RecordLookup, &Writer) -> Manifest,
    pub read: fn(&Opened) -> LookupResult,
    /// The provider's error when the name has no such record.
    pub no_record: &'static str,
}

impl LookupCodec {
    pub fn reading(&self, lookup: &Opened) -> Reading<'static> {
        let mut health = lookup.health.clone();
        let result = if lookup.is_terminating {
            LookupResult::NotLookedYet
        } else if health
            .failure
            .as_ref()
            .is_some_and(|failure| failure.contains(self.no_record))
        {
            LookupResult::NoRecord
        } else {
            (self.read)(lookup)
        };
        // An error that answers the question is no failure.
        if result != LookupResult::NotLookedYet {
            health.failure = None;
        }
        Reading {
            health,
            facts: Facts::Lookup(result),
        }
    }
}
