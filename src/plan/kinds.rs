//! The kinds of resource that a site composes beside its distribution, in no provider's spelling.
//!
//! No match on these has a catch-all arm, here or anywhere. A new kind does not compile until it is handled.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::{Grant, RecordLookup, SentCode};
use crate::cloudfront::names::is_resource_id;
use crate::cloudfront::{CachePolicy, HeadersPolicy, Set, Slot, Tags, Text};
use crate::document::digest;

/// Of a function that is all generated.
pub const ROUTING_PREFIX: &str = "routing-";
/// Of a generated function that runs the site's own code too.
pub const CHAINED_PREFIX: &str = "chained-";
pub const CACHE_POLICY_PREFIX: &str = "cache-policy-";
pub const HEADERS_POLICY_PREFIX: &str = "headers-policy-";
pub const VPC_ORIGIN_PREFIX: &str = "vpc-origin-";
pub const PERMISSION_PREFIX: &str = "permission-";
pub const OUTPUTS_PREFIX: &str = "outputs-";
pub const BUCKET_ACCESS: &str = "origin-access";
pub const LAMBDA_ACCESS: &str = "lambda-access";

/// In the order in which they are composed, and in which their failures are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Access,
    Bucket,
    Function,
    CachePolicy,
    HeadersPolicy,
    Permission,
    VpcOrigin,
    Certificate,
    Record,
    Outputs,
}

pub enum Companion {
    Attachment(Attachment),
    Bucket(Bucket),
    Permission(Permission),
    Certificate(CertificateRequest),
    Record(Record),
    Lookup(RecordLookup),
    Outputs(Outputs),
}

/// What the distribution refers to by an id that AWS assigns. All of them lead the life in `rollout::attachment`.
#[derive(Clone, PartialEq)]
pub enum Attachment {
    Access(Access),
    Function(Function),
    CachePolicy(Policy<CachePolicy>),
    HeadersPolicy(Box<Policy<HeadersPolicy>>),
    VpcOrigin(Box<VpcOrigin>),
}

/// An origin access control, or an identity where the provider needs one.
#[derive(Clone, PartialEq)]
pub struct Access {
    pub name: String,
    /// `s3` or `lambda`.
    pub origin_type: &'static str,
}

#[derive(Clone, PartialEq)]
pub struct VpcOrigin {
    pub name: String,
    /// Of the load balancer.
    pub arn: Text,
    pub protocol_policy: Text,
    pub http_port: i64,
    pub https_port: i64,
    pub ssl_protocols: Set,
    pub tags: Tags,
}

/// Lets the distribution do one thing to a Lambda function.
pub struct Permission {
    pub statement_id: String,
    pub function: LambdaFunction,
    pub action: &'static str,
    pub distribution_arn: String,
}

#[derive(Clone, PartialEq)]
pub struct LambdaFunction {
    pub region: Text,
    /// Or its ARN.
    pub name: Text,
    /// Empty is none.
    pub alias: Text,
}

#[derive(Clone, PartialEq)]
pub struct Function {
    pub name: String,
    pub runtime: String,
    pub code: String,
    /// The ARN of its key value store, or nothing.
    pub store: String,
    /// Only for code that holds a password, where it stands for the code in `version`. `rollout` chooses it.
    pub edition: Option<Text>,
}

#[derive(Clone, PartialEq)]
pub struct Policy<T> {
    pub name: String,
    pub content: T,
}

pub struct Bucket {
    pub name: String,
    pub region: String,
    /// `None` is not known now, and leaves the one that was sent in place.
    pub grant: Option<Grant>,
    pub cors: BTreeSet<CorsRule>,
    /// `None` suspends it only if the site had turned it on.
    pub versioning: Option<bool>,
    /// When it is deleted, its files go too.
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
    /// Empty withdraws a record of external-dns.
    pub value: String,
    /// Take over a record that exists already. It counts only when the object is made.
    pub overwrite: bool,
}

