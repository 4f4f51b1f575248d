//! The table in which a provider supplies each kind of companion, or says why it cannot.

use serde_json::Value;

use super::compose::resend;
use super::manifest::PART_OF;
use super::unmanaged::{ENDPOINT, OUTPUTS};
use super::{Composed, Context, Manifest, Placeholders, Provider};
use crate::document::{Code, Tree};
use crate::plan::kinds::lookup::{self, LookupResult, RecordLookup};
use crate::plan::kinds::record;
use crate::plan::{Companion, Content, Facts, Health, Ids, Kind, Opened, Quirk};

pub const NO_IDENTITY: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "origin access identities are composed only on provider-aws",
    fix: "use an origin access control",
};

/// A test holds each provider's table to `plan::kinds::ALL`.
pub struct Companions {
    pub codecs: &'static [&'static dyn AnyCodec],
    /// The kinds that it has no codec for, each with the reason.
    pub refused: &'static [(&'static Kind, Quirk)],
    /// `None` goes with `Capabilities::looks_up_records`.
    pub lookup: Option<LookupCodec>,
}

/// A lookup is an object of the record's kind, and is told from a record by its key.
pub struct LookupCodec {
    pub encode: fn(&RecordLookup, &Writer) -> Manifest,
    pub read: fn(&Opened) -> LookupResult,
    /// The provider's error when the name has no such record.
    pub no_record: &'static str,
}

impl LookupCodec {
    fn read_facts<'a>(&self, object: &Opened) -> (Health, Facts<'a>) {
        let mut health = object.health.clone();
        let finding = match &health.failure {
            _ if object.is_terminating => LookupResult::NotLookedYet,
            Some(failure) if failure.contains(self.no_record) => LookupResult::NoRecord,
            _ => (self.read)(object),
        };
        if finding != LookupResult::NotLookedYet {
            health.failure = None;
        }
        (health, Facts::Lookup(finding))
    }
}

/// How a provider writes and reads one kind, whose content is a `T`.
pub struct Codec<T> {
    pub kind: &'static Kind,
    pub object: ObjectKind,
    pub encode: fn(&T, &Writer) -> Vec<Manifest>,
    /// Why the provider cannot send this content, though it has the kind.
    pub unsupported: fn(&T) -> Option<&'static Quirk>,
}

/// A `Codec` whatever its content, so that one table can hold them all.
pub trait AnyCodec: Sync {
    fn kind(&self) -> &'static Kind;
    fn object(&self) -> &ObjectKind;
    fn encode(&self, content: &dyn Content, writer: &Writer) -> Option<Vec<Manifest>>;
    fn unsupported(&self, content: &dyn Content) -> Option<&'static Quirk>;
}

impl<T: Content> AnyCodec for Codec<T> {
    fn kind(&self) -> &'static Kind {
        self.kind
    }

    fn object(&self) -> &ObjectKind {
        &self.object
    }

    fn encode(&self, content: &dyn Content, writer: &Writer) -> Option<Vec<Manifest>> {
        Some((self.encode)(content.downcast()?, writer))
    }

    fn unsupported(&self, content: &dyn Content) -> Option<&'static Quirk> {
        (self.unsupported)(content.downcast()?)
    }
}

/// The Kubernetes kind of a companion's main object, which has the companion's key.
pub struct ObjectKind {
    pub service: &'static str,
    pub name: &'static str,
    /// The kinds of the further objects that it takes, under keys of their own.
    pub parts: &'static [&'static str],
    /// We set its external name. For the other kinds AWS assigns it.
    pub is_named_by_us: bool,
    pub read: for<'a> fn(&Seen<'a>) -> (Health, Facts<'a>),
    /// The status that the provider would give this object once AWS has it.
    pub fake_status: fn(&Value, &Placeholders) -> Value,
}

