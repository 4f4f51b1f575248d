//! The first stage of `mode: Expand`: all that follows from the composite and the input, whatever is observed.

use super::in_namespace::InNamespace;
use super::platform_rules::Rules;
use super::{Call, Caller, Fetched};
use crate::api::input::Input;
use crate::api::{Layers, Platform};
use crate::cloudfront::{Config, Ref};
use crate::document::{Code, Diagnostics, Node, Object, Path, quoted};
use crate::plan::{Management, ProviderConfig};
use crate::provider::{self, Provider};
use crate::site::{self, Owner, Site};

const DEFAULT_NAMESPACE: &str = "crossplane-system";

pub struct Resolved<'a> {
    pub layers: Layers<'a>,
    pub platform: Platform,
    pub provider: &'static Provider,
    pub namespace: String,
    pub owner: Owner,
    pub site: Site,
    pub dns_provider_config: Option<ProviderConfig>,
    pub found: Diagnostics,
    /// With paths within the parameters, which `locate` has yet to spell.
    pub in_parameters: Diagnostics,
}

impl<'a> Resolved<'a> {
    pub fn new(call: &'a Call<'a>, platform: Platform, mut found: Diagnostics) -> Self {
        let layers = call.layers();
        let mut merged = platform.merge(layers, &mut found);
        let (zone, parameters) = (merged.parameters.zone.clone(), std::mem::take(&mut merged.parameters));
        let (metadata, spec) = (call.composite.root().get("metadata"), call.composite.root().get("spec"));
        if !layers.site.exists() {
            for (name, _) in spec
                .entries()
                .filter(|(name, _)| name.to_ascii_lowercase().starts_with("par"))
            {
                let fault = format!("is missing, and spec has {}", quoted(name));
                found.error(Code::Missing, "spec.parameters", fault, "correct its spelling");
            }
        }
        let (provider, namespace) = place(metadata, &platform.input, layers, &mut found);
        let bytes = [call.composite, call.input, call.context]
            .map(Object::bytes)
            .iter()
            .sum();
        let (owner, namespace) = (
            Owner {
                bytes,
                ..owner(metadata, namespace)
            },
            namespace.to_owned(),
        );
        let mut in_parameters = Diagnostics::default();
        let cluster = &InNamespace {
            namespace: &owner.known_as.1,
            fetched: &call.fetched,
        };
        let site = site::resolve(
            parameters,
            &platform.input,
            &owner,
            provider,
            cluster,
            &mut in_parameters,
        );
        if call.fetched.caller == Caller::Offline {
            warn_of_unusable_sources(&site, &mut found);
        }
        let rules = Rules {
            platform: &platform,
            layers,
            owner: &owner,
            provider,
            cluster,
        };
        if found.errors.is_empty() && in_parameters.errors.is_empty() {
            rules.check_gaps(&site, &merged, &mut found);
        }
        rules.check_names(&site, zone.as_deref(), &mut found, &mut in_parameters);
        let dns_provider_config = dns_provider_config(&platform.input, provider, layers, &mut found);
        Self {
            layers,
            platform,
            provider,
            namespace,
            owner,
            site,
            dns_provider_config,
            found,
            in_parameters,
        }
    }
}

fn dns_provider_config(
    input: &Input,
    provider: &Provider,
    layers: Layers,
    found: &mut Diagnostics,
) -> Option<ProviderConfig> {
    let config = site::provider_config(input.dns.as_ref()?.provider_config_ref.as_ref()?);
    let mut refused = Diagnostics::default();
    provider.check_management(Management::UNSET, Some(&config), &mut refused);
    for error in refused.errors {
        found.add(error.moved(|path| layers.in_input(Path::from("dns").join(path.clone()))));
    }
    Some(config)
}

/// `check` and `diff` show no `Deployed`, which says this in a cluster.
fn warn_of_unusable_sources(site: &Site, found: &mut Diagnostics) {
    for what in site
        .resources
        .iter()
        .filter_map(|own| Some(&own.unread.as_ref()?.awaited))
        .chain(&site.awaited)
    {
        let fix = "correct it in --required-resources";
        found.warn(
            Code::Missing,
            "spec.parameters",
            format!("the site would wait for {what}"),
            fix,
        );
    }
}

/// What the site asks of its distribution, without the platform's rules.
pub fn configuration(composite: Node, layers: Layers, platform: Platform, found: &mut Diagnostics) -> Config<Ref> {
    let (parameters, mut in_parameters) = (platform.merge(layers, found).parameters, Diagnostics::default());
    let (provider, namespace) = place(composite.get("metadata"), &platform.input, layers, found);
    let site = site::resolve(
        parameters,
        &platform.input,
        &owner(composite.get("metadata"), namespace),
        provider,
        &InNamespace {
            namespace,
            fetched: &Fetched::default(),
        },
        &mut in_parameters,
    );
    locate(in_parameters, layers, found);
    site.config
}

/// The provider, and the namespace of its objects.
fn place<'a>(
    metadata: Node<'a>,
    input: &'a Input,
    layers: Layers,
    found: &mut Diagnostics,
) -> (&'static Provider, &'a str) {
    let own = metadata.get("namespace").filled();
    let provider = provider::choose(input.provider.as_ref().map(|name| name.0.as_str()), own.is_some());
    if own.is_some() && !provider.capabilities().is_namespaced {
        let fault = "its kinds are cluster-scoped, and Crossplane does not let a namespaced resource compose those";
        found.warn(
            Code::Unsupported,
            layers.in_input("provider"),
            fault,
            "use aws.m.upbound.io or services.k8s.aws, or a cluster-scoped XRD",
        );
    }
    (
        provider,
        own.or(input.namespace.as_deref())
            .filter(|namespace| !namespace.is_empty())
            .unwrap_or(DEFAULT_NAMESPACE),
    )
}

fn owner(metadata: Node, namespace: &str) -> Owner {
    let name = metadata.get("name").text();
    // Only a cluster-scoped composite has a claim. On any other, its author could set these labels.
    let labels = if metadata.get("namespace").filled().is_none() {
        metadata.get("labels")
    } else {
        Node::absent()
    };
    let claim = |label| labels.get(label).filled();
    let fallback = || {
        format!("{}/{name}", metadata.get("namespace").text())
            .trim_start_matches('/')
            .to_owned()
    };
    Owner {
        name: name.into(),
        known_as: (
            claim("crossplane.io/claim-name").unwrap_or(name).into(),
            claim("crossplane.io/claim-namespace").unwrap_or(namespace).into(),
        ),
        seed: metadata.get("uid").filled().map_or_else(fallback, str::to_owned),
        bytes: 0,
    }
}

/// Spells each path as its author did. An error that only follows from one in reading is left out.
pub fn locate(in_parameters: Diagnostics, layers: Layers, found: &mut Diagnostics) {
    let unread = found.errors.clone();
    for error in in_parameters.errors {
        let error = error.moved(|path| layers.locate(path));
        if !unread.iter().any(|unread| unread.path.overlaps(&error.path)) {
            found.add(error);
        }
    }
    for warning in in_parameters.warnings {
        let warning = warning.moved(|path| layers.locate(path));
        // A platform's default is meant only for the sites that it fits.
        if warning.code != Code::NoEffect || Layers::is_in_site(&warning.path) {
            found.add(warning);
        }
    }
    found.uncounted += in_parameters.uncounted;
}
