//! The providers. Each has one form of a resource that it neither rewrites nor finds different.
//!
//! A provider spells what `rollout` decides and reads back what is observed. When a resource may
//! appear or go is not its business.

mod ack;
mod compose;
pub mod dialect;
mod failures;
mod findings;
mod holding;
mod leaving;
mod managed;
mod manifest;
mod ownership;
mod placeholders;
mod provider_aws;
mod reader;
mod tracking;
mod upjet;

use std::collections::BTreeMap;

use serde_json::Value;

pub use compose::{is_ours, observe, observe_distribution, recorded_provider_config, write};
pub use findings::{entry_named, field_path, missing_requirement, misspelt, mistyped};
pub use leaving::{Lookup, leaving_records, watched};
pub use manifest::{Manifest, resource_version};
pub use ownership::{foreign_writes, is_owned_by_composition};
pub use placeholders::{adopted, settle};

use crate::cloudfront::Config;
use crate::document::{Change, Diagnostic, Node, Path};
use crate::plan::{Capabilities, Companion, DistributionFacts, Facts, Health, Management, ProviderConfig};
use dialect::Dialect;
use findings::{OwnFields, Verdict};
use placeholders::Placeholders;
use tracking::Tracking;

/// The observed composed resources by key.
pub type Composed<'a> = BTreeMap<&'a str, Node<'a>>;

pub struct Context<'a> {
    pub composed: &'a Composed<'a>,
    pub distribution: Option<&'a DistributionFacts<'a>>,
    /// The site's.
    pub management: Management,
    /// For objects that need one.
    pub namespace: &'a str,
    pub provider_config: Option<&'a ProviderConfig>,
}

/// A Distribution's `spec`.
pub struct Encoded {
    pub spec: Value,
    /// It is a step on the way to the fixed point, so the provider is expected to write to it.
    pub is_detour: bool,
}

pub trait Provider: Tracking + Sync {
    fn capabilities(&self) -> &'static Capabilities;
    fn dialect(&self) -> &'static Dialect;
    /// The `apiVersion` of a kind in one of AWS's services.
    fn api_version(&self, service: &str, kind: &str) -> String;
    /// Where a Distribution holds its configuration.
    fn config_path(&self) -> &'static [&'static str];
    /// The live configuration in the spec's spelling, if the object shows it.
    fn accepted<'a>(&self, distribution: Node<'a>) -> Node<'a>;

    /// Reads the configuration at `config`, which is part of `distribution`.
    fn read(&self, config: Node, _distribution: Node) -> Option<Config> {
        self.dialect().read(config)
    }

    /// Reads the live configuration, less whatever the object shows that CloudFront does not have.
    fn read_accepted(&self, distribution: Node) -> Option<Config> {
        self.read(self.accepted(distribution), distribution)
    }

    /// The same in the spec's spelling, to copy from.
    fn accepted_fields(&self, distribution: Node) -> Value {
        self.accepted(distribution).to_json()
    }

    /// The fixed point of `config`, or the next step towards it from `seen`.
    fn encode(&self, config: &Config, caller_reference: &str, seen: Node) -> Encoded;
    /// The facts that only this provider can tell; the rest are left empty.
    fn observe_distribution<'a>(&self, object: Node<'a>) -> DistributionFacts<'a>;
    fn observe_companion<'a>(
        &self,
        key: &str,
        object: Node<'a>,
        composed: &Composed<'a>,
    ) -> Option<(Health, Facts<'a>)>;
    fn write_companion(&self, key: &str, resource: &Companion, context: &Context) -> Vec<Manifest>;
    /// Does to `object` what the provider would once AWS has made it, and returns its status.
    fn fake_status(&self, object: &mut Value, ids: &Placeholders) -> Value;
    /// The part of an observed spec to send again.
    fn sent_spec(&self, seen: Node) -> Value;
    /// Whether an annotation that `write_companion` sets says what a resource of this kind is.
    fn identifies(&self, annotation: &str, kind: &str) -> bool;
    /// Adds what says how far the provider may go, and for an adopted distribution, which it is.
    fn manage(
        &self,
        manifest: &mut Manifest,
        management: Management,
        adopted: Option<&str>,
        seen: Node,
        context: &Context,
    );
    /// Whether deleting the object deletes what it stands for in AWS.
    fn deletes(&self, object: Node) -> bool {
        managed::deletes(object)
    }

    // The rest is for Distributions that someone else wrote.

    fn own_fields(&self) -> OwnFields;
    /// Whether it names a distribution that exists already.
    fn adopts(&self, distribution: Node) -> bool {
        manifest::annotation(distribution, managed::EXTERNAL_NAME).is_some_and(crate::cloudfront::names::is_resource_id)
    }
    /// What a difference between a Distribution and its stable form leads to.
    fn lint(&self, change: &Change) -> Verdict;
    /// Settings beyond a `Config` that cannot be made quiet.
    fn unreadable(&self, _distribution: Node) -> Vec<Diagnostic> {
        Vec::new()
    }
    /// What may keep it updating, depending on an order that only CloudFront knows.
    fn doubts(&self, _config: &Config) -> Vec<Diagnostic> {
        Vec::new()
    }
    /// Whether it compares the field at this path within the configuration with what is live.
    fn reads_back(&self, _path: &[String]) -> bool {
        true
    }
    /// Gives the lists whose live order is unknown the order that they have in `source`.
    fn arrange(&self, _config: &mut Value, _source: Node) {}
    /// An id without what a detour has added to it.
    fn plain_id<'a>(&self, id: &'a str) -> &'a str {
        id
    }
    /// Whether this API version holds single blocks in lists.
    fn wraps_blocks(&self, _distribution: Node) -> bool {
        false
    }
    /// Changes what would undo an edit from outside the configuration.
    fn clear_the_way(&self, _distribution: &mut Value, _seen: Node) {}
}

