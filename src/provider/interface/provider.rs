//! What a provider has to do, with a trait for each job. `Tracking`, `Recovering` and `plan::Limits` are more.

use serde_json::Value;

use super::companions::Companions;
use super::dialect::Dialect;
use super::findings::{OwnFields, Verdict};
use super::recovery::Recovering;
use super::refusals::Envelope;
use super::tracking::Tracking;
use super::{Context, Manifest, Placeholders, managed};
use crate::cloudfront::Config;
use crate::cloudfront::names::is_resource_id;
use crate::document::{Change, Diagnostic, Node, Tree};
use crate::plan::{DistributionFacts, Health, Limits, Management, Opened};

pub type Provider = dyn AllJobs;

pub trait AllJobs: Limits + Objects + Distributions + Tracking + Recovering + Linting + Rewriting + Sync {}

/// What holds for the provider's objects of every kind.
pub trait Objects {
    fn companions(&self) -> &'static Companions;
    /// The `apiVersion` of a kind in one of AWS's services.
    fn api_version(&self, service: &str, kind: &str) -> String;
    fn health(&self, object: &Opened) -> Health;
    /// The part of an observed spec that we sent.
    fn sent_spec(&self, seen: &Opened) -> Value;
    /// Whether an annotation of the provider's says what a companion of this kind is, and so has to be resent.
    fn identifies(&self, annotation: &str, kind: &str) -> bool;
    /// Adds what says how far the provider may go, and for an adopted distribution, which it is.
    fn manage(&self, manifest: &mut Manifest, management: Management, adopted: Option<&str>, context: &Context);
    /// Whether deleting the object deletes what it stands for in AWS.
    fn deletes(&self, object: &Opened) -> bool {
        managed::deletes(object)
    }

    fn open<'a>(&self, object: Node<'a>) -> Opened<'a> {
        Opened::new(object, |opened| self.health(opened))
    }
}

/// A Distribution's `spec`.
pub struct Encoded {
    pub spec: Tree,
    /// It is a step on the way to the fixed point, so the provider is expected to write to it.
    pub is_detour: bool,
    /// It is the observed one, since the edit has to wait.
    pub is_resent: bool,
}

/// Reads and writes its Distribution kind.
pub trait Distributions {
    fn dialect(&self) -> &'static Dialect;
    /// Where a Distribution holds its configuration.
    fn config_path(&self) -> &'static [&'static str];
    /// The accepted configuration in the spec's spelling, if the object shows it.
    fn accepted<'a>(&self, distribution: &Opened<'a>) -> Node<'a>;
    /// The fixed point of `config`, or the next step towards it from `seen`.
    fn encode(&self, config: &Config, caller_reference: &str, seen: &Opened) -> Encoded;
    /// The same where a later step of the pipeline has added to `config`, which no detour must try to remove.
    fn encode_amended(&self, config: &Config, caller_reference: &str, seen: &Opened) -> Encoded {
        self.encode(config, caller_reference, seen)
    }
    /// The facts that only this provider can tell; the rest are left empty.
    fn observe_distribution<'a>(&self, object: &'a Opened<'a>) -> DistributionFacts<'a>;
    /// Does to `object` what the provider would once it is deployed, and returns its status.
    fn fake_status(&self, object: &mut Value, ids: &Placeholders) -> Value;

    fn sent<'a>(&self, distribution: &Opened<'a>) -> Node<'a> {
        distribution.root.at(self.config_path())
    }

    /// Reads the configuration at `config`, which is part of `distribution`.
    fn read(&self, config: Node, _distribution: &Opened) -> Option<Config> {
        self.dialect().read(config)
    }

    /// Reads the accepted configuration, less whatever the object shows that CloudFront does not have.
    fn read_accepted(&self, distribution: &Opened) -> Option<Config> {
        self.read(self.accepted(distribution), distribution)
    }

    /// The same in the spec's spelling, to copy from.
    fn accepted_fields(&self, distribution: &Opened) -> Value {
        self.accepted(distribution).to_json()
    }
}

/// Says what will happen to a Distribution that someone else wrote.
pub trait Linting {
    fn own_fields(&self) -> OwnFields;
    fn envelope(&self, distribution: &Opened) -> Envelope;
    /// What a difference between a Distribution and its stable form leads to.
    fn lint(&self, change: &Change) -> Verdict;
    /// Settings beyond a `Config` that cannot be made quiet.
    fn unreadable(&self, _distribution: &Opened) -> Vec<Diagnostic> {
        Vec::new()
    }
    /// What may keep it updating, depending on an order that only CloudFront knows.
    fn doubts(&self, _config: &Config) -> Vec<Diagnostic> {
        Vec::new()
    }
}

/// What `rewrite` has to know to bring such a Distribution to its fixed point.
pub trait Rewriting {
    /// Whether it names a distribution that exists already.
    fn adopts(&self, distribution: &Opened) -> bool {
        distribution
            .annotation(managed::EXTERNAL_NAME)
            .is_some_and(is_resource_id)
    }
    /// Whether it compares the field at this path within the configuration with what is accepted.
    fn reads_back(&self, _path: &[String]) -> bool {
        true
    }
    /// Gives the lists whose order in CloudFront is unknown the order that they have in `source`.
    fn arrange(&self, _config: &mut Value, _source: Node) {}
    /// An id without what a detour has added to it.
    fn plain_id<'a>(&self, id: &'a str) -> &'a str {
        id
    }
    /// Whether this API version holds single blocks in lists.
    fn wraps_blocks(&self, _distribution: &Opened) -> bool {
        false
    }
    /// The top-level fields that stay as their author has them, stated or not.
    fn left_to_author<'a>(&self, _distribution: &Opened<'a>) -> Vec<&'a str> {
        Vec::new()
    }
    /// Changes what would undo an edit from outside the configuration.
    fn clear_the_way(&self, _distribution: &mut Value, _seen: &Opened) {}
}
