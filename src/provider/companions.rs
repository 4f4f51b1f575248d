//! The table in which a provider supplies each kind of companion, or says why it cannot.

use serde_json::Value;

use super::compose::resend;
use super::manifest::PART_OF;
use super::unmanaged::{ENDPOINT, OUTPUTS};
use super::{Composed, Context, Manifest, Placeholders, Provider};
use crate::cloudfront::{CachePolicy, HeadersPolicy};
use crate::document::Tree;
use crate::plan::{
    Access, Attachment, Bucket, CertificateRequest, Companion, Facts, Finding, Function, Health, Kind, Opened,
    Permission, Policy, Quirk, Record, RecordLookup, VpcOrigin,
};

/// It has no `Default`, so a new kind does not compile until each provider has decided on it.
pub struct Companions {
    pub access: Result<Codec<Access>, Quirk>,
    pub bucket: Result<Codec<Bucket>, Quirk>,
    pub function: Result<Codec<Function>, Quirk>,
    pub cache_policy: Result<Codec<Policy<CachePolicy>>, Quirk>,
    pub headers_policy: Result<Codec<Policy<HeadersPolicy>>, Quirk>,
    pub permission: Result<Codec<Permission>, Quirk>,
    pub vpc_origin: Result<Codec<VpcOrigin>, Quirk>,
    pub certificate: Result<Codec<CertificateRequest>, Quirk>,
    pub record: Result<Codec<Record>, Quirk>,
    /// `None` goes with `Capabilities::looks_up_records`.
    pub lookup: Option<LookupCodec>,
}

/// A lookup is an object of the record's kind, and is told from a record by its key.
pub struct LookupCodec {
    pub encode: fn(&RecordLookup, &Writer) -> Manifest,
    pub read: fn(&Opened) -> Finding,
    /// The provider's error when the name has no such record.
    pub no_record: &'static str,
}

impl LookupCodec {
    fn read_facts<'a>(&self, object: &Opened) -> (Health, Facts<'a>) {
        let mut health = object.health.clone();
        let finding = match &health.failure {
            _ if object.is_terminating => Finding::NotLookedYet,
            Some(failure) if failure.contains(self.no_record) => Finding::NoRecord,
            _ => (self.read)(object),
        };
        if finding != Finding::NotLookedYet {
            health.failure = None;
        }
        (health, Facts::Lookup(finding))
    }
}

pub struct Codec<T> {
    pub object: ObjectKind,
    pub encode: fn(&T, &Writer) -> Vec<Manifest>,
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
    fn entries(&self) -> impl Iterator<Item = (Kind, Result<&ObjectKind, &Quirk>)> {
        fn object<T>(entry: &Result<Codec<T>, Quirk>) -> Result<&ObjectKind, &Quirk> {
            entry.as_ref().map(|codec| &codec.object)
        }
        let Self {
            access,
            bucket,
            function,
            cache_policy,
            headers_policy,
            permission,
            vpc_origin,
            certificate,
            record,
            lookup: _,
        } = self;
        [
            (Kind::Access, object(access)),
            (Kind::Bucket, object(bucket)),
            (Kind::Function, object(function)),
            (Kind::CachePolicy, object(cache_policy)),
            (Kind::HeadersPolicy, object(headers_policy)),
            (Kind::Permission, object(permission)),
            (Kind::VpcOrigin, object(vpc_origin)),
            (Kind::Certificate, object(certificate)),
            (Kind::Record, object(record)),
            (Kind::Record, Ok(&ENDPOINT.object)),
            (Kind::Outputs, Ok(&OUTPUTS.object)),
        ]
        .into_iter()
    }

    pub fn refusal(&self, kind: Kind) -> Option<&Quirk> {
        self.entries().find(|(entry, _)| *entry == kind)?.1.err()
    }

    fn object_kinds(&self) -> impl Iterator<Item = &ObjectKind> {
        self.entries().filter_map(|(_, entry)| entry.ok())
    }

    pub fn object_kind(&self, name: &str) -> Option<&ObjectKind> {
        self.object_kinds().find(|kind| kind.name == name)
    }

    /// The kind of companion whose main object is of this Kubernetes kind.
    pub fn kind_of(&self, name: &str) -> Option<Kind> {
        self.entries()
            .find(|(_, entry)| entry.is_ok_and(|object| object.name == name))
            .map(|(kind, _)| kind)
    }

    /// Whether this version composes objects of the kind.
    pub fn knows(&self, name: &str) -> bool {
        name == "Distribution"
            || self
                .object_kinds()
                .any(|kind| kind.name == name || kind.parts.contains(&name))
    }

    pub fn is_named_by_us(&self, name: &str) -> bool {
        self.object_kind(name).is_some_and(|kind| kind.is_named_by_us)
    }

    /// `None` if the object is not the main one of any kind.
    pub fn read<'a>(&self, seen: &Seen<'a>) -> Option<(Health, Facts<'a>)> {
        if RecordLookup::is_key(seen.key) {
            return Some(self.lookup.as_ref()?.read_facts(seen.object));
        }
        Some((self.object_kind(seen.object.kind)?.read)(seen))
    }

    /// `None` for a kind that the provider refuses.
    pub fn encode(
        &self,
        companion: &Companion,
        provider: &dyn Provider,
        key: &str,
        context: &Context,
    ) -> Option<Vec<Manifest>> {
        fn with<T>(
            entry: Result<&Codec<T>, &Quirk>,
            content: &T,
            (provider, key, context): (&dyn Provider, &str, &Context),
        ) -> Option<Vec<Manifest>> {
            let Codec { object, encode } = entry.ok()?;
            Some(encode(
                content,
                &Writer {
                    provider,
                    key,
                    context,
                    kind: object,
                },
            ))
        }
        let place = (provider, key, context);
        match companion {
            Companion::Attachment(Attachment::Access(access)) => with(self.access.as_ref(), access, place),
            Companion::Attachment(Attachment::Function(function)) => with(self.function.as_ref(), function, place),
            Companion::Attachment(Attachment::CachePolicy(policy)) => with(self.cache_policy.as_ref(), policy, place),
            Companion::Attachment(Attachment::HeadersPolicy(policy)) => {
                with(self.headers_policy.as_ref(), policy.as_ref(), place)
            }
            Companion::Attachment(Attachment::VpcOrigin(origin)) => {
                with(self.vpc_origin.as_ref(), origin.as_ref(), place)
            }
            Companion::Permission(permission) => with(self.permission.as_ref(), permission, place),
            Companion::Bucket(bucket) => with(self.bucket.as_ref(), bucket, place),
            Companion::Certificate(certificate) => with(self.certificate.as_ref(), certificate, place),
            Companion::Record(record) if record.zone == Record::EXTERNAL => with(Ok(&ENDPOINT), record, place),
            Companion::Record(record) => with(self.record.as_ref(), record, place),
            Companion::Lookup(lookup) => {
                let writer = Writer {
                    provider,
                    key,
                    context,
                    kind: &self.record.as_ref().ok()?.object,
                };
                Some(vec![(self.lookup.as_ref()?.encode)(lookup, &writer)])
            }
            Companion::Outputs(outputs) => with(Ok(&OUTPUTS), outputs, place),
        }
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
    pub provider: &'a dyn Provider,
    pub key: &'a str,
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