pub static ALL: [&dyn Provider; 4] = [&provider_aws::ProviderAws, &upjet::CLUSTER, &upjet::NAMESPACED, &ack::Ack];

pub fn choose(name: Option<&str>, is_namespaced: bool) -> &'static dyn Provider {
    let named = ALL.into_iter().find(|provider| Some(provider.capabilities().name) == name);
    named.unwrap_or(if is_namespaced { &upjet::NAMESPACED } else { &provider_aws::ProviderAws })
}

fn of_api_version(api_version: &str) -> Option<&'static dyn Provider> {
    let (_service, name) = api_version.split_once('/')?.0.split_once('.')?;
    ALL.into_iter().find(|provider| provider.capabilities().name == name)
}

/// The provider of an object, if it is a CloudFront Distribution.
pub fn of_distribution(object: Node) -> Option<&'static dyn Provider> {
    let api_version = object.get("apiVersion").text();
    of_api_version(api_version)
        .filter(|_| api_version.starts_with("cloudfront.") && object.get("kind").text() == "Distribution")
}

/// Whether the path may lead into a Distribution's configuration, on any provider.
pub fn is_in_a_configuration(path: &Path) -> bool {
    ALL.iter().any(|provider| path.is_within(&Path::of_fields(provider.config_path())))
}

/// Whether the provider has looked at the live distribution. A pass that fills the spec may leave no status.
pub fn has_been_read(provider: &dyn Provider, seen: Node) -> bool {
    provider.dialect().read(provider.accepted(seen)).is_some() || manifest::is_condition(seen, "Synced", "True")
}

pub fn outlives_its_object(object: &Value) -> bool {
    let object = crate::document::Object::from(object);
    of_api_version(object.root().get("apiVersion").text()).is_some_and(|provider| !provider.deletes(object.root()))
}

/// Whether an annotation says how far a provider may go.
pub fn steers_management(annotation: &str) -> bool {
    ack::MANAGEMENT.contains(&annotation)
}

impl<'a> Context<'a> {
    fn seen(&self, key: &str) -> Node<'a> {
        self.composed.get(key).copied().unwrap_or_else(Node::absent)
    }
}
