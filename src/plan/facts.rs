//! What is observed. `None` always means "not known now", never "not there".

use std::collections::{BTreeMap, BTreeSet};

use super::kinds::bucket::CorsRule;
use super::kinds::function::SentCode;
use super::kinds::lookup::LookupResult;
use super::kinds::record::RecordType;
use super::{Content, Evidence, Grant, Health, Kind, Offer, Opened};
use crate::cloudfront::Config;
use crate::document::{Diagnostic, Node};

#[derive(Default)]
pub struct Observed<'a> {
    pub distribution: Option<DistributionFacts<'a>>,
    /// The resources that the site composes beside its Distribution, by key.
    pub companions: BTreeMap<&'a str, CompanionFacts<'a>>,
    pub leaving: Vec<Leaving>,
    /// A ConfigMap that is not the site's has the name that the outputs are to get.
    pub is_outputs_name_taken: bool,
    /// The composite's `status.release`.
    pub shown_release: Option<&'a str>,
    /// The composite's `status.signingKeys`.
    pub shown_signing_keys: Vec<ShownKey<'a>>,
    pub missing_kinds: Vec<MissingKind>,
}

pub struct ShownKey<'a> {
    pub secret_name: &'a str,
    pub name: &'a str,
    pub id: &'a str,
}

/// A kind that only watches, and whose provider is not installed.
pub struct MissingKind {
    pub kind: &'static Kind,
    /// The name of its CustomResourceDefinition.
    pub definition: String,
}

/// A resource that is noted for deletion, and whose object has not been seen to be gone.
pub struct Leaving {
    pub key: String,
    /// `None` if a later release has noted a kind that this one does not know.
    pub kind: Option<&'static Kind>,
    /// Only an address record has one.
    pub dns_name: Option<String>,
    pub failure: Option<String>,
}

pub struct DistributionFacts<'a> {
    /// The observed object, in which the provider's code can find what these facts leave out.
    pub object: &'a Opened<'a>,
    /// The configuration in the object's spec.
    pub sent: Option<Config>,
    /// What we handed on to the rest of the pipeline when that spec was sent.
    pub offer: Option<Offer>,
    /// The configuration that CloudFront was last seen to have.
    pub accepted: Option<Config>,
    pub id: Option<&'a str>,
    pub arn: Option<&'a str>,
    pub domain_name: Option<&'a str>,
    pub caller_reference: Option<&'a str>,
    pub health: Health,
    /// Whether the provider may write to the distribution.
    pub is_controlled: bool,
    /// The `distributionID` by which the site adopted the distribution. `None` if the site created it.
    pub adopted: Option<&'a str>,
    /// With `webACLID: External`: the previous web ACL, which something else has replaced with the present one.
    pub replaced_web_acl: Option<&'a str>,
    /// The site's buckets must never be granted `ListBucket`. Only the first release set this flag, on ACK.
    pub has_reached_root: bool,
    /// The token of the last request to reread the distribution that the provider has answered.
    pub reread: Option<&'a str>,
    /// The fields that the provider has been seen to update again and again.
    pub endless_updates: Vec<Diagnostic>,
    /// For an adopted distribution: live settings that no Website can state.
    pub inexpressible: Vec<String>,
}

pub struct CompanionFacts<'a> {
    pub kind: &'static Kind,
    pub health: Health,
    /// The last apply asked for the resource to stay in AWS when its object is deleted.
    pub orphan: bool,
    /// Dropping its object as it is now would delete the resource in AWS.
    pub is_deleted_with_its_object: bool,
    /// Its object has lost our annotations. If the object were deleted now, the resource could be left in AWS, or be
    /// removed there against our wish.
    pub needs_repair: bool,
    pub facts: Facts<'a>,
}

pub enum Facts<'a> {
    /// The facts of every kind that needs nothing but the graph of references.
    Link(LinkFacts<'a>),
    /// `grant` is the bucket policy that was last sent. The bucket's `Evidence` says how far that policy has come.
    Bucket {
        name: &'a str,
        region: &'a str,
        grant: Option<Grant>,
        /// The CORS rules that are known to be in force.
        cors: BTreeSet<CorsRule>,
        /// `None` while a change of versioning is not known to be in force.
        is_versioned: Option<bool>,
        /// Whether the files would go with the bucket. `None` while a change of that is not known to be in force.
        deletes_files: Option<bool>,
    },
    Certificate {
        arn: Option<&'a str>,
        state: CertificateState<'a>,
        validations: Vec<Validation<'a>>,
    },
    /// `replaced` describes a record that had the name before.
    Record {
        name: String,
        record_type: RecordType,
        replaced: Option<&'a str>,
        /// How far the record's removal has come. `None` unless external-dns has been asked to remove it.
        withdrawal: Option<Evidence>,
    },
    Lookup(LookupResult),
    Outputs,
}

