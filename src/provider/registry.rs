//! The list of providers, and which of them an object belongs to.

use serde_json::Value;

use super::interface::Provider;
use super::{ack, provider_aws, upjet};
use crate::document::{Node, Object, Path};
use crate::plan::Kind;
use crate::plan::kinds::distribution;

pub static ALL: [&Provider; 4] = [
    &provider_aws::PROVIDER,
    &upjet::CLUSTER,
    &upjet::NAMESPACED,
    &ack::PROVIDER,
];

fn named(name: &str) -> Option<&'static Provider> {
    ALL.into_iter().find(|provider| provider.capabilities.name == name)
}

/// The provider that the input names, or else the default for a composite of this scope.
pub fn choose(name: Option<&str>, is_namespaced: bool) -> &'static Provider {
    match name.and_then(named) {
        Some(provider) => provider,
        None if is_namespaced => &upjet::NAMESPACED,
        None => &provider_aws::PROVIDER,
    }
}

/// The provider of an `apiVersion`, which has the form `SERVICE.PROVIDER/VERSION`.
pub fn of_api_version(api_version: &str) -> Option<&'static Provider> {
    let (group, _version) = api_version.split_once('/')?;
    let (_service, name) = group.split_once('.')?;
    named(name)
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
    let kinds = of_api_version(api_version)?.kinds;
    if object_kind == "Distribution" {
        return Some(&distribution::KIND);
    }
    kinds.kind_of(object_kind).or_else(|| kinds.kind_with_part(object_kind))
}

/// Whether the path may lead to or into a Distribution's configuration, on any provider.
pub fn touches_a_configuration(path: &Path) -> bool {
    ALL.iter()
        .any(|provider| path.overlaps(&Path::of_fields(provider.config_path())))
}

/// Whether the resource stays in AWS when this object is deleted.
pub fn outlives_its_object(object: &Value) -> bool {
    let object = Object::from(object);
    let Some(provider) = of_api_version(object.root().get("apiVersion").text()) else {
        return false;
    };
    !provider.deletes(&provider.open(object.root()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::kinds::{self, lookup};

    #[test]
    fn each_provider_either_composes_or_refuses_each_kind() {
        for provider in ALL {
            for &kind in kinds::ALL {
                if kind == &distribution::KIND || kind == &lookup::KIND {
                    continue;
                }
                let is_composed = provider.kinds.codec_for(kind).is_some();
                let is_refused = provider.kinds.refusal(kind).is_some();
                assert_ne!(is_composed, is_refused, "{}: {}", provider.capabilities.name, kind.name);
            }
        }
    }
}
