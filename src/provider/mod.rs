//! The providers. Each has one form of a resource that it neither rewrites nor finds different.
//!
//! A provider encodes what `rollout` decides and reads back what is observed. When a resource may
//! appear or go is not its business.

mod ack;
mod as_sent;
mod companions;
mod compose;
pub mod dialect;
mod failures;
#[cfg(test)]
mod field_walk;
mod findings;
mod holding;
mod jobs;
mod leaving;
mod managed;
mod manifest;
mod offer;
mod ownership;
mod placeholders;
mod provider_aws;
pub mod provider_config;
mod reader;
mod recovery;
mod refusals;
pub mod rewrite;
mod tracking;
mod unmanaged;
mod upjet;

use std::collections::BTreeMap;

use serde_json::Value;

pub use compose::{Outgoing, is_ours, observe, observe_distribution, part_of, write};
pub use findings::{field_path, missing_requirement, misspelt, mistyped, mistyped_in};

pub use jobs::Provider;
pub use leaving::{Lookup, leaving_records, watched};
pub use manifest::Manifest;
pub use ownership::foreign_writes;
pub use placeholders::{adopted, settle};
pub use recovery::Claims;
pub use refusals::refusals;

use crate::cloudfront::names::is_resource_id;
use crate::document::{Node, Object, Path};
use crate::plan::kinds::distribution;
use crate::plan::{DistributionFacts, Kind, Management, Opened, ProviderConfig};
use placeholders::Placeholders;

/// The observed composed resources by key.
#[derive(Default)]
pub struct Composed<'a>(BTreeMap<&'a str, Opened<'a>>);

impl<'a> Composed<'a> {
    pub fn open(provider: &Provider, objects: &'a BTreeMap<&'a str, Object>) -> Self {
        Self(
            objects
                .iter()
                .map(|(key, object)| (*key, provider.open(object.root())))
                .collect(),
        )
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &Opened<'a>)> {
        self.0.iter().map(|(key, object)| (*key, object))
    }

    pub fn is_terminating(&self, key: &str) -> bool {
        self.seen(key).is_terminating
    }

    fn seen(&self, key: &str) -> &Opened<'a> {
        self.0.get(key).unwrap_or(Opened::absent())
    }
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub composed: &'a Composed<'a>,
    pub distribution: Option<&'a DistributionFacts<'a>>,
    /// The site's.
    pub management: Management,
    /// For objects that need one.
    pub namespace: &'a str,
    pub provider_config: Option<&'a ProviderConfig>,
    /// That of records, where it is another.
    pub dns_provider_config: Option<&'a ProviderConfig>,
    pub environment_config: Option<&'a str>,
}

pub static ALL: [&Provider; 4] = [
    &provider_aws::ProviderAws,
    &upjet::CLUSTER,
    &upjet::NAMESPACED,
    &ack::Ack,
];

pub fn choose(name: Option<&str>, is_namespaced: bool) -> &'static Provider {
    let named = ALL
        .into_iter()
        .find(|provider| Some(provider.capabilities().name) == name);
    named.unwrap_or(if is_namespaced {
        &upjet::NAMESPACED
    } else {
        &provider_aws::ProviderAws
    })
}

fn of_api_version(api_version: &str) -> Option<&'static Provider> {
    let (_service, name) = api_version.split_once('/')?.0.split_once('.')?;
    ALL.into_iter().find(|provider| provider.capabilities().name == name)
}

/// The provider of an object, if it is a CloudFront Distribution.
pub fn of_distribution(object: Node) -> Option<&'static Provider> {
    let api_version = object.get("apiVersion").text();
    let is_distribution = api_version.starts_with("cloudfront.") && object.get("kind").text() == "Distribution";
    if is_distribution {
        of_api_version(api_version)
    } else {
        None
    }
}

/// The kind of resource that an object stands for, or is a part of.
pub fn kind_of(api_version: &str, object_kind: &str) -> Option<&'static Kind> {
    let companions = of_api_version(api_version)?.companions();
    if object_kind == "Distribution" {
        return Some(&distribution::KIND);
    }
    companions
        .kind_of(object_kind)
        .or_else(|| companions.kind_with_part(object_kind))
}

/// Whether the path may lead to or into a Distribution's configuration, on any provider.
pub fn touches_a_configuration(path: &Path) -> bool {
    ALL.iter()
        .any(|provider| path.overlaps(&Path::of_fields(provider.config_path())))
}

/// Whether the provider has looked at the live distribution. A pass that fills the spec may leave no status.
pub fn has_been_read(provider: &Provider, seen: &Opened) -> bool {
    provider.dialect().read(provider.accepted(seen)).is_some() || seen.is_condition("Synced", "True")
}

/// The id of the distribution that a manifest stands for, if it tells.
pub fn distribution_id<'a>(provider: &Provider, object: &'a Opened<'a>) -> Option<&'a str> {
    let external_name = object
        .annotation(managed::EXTERNAL_NAME)
        .filter(|name| is_resource_id(name));
    provider.observe_distribution(object).id.or(external_name)
}

pub fn outlives_its_object(object: &Value) -> bool {
    let object = Object::from(object);
    let provider = of_api_version(object.root().get("apiVersion").text());
    provider.is_some_and(|provider| !provider.deletes(&provider.open(object.root())))
}

pub fn was_composed_with_an_environment_config(object: Node) -> bool {
    object
        .at(&["metadata", "annotations", manifest::ENVIRONMENT_CONFIG])
        .exists()
}

/// Whether an AWS provider manages the object.
pub fn is_managed(object: &Opened) -> bool {
    !unmanaged::has(object.api_version)
}

/// The key of the resource that the object is, or is a part of.
pub fn whole_of(object: &Value) -> Option<&str> {
    object["metadata"]["annotations"][manifest::PART_OF].as_str()
}

pub fn holds_a_password(function: &Value) -> bool {
    function["metadata"]["annotations"]
        .get(manifest::HOLDS_PASSWORD)
        .is_some()
}

/// Whether an annotation says how far a provider may go.
pub fn steers_management(annotation: &str) -> bool {
    ack::MANAGEMENT.contains(&annotation)
}