/// What it takes to refer to a resource, and to know what that resource refers to.
#[derive(Default)]
pub struct LinkFacts<'a> {
    /// The resource's name in AWS.
    pub name: &'a str,
    /// The id or the ARN by which others refer to it.
    pub id: Option<&'a str>,
    /// The `Content::version` that is in force.
    pub version: Option<&'a str>,
    /// That version has yet to reach some edges, which still have the version before it.
    pub is_arriving: bool,
    /// The ids that its spec names, of other companions or of what it watches.
    pub references: Vec<&'a str>,
    /// Its spec keeps out everyone whom it does not list.
    pub has_allow_list: bool,
    /// Only a function has code.
    pub sent_code: Option<SentCode<'a>>,
}

impl<'a> LinkFacts<'a> {
    /// The facts of a resource that has no versions and refers to nothing.
    pub fn new(name: Node<'a>, id: Node<'a>) -> Self {
        Self {
            name: name.text(),
            id: id.filled(),
            ..Self::default()
        }
    }

    /// Whether sending `wanted` would let in everyone whom an allow list has kept out.
    pub fn is_opened_by(&self, wanted: &dyn Content) -> bool {
        self.has_allow_list && !wanted.has_allow_list() && self.version != wanted.version().as_deref()
    }
}

impl<'a> Facts<'a> {
    /// The id by which other resources refer to it, if that is known.
    pub fn id(&self) -> Option<&'a str> {
        match self {
            Self::Link(facts) => facts.id,
            Self::Certificate { arn, .. } => *arn,
            Self::Bucket { .. } | Self::Record { .. } | Self::Lookup(_) | Self::Outputs => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum CertificateState<'a> {
    Pending,
    Issued,
    /// With ACM's status, such as `EXPIRED`.
    Unusable(&'a str),
}

impl<'a> CertificateState<'a> {
    pub fn parse(status: &'a str) -> Self {
        match status {
            "ISSUED" => Self::Issued,
            "" | "PENDING_VALIDATION" => Self::Pending,
            other => Self::Unusable(other),
        }
    }
}

/// The DNS record by which ACM checks that a name is the requester's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Validation<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

impl Observed<'_> {
    pub fn facts(&self, key: &str) -> Option<&Facts<'_>> {
        self.companions.get(key).map(|companion| &companion.facts)
    }

    /// Whether the companion with this key is observed, and its health passes `test`.
    pub fn has(&self, key: &str, test: impl FnOnce(&Health) -> bool) -> bool {
        self.companions
            .get(key)
            .is_some_and(|companion| test(&companion.health))
    }

    pub fn is_leaving(&self, key: &str) -> bool {
        self.leaving.iter().any(|leaving| leaving.key == key)
    }

    /// The leaving resources whose deletion Crossplane has asked for.
    pub fn dropped(&self) -> impl Iterator<Item = &Leaving> {
        self.leaving.iter().filter(|leaving| self.facts(&leaving.key).is_none())
    }
}

impl DistributionFacts<'_> {
    /// What an edit starts from: what was sent, or for a distribution that is only observed, what was accepted.
    pub fn current(&self) -> Option<&Config> {
        if self.is_controlled {
            self.sent.as_ref().or(self.accepted.as_ref())
        } else {
            self.accepted.as_ref().or(self.sent.as_ref())
        }
    }

    /// The configuration that the edge has. `None` while another may be on its way there.
    pub fn deployed(&self) -> Option<&Config> {
        if self.health.is_deployed() {
            self.accepted.as_ref()
        } else {
            None
        }
    }
}

impl<'a> DistributionFacts<'a> {
    /// The facts of a Distribution of which nothing has been read yet.
    pub fn of(object: &'a Opened<'a>) -> Self {
        Self {
            object,
            sent: None,
            offer: None,
            accepted: None,
            id: None,
            arn: None,
            domain_name: None,
            caller_reference: None,
            health: Health::default(),
            is_controlled: false,
            adopted: None,
            replaced_web_acl: None,
            has_reached_root: false,
            reread: None,
            endless_updates: Vec::new(),
            inexpressible: Vec::new(),
        }
    }
}

impl<'a> Validation<'a> {
    /// `None` until ACM shows both the name and the value. Their trailing dots are dropped.
    pub fn new(name: Node<'a>, value: Node<'a>) -> Option<Self> {
        Some(Self {
            name: name.filled()?.trim_end_matches('.'),
            value: value.filled()?.trim_end_matches('.'),
        })
    }
}
