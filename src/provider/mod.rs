//! The providers. Each has one form of a resource that it neither rewrites nor finds different.
//!
//! A provider spells what `rollout` decides and reads back what is observed. When a resource may
//! appear or go is not its business.

mod ack;
mod compose;
mod holding;
mod managed;
mod manifest;
mod ownership;
mod placeholders;
mod provider_aws;
mod quirk;
pub mod shape;
mod upjet;

use std::collections::BTreeMap;

use serde_json::Value;

pub use compose::{is_ours, observe, recorded_provider_config, write};
pub use manifest::Manifest;
pub use ownership::foreign_writes;
pub use placeholders::{only_observes, settle};
pub use quirk::Quirk;

use crate::cloudfront::Config;
use crate::document::Node;
use crate::plan::{Capabilities, DistributionFacts, Facts, Health, Policies, ProviderConfig, Resource};
use placeholders::Placeholders;
use shape::Dialect;

/// The observed composed resources by key.
pub type Composed<'a> = BTreeMap<&'a str, Node<'a>>;

pub struct Context<'a> {
    pub composed: &'a Composed<'a>,
    /// For objects that need one.
    pub namespace: &'a str,
    pub provider_config: Option<&'a ProviderConfig>,
}

/// A Distribution's `spec`.
pub struct Spelt {
    pub spec: Value,
    /// It is a step on the way to the fixed point, so the provider is expected to write to it.
    pub is_detour: bool,
}

pub trait Provider: Sync {
    fn capabilities(&self) -> &'static Capabilities;
    fn dialect(&self) -> &'static Dialect;
    /// The `apiVersion` of a kind in one of AWS's services.
    fn api_version(&self, service: &str, kind: &str) -> String;
    /// Where a Distribution holds its configuration.
    fn config_path(&self) -> &'static [&'static str];
    /// The live configuration in the spec's spelling, if the object shows it.
    fn live<'a>(&self, distribution: Node<'a>) -> Node<'a>;

    /// Reads the configuration at `config`, which is part of `distribution`.
    fn read(&self, config: Node, _distribution: Node) -> Option<Config> {
        self.dialect().read(config)
    }

    /// The fixed point of `config`, or the next step towards it from `seen`.
    fn spell(&self, config: &Config, caller_reference: &str, seen: Node) -> Spelt;
    /// The facts that only this provider can tell; the rest are left empty.
    fn observe_distribution<'a>(&self, object: Node<'a>) -> DistributionFacts<'a>;
    fn observe_companion<'a>(
        &self,
        key: &str,
        object: Node<'a>,
        composed: &Composed<'a>,
    ) -> Option<(Health, Facts<'a>)>;
    fn write_companion(&self, key: &str, resource: &Resource, context: &Context) -> Vec<Manifest>;
    /// The status that the provider gives `object` once AWS has made it, with `ids` for what AWS assigns.
    fn settled_status(&self, object: &Value, ids: &Placeholders) -> Value;
    /// The part of an observed spec to send again.
    fn echo(&self, seen: Node) -> Value;
    /// Whether an annotation that `write_companion` sets says what a resource of this kind is.
    fn identifies(&self, annotation: &str, kind: &str) -> bool;
    /// Adds what says how far the provider may go, and for an adopted distribution, which it is.
    fn manage(&self, manifest: &mut Manifest, policies: Policies, adopted: Option<&str>, seen: Node, context: &Context);
}

pub static ALL: [&dyn Provider; 4] = [&provider_aws::ProviderAws, &upjet::CLUSTER, &upjet::NAMESPACED, &ack::Ack];

pub fn choose(name: Option<&str>, is_namespaced: bool) -> &'static dyn Provider {
    let named = ALL.into_iter().find(|provider| Some(provider.capabilities().name) == name);
    named.unwrap_or(if is_namespaced { &upjet::NAMESPACED } else { &provider_aws::ProviderAws })
}

/// The provider of an object, if it is a CloudFront Distribution.
pub fn of_distribution(object: Node) -> Option<&'static dyn Provider> {
    let (group, _) = object.get("apiVersion").text().split_once('/')?;
    let name = group.strip_prefix("cloudfront.").filter(|_| object.get("kind").text() == "Distribution")?;
    ALL.into_iter().find(|provider| provider.capabilities().name == name)
}

impl<'a> Context<'a> {
    fn seen(&self, key: &str) -> Node<'a> {
        self.composed.get(key).copied().unwrap_or_else(Node::absent)
    }
}
