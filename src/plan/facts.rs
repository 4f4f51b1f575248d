//! What is observed. `None` always means "not known now", never "not there".

use std::collections::{BTreeMap, BTreeSet};

use super::kinds::bucket::CorsRule;
use super::kinds::function::SentCode;
use super::kinds::lookup::LookupResult;
use super::kinds::record::RecordType;
use super::{Evidence, Grant, Health, Kind, Offer, Opened};
use crate::cloudfront::Config;
use crate::document::{Diagnostic, Node};

#[derive(Default)]
pub struct Observed<'a> {
    pub distribution: Option<DistributionFacts<'a>>,
    pub companions: BTreeMap<&'a str, CompanionFacts<'a>>,
    pub leaving_records: Vec<LeavingRecord>,
    /// A ConfigMap that is not the site's has the name that the outputs are to get.
    pub is_outputs_name_taken: bool,
}

/// An address record whose deletion was asked for, and whose object has not been seen to be gone.
pub struct LeavingRecord {
    pub key: String,
    /// The name in DNS.
    pub name: String,
    pub failure: Option<String>,
}

pub struct DistributionFacts<'a> {
    /// The observed object, in which its provider can find what these facts leave out.
    pub object: &'a Opened<'a>,
    /// The configuration in its spec.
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
    /// Whether the provider may write to it.
    pub is_controlled: bool,
    /// The id by which the site has adopted it.
    pub adopted: Option<&'a str>,
    /// The web ACL that one which was attached from outside has replaced.
    pub replaced_web_acl: Option<&'a str>,
    /// The first release marked sites on ACK that must never be granted listing.
    pub has_reached_root: bool,
    /// The token of the last request to read it again that the provider has answered.
    pub reread: Option<&'a str>,
    /// What the provider has shown that it will go on updating.
    pub endless_updates: Vec<Diagnostic>,
    /// For an adopted distribution: live settings that no Website can state.
    pub inexpressible: Vec<String>,
}

pub struct CompanionFacts<'a> {
    pub kind: &'static Kind,
    pub health: Health,
    /// It was sent with the wish that it stay in AWS when its object goes.
    pub orphan: bool,
    /// Dropping its object as it is now would delete it in AWS.
    pub is_deleted_with_its_object: bool,
    /// Its object lacks annotations. Deleted now, it could be left in AWS, or be removed there against our wish.
    pub needs_repair: bool,
    pub facts: Facts<'a>,
}

pub enum Facts<'a> {
    /// The facts of every kind that needs nothing but the graph of references.
    Link(LinkFacts<'a>),
    /// `grant` is the one that was sent. The bucket's evidence is about it.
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
        /// How far its removal has come, if external-dns has been asked for that.
        withdrawal: Option<Evidence>,
    },
    Lookup(LookupResult),
    Outputs,
}

/// What it takes to refer to a resource, and to know what that resource refers to.
#[derive(Default)]
pub struct LinkFacts<'a> {
    /// Its name in AWS.
    pub name: &'a str,
    /// The id or the ARN by which others refer to it.
    pub id: Option<&'a str>,
    /// The `Content::version` that is in force.
    pub version: Option<&'a str>,
    /// The ids of the other companions that its spec names.
    pub references: Vec<&'a str>,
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
    /// ACM's word for it, such as `EXPIRED`.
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

    /// Whether the companion is observed, and its health has this quality.
    pub fn has(&self, key: &str, quality: impl FnOnce(&Health) -> bool) -> bool {
        self.companions
            .get(key)
            .is_some_and(|companion| quality(&companion.health))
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

    /// What the edge has, when nothing else is on its way there.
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
    /// ACM gives the name and the value with a trailing dot, and neither at first.
    pub fn new(name: Node<'a>, value: Node<'a>) -> Option<Self> {
        Some(Self {
            name: name.filled()?.trim_end_matches('.'),
            value: value.filled()?.trim_end_matches('.'),
        })
    }
}