impl Companions {
    fn all_codecs(&self) -> impl Iterator<Item = &'static dyn AnyCodec> {
        let on_every_provider: [&dyn AnyCodec; 2] = [&ENDPOINT, &OUTPUTS];
        self.codecs.iter().copied().chain(on_every_provider)
    }

    fn codec_for(&self, kind: &Kind) -> Option<&'static dyn AnyCodec> {
        self.all_codecs().find(|codec| codec.kind() == kind)
    }

    fn codec_with_object(&self, name: &str) -> Option<&'static dyn AnyCodec> {
        self.all_codecs().find(|codec| codec.object().name == name)
    }

    pub fn refusal(&self, kind: &Kind) -> Option<&'static Quirk> {
        self.refused
            .iter()
            .find(|(refused, _)| *refused == kind)
            .map(|(_, quirk)| quirk)
    }

    pub fn unsupported(&self, content: &dyn Content) -> Option<&'static Quirk> {
        self.codec_for(content.kind())?.unsupported(content)
    }

    pub fn object_kind(&self, name: &str) -> Option<&ObjectKind> {
        self.codec_with_object(name).map(AnyCodec::object)
    }

    /// The kind of companion whose main object is of this Kubernetes kind.
    pub fn kind_of(&self, name: &str) -> Option<&'static Kind> {
        self.codec_with_object(name).map(AnyCodec::kind)
    }

    /// The kind of companion that has a further object of this Kubernetes kind.
    pub fn kind_with_part(&self, name: &str) -> Option<&'static Kind> {
        self.all_codecs()
            .find(|codec| codec.object().parts.contains(&name))
            .map(AnyCodec::kind)
    }

    /// Whether this version composes objects of the kind.
    pub fn knows(&self, name: &str) -> bool {
        name == "Distribution" || self.kind_of(name).is_some() || self.kind_with_part(name).is_some()
    }

    pub fn is_named_by_us(&self, name: &str) -> bool {
        self.object_kind(name).is_some_and(|kind| kind.is_named_by_us)
    }

    /// `None` if the object is not the main one of any kind.
    pub fn read<'a>(&self, seen: &Seen<'a>) -> Option<(Health, Facts<'a>)> {
        if lookup::is_key(seen.key) {
            return Some(self.lookup.as_ref()?.read_facts(seen.object));
        }
        Some((self.object_kind(seen.object.kind)?.read)(seen))
    }

    /// `None` for a kind that the provider refuses.
    pub fn encode(
        &self,
        companion: &Companion,
        provider: &Provider,
        key: &str,
        context: &Context,
    ) -> Option<Vec<Manifest>> {
        let writer_for = |codec: &'static dyn AnyCodec| Writer {
            provider,
            key,
            name: companion.name.as_deref().unwrap_or_default(),
            ids: &companion.ids,
            context,
            kind: codec.object(),
        };
        if let Some(lookup) = companion.content.downcast::<RecordLookup>() {
            let writer = writer_for(self.codec_for(&record::KIND)?);
            return Some(vec![(self.lookup.as_ref()?.encode)(lookup, &writer)]);
        }
        let codec = self.codec_for(companion.content.kind())?;
        codec.encode(&*companion.content, &writer_for(codec))
    }
}

/// An observed companion, for a codec to read.
pub struct Seen<'a> {
    pub key: &'a str,
    pub object: &'a Opened<'a>,
    /// Where its parts are.
    pub composed: &'a Composed<'a>,
}

/// A companion that a codec is to write.
pub struct Writer<'a> {
    pub provider: &'a Provider,
    pub key: &'a str,
    /// Its name in AWS, for a kind whose content has none.
    pub name: &'a str,
    /// What it refers to.
    pub ids: &'a Ids,
    pub context: &'a Context<'a>,
    kind: &'a ObjectKind,
}

impl<'a> Writer<'a> {
    /// The main object.
    pub fn manifest(&self, spec: impl Into<Tree>) -> Manifest {
        self.part(self.key, self.kind.name, spec)
    }

    pub fn part(&self, key: impl Into<String>, kind: &str, spec: impl Into<Tree>) -> Manifest {
        Manifest::new(key, self.provider.api_version(self.kind.service, kind), kind, spec)
    }

    /// The main object as it is observed.
    pub fn seen(&self) -> &'a Opened<'a> {
        self.context.composed.seen(self.key)
    }

    pub fn seen_parts(&self, kind: &'static str) -> impl Iterator<Item = (&'a str, &'a Opened<'a>)> {
        let all = self.context.composed.iter();
        all.filter(move |(_, object)| object.kind == kind && object.annotation(PART_OF) == Some(self.key))
    }

    /// The object under this key as it was sent, if there is one.
    pub fn resend(&self, key: &str) -> Option<Manifest> {
        let seen = self.context.composed.seen(key);
        seen.exists().then(|| resend(self.provider, key, seen))
    }
}

#[cfg(test)]
mod tests {
    use crate::plan::kinds::{self, distribution, lookup};

    #[test]
    fn each_provider_either_composes_or_refuses_each_kind() {
        for provider in crate::provider::ALL {
            let table = provider.companions();
            for &kind in kinds::ALL {
                if kind == &distribution::KIND || kind == &lookup::KIND {
                    continue;
                }
                let name = provider.capabilities().name;
                assert_ne!(
                    table.codec_for(kind).is_some(),
                    table.refusal(kind).is_some(),
                    "{name}: {}",
                    kind.name
                );
            }
        }
    }
}
