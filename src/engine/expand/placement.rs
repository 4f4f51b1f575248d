//! Decides a site's provider, its namespace, and its `Owner`: the identity of the composite or its claim.

use crate::api::Layers;
use crate::api::input::Input;
use crate::document::{Code, Diagnostics, Node};
use crate::provider::{self, Provider};
use crate::site::Owner;

const DEFAULT_NAMESPACE: &str = "crossplane-system";

pub struct Placement {
    pub provider: &'static Provider,
    /// The namespace of those composed objects that are namespaced.
    pub namespace: String,
    pub owner: Owner,
}

impl Placement {
    /// `metadata` is the composite's.
    pub fn of(metadata: Node, input: &Input, layers: Layers, diagnostics: &mut Diagnostics) -> Self {
        let composite_namespace = metadata.get("namespace").filled();
        let named_provider = input.provider.as_ref().map(|name| name.0.as_str());
        let provider = provider::choose(named_provider, composite_namespace.is_some());
        if composite_namespace.is_some() && !provider.capabilities().is_namespaced {
            let fault = "its kinds are cluster-scoped, and Crossplane does not let a namespaced resource compose those";
            let fix = "use aws.m.upbound.io or services.k8s.aws, or a cluster-scoped XRD";
            diagnostics.warn(Code::Unsupported, layers.in_input("provider"), fault, fix);
        }
        let namespace = match composite_namespace.or(input.namespace.as_deref()) {
            None | Some("") => DEFAULT_NAMESPACE,
            Some(namespace) => namespace,
        };
        Self {
            provider,
            namespace: namespace.to_owned(),
            owner: owner(metadata, namespace),
        }
    }
}

fn owner(metadata: Node, namespace: &str) -> Owner {
    let name = metadata.get("name").text();
    // Only a cluster-scoped composite has a claim. On a namespaced composite, the user could forge these labels.
    let claim_labels = match metadata.get("namespace").filled() {
        None => metadata.get("labels"),
        Some(_) => Node::absent(),
    };
    let claim_name = claim_labels.get("crossplane.io/claim-name").filled();
    let claim_namespace = claim_labels.get("crossplane.io/claim-namespace").filled();
    Owner {
        name: name.into(),
        user_facing_name: claim_name.unwrap_or(name).into(),
        namespace: claim_namespace.unwrap_or(namespace).into(),
        seed: seed(metadata),
        bytes: 0,
    }
}

/// The seed of generated names: the composite's uid. A composite that was read from a file has no uid, so its namespace
/// and name are used.
fn seed(metadata: Node) -> String {
    if let Some(uid) = metadata.get("uid").filled() {
        return uid.to_owned();
    }
    let full_name = format!("{}/{}", metadata.get("namespace").text(), metadata.get("name").text());
    full_name.trim_start_matches('/').to_owned()
}