/// A ConfigMap, for the job that uploads.
pub struct Outputs {
    pub name: String,
    pub namespace: String,
    pub url: String,
    pub distribution_id: String,
    /// The name and the region.
    pub bucket: Option<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordKind {
    A,
    Aaaa,
    Validation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyMatch {
    No,
    /// Another step of the pipeline may well have chosen the same.
    Possible,
    Certain,
}

impl Kind {
    /// Whether a resource of this kind can stand in the slot. One that stands in none is dropped when unwanted.
    pub fn fits(self, slot: Slot) -> bool {
        match self {
            Self::Access => matches!(slot, Slot::AccessControl | Slot::Identity),
            Self::Bucket => slot == Slot::OriginHost,
            Self::Function => matches!(slot, Slot::Function { .. }),
            Self::CachePolicy => slot == Slot::CachePolicy,
            Self::HeadersPolicy => slot == Slot::ResponseHeadersPolicy,
            Self::Certificate => slot == Slot::Certificate,
            Self::VpcOrigin => slot == Slot::VpcOrigin,
            Self::Permission | Self::Record | Self::Outputs => false,
        }
    }

    /// Whether the key is one that this function gives to such a resource.
    pub fn has_key(self, key: &str) -> KeyMatch {
        let ends_in_digest = |prefix| {
            let digest = key.strip_prefix(prefix).map(|rest| rest.trim_end_matches("-renewed"));
            digest.is_some_and(|digest| digest.len() == 8 && digest.bytes().all(|byte| byte.is_ascii_hexdigit()))
        };
        let (is_generated, is_chosen) = match self {
            Self::Access => (false, key == BUCKET_ACCESS || key == LAMBDA_ACCESS),
            Self::Bucket => (key.starts_with("named-bucket-"), key.starts_with("bucket-")),
            Self::Function => (
                ends_in_digest(ROUTING_PREFIX) || ends_in_digest(CHAINED_PREFIX),
                key.starts_with("function-"),
            ),
            Self::CachePolicy => (ends_in_digest(CACHE_POLICY_PREFIX), false),
            Self::HeadersPolicy => (ends_in_digest(HEADERS_POLICY_PREFIX), false),
            Self::Permission => (Permission::url_id_in(key).is_some(), false),
            Self::VpcOrigin => (ends_in_digest(VPC_ORIGIN_PREFIX), false),
            Self::Certificate => (ends_in_digest("certificate-"), false),
            Self::Record => (Record::name_in(key).is_some(), false),
            Self::Outputs => (false, key.starts_with(OUTPUTS_PREFIX)),
        };
        match (is_generated, is_chosen) {
            (true, _) => KeyMatch::Certain,
            (false, true) => KeyMatch::Possible,
            (false, false) => KeyMatch::No,
        }
    }

    /// What it has to be before it is of use, as `Deployed` says it.
    pub fn usable_state(self) -> &'static str {
        match self {
            Self::Access | Self::Bucket | Self::CachePolicy | Self::HeadersPolicy => "created",
            Self::Function => "published",
            Self::Permission => "granted",
            Self::VpcOrigin => VpcOrigin::DEPLOYED,
            Self::Certificate => "issued",
            Self::Record | Self::Outputs => "written",
        }
    }
}

impl Companion {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Attachment(attachment) => attachment.kind(),
            Self::Bucket(_) => Kind::Bucket,
            Self::Permission(_) => Kind::Permission,
            Self::Certificate(_) => Kind::Certificate,
            Self::Record(_) | Self::Lookup(_) => Kind::Record,
            Self::Outputs(_) => Kind::Outputs,
        }
    }
}

impl Attachment {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Access(_) => Kind::Access,
            Self::Function(_) => Kind::Function,
            Self::CachePolicy(_) => Kind::CachePolicy,
            Self::HeadersPolicy(_) => Kind::HeadersPolicy,
            Self::VpcOrigin(_) => Kind::VpcOrigin,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Access(Access { name, .. })
            | Self::Function(Function { name, .. })
            | Self::CachePolicy(Policy { name, .. }) => name,
            Self::HeadersPolicy(policy) => &policy.name,
            Self::VpcOrigin(origin) => &origin.name,
        }
    }

    pub fn rename(&mut self, new: &str) {
        match self {
            Self::Access(Access { name, .. })
            | Self::Function(Function { name, .. })
            | Self::CachePolicy(Policy { name, .. }) => new.clone_into(name),
            Self::HeadersPolicy(policy) => new.clone_into(&mut policy.name),
            Self::VpcOrigin(origin) => new.clone_into(&mut origin.name),
        }
    }

    /// The version that must be in force before it is attached, for a kind that has versions.
    pub fn version(&self) -> Option<String> {
        match self {
            Self::Access(_) | Self::CachePolicy(_) | Self::HeadersPolicy(_) => None,
            Self::Function(function) => Some(function.version()),
            Self::VpcOrigin(_) => Some(VpcOrigin::DEPLOYED.to_owned()),
        }
    }
}

impl Function {
    /// Annotations and keys hold it, so it may not change.
    pub fn version(&self) -> String {
        match &self.edition {
            Some(edition) => [digest(&[&self.store], 4).as_str(), edition].concat(),
            None if self.store.is_empty() => digest(&[&self.code], 10),
            None => digest(&[&self.code, &self.store], 10),
        }
    }

    /// Takes the edition that was sent if nothing has changed since, and else the next one.
    ///
    /// A digest of the code would let whoever sees a key or a name try passwords against it.
    pub fn follow(&mut self, sent: Option<SentCode>) {
        let SentCode { version, base64 } = sent.unwrap_or_default();
        self.edition = Some(version.get(4..).unwrap_or_default().into());
        if self.version() != version || BASE64_STANDARD.encode(&self.code) != base64 {
            self.edition = Some(digest(&[version], 6).into());
        }
    }
}

impl Bucket {
    /// S3's word for its versioning, if there is anything to send. It can never be turned off again, only suspended.
    pub fn versioning_status(&self, was_sent_before: bool) -> Option<&'static str> {
        let is_on = self.versioning.or(was_sent_before.then_some(false))?;
        Some(if is_on { Self::VERSIONED } else { "Suspended" })
    }

    pub const VERSIONED: &str = "Enabled";
}

impl VpcOrigin {
    /// Its only version. It has an id for some minutes before it can be attached.
    pub const DEPLOYED: &str = "deployed";
}

impl Permission {
    pub const PRINCIPAL: &str = "cloudfront.amazonaws.com";
    /// Lambda asks for both before it lets a request through a function URL.
    pub const ACTIONS: [&str; 2] = ["lambda:InvokeFunctionUrl", "lambda:InvokeFunction"];

    /// No part of a permission can be edited, so all are in its key. `url_id` is the first label of the URL's host.
    pub fn key(url_id: &str, function: &LambdaFunction, action: &str, distribution_arn: &str) -> String {
        let LambdaFunction { region, name, alias } = function;
        format!(
            "{PERMISSION_PREFIX}{url_id}-{}",
            digest(&[region, name, alias, action, distribution_arn], 8)
        )
    }

    pub fn url_id_in(key: &str) -> Option<&str> {
        let (url_id, digest) = key.strip_prefix(PERMISSION_PREFIX)?.rsplit_once('-')?;
        if digest.len() == 8 && digest.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            Some(url_id)
        } else {
            None
        }
    }
}

impl Record {
    /// Seconds, for validation records. Alias records have none.
    pub const TTL: i64 = 300;
    /// Stands for the zone of a record that external-dns writes. No zone has this id.
    pub const EXTERNAL: &str = "EXTERNAL";

    pub fn is_external(key: &str) -> bool {
        key.rsplit_once('-').is_some_and(|(_, zone)| zone == Self::EXTERNAL)
    }

    /// Providers cannot change a record's name, type or zone, so all three are in its key.
    pub fn key(zone: &str, name: &str, kind: RecordKind) -> String {
        [kind.key_prefix(), name, "-", zone].concat()
    }

    /// Whether the key is of a record or of its lookup. Both are in the account that has the zone.
    pub fn is_in_a_zone(key: &str) -> bool {
        Self::name_in(key).is_some() || RecordLookup::is_key(key)
    }

    /// The name in DNS that a key holds.
    pub fn name_in(key: &str) -> Option<&str> {
        let kinds = [RecordKind::A, RecordKind::Aaaa, RecordKind::Validation];
        let (name, zone) = kinds
            .into_iter()
            .find_map(|kind| key.strip_prefix(kind.key_prefix()))?
            .rsplit_once('-')?;
        is_resource_id(zone).then_some(name)
    }
}

impl RecordKind {
    pub fn key_prefix(self) -> &'static str {
        match self {
            Self::A => "record-a-",
            Self::Aaaa => "record-aaaa-",
            Self::Validation => "record-validation-",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::Aaaa => "AAAA",
            Self::Validation => "CNAME",
        }
    }

    pub fn parse(name: &str) -> Self {
        [Self::A, Self::Aaaa]
            .into_iter()
            .find(|kind| kind.name() == name)
            .unwrap_or(Self::Validation)
    }
}
