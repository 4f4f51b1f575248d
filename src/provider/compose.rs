//! What every provider does alike, between the plan's words and Kubernetes objects.

use serde_json::Value;

use super::managed;
use super::manifest::{
    ADOPTED, GOES_WITH_SITE, ORPHAN, OURS, PART_OF, PROVIDER_CONFIG, REACHED_ROOT, REPLACED_WEB_ACL, annotation,
    is_condition,
};
use super::shape::is_blank;
use super::{Composed, Context, Manifest, Provider};
use crate::cloudfront::Config;
use crate::document::Node;
use crate::plan::{
    Companion, DISTRIBUTION, Distribution, DistributionFacts, Observed, Policies, ProviderConfig, Resource, Step,
};

pub struct Written {
    pub key: String,
    pub object: Value,
    pub ready: bool,
    pub is_detour: bool,
}

pub fn observe<'a>(provider: &dyn Provider, composed: &Composed<'a>) -> Observed<'a> {
    let mut observed = Observed::default();
    for (&key, &object) in composed {
        if key == DISTRIBUTION {
            observed.distribution = Some(observe_distribution(provider, object));
        } else if annotation(object, PART_OF) == Some(key)
            && let Some((health, facts)) = provider.observe_companion(key, object, composed)
        {
            observed.companions.insert(key, Companion { health, orphan: annotation(object, ORPHAN).is_some(), facts });
        }
    }
    observed
}

pub fn observe_distribution<'a>(provider: &dyn Provider, object: Node<'a>) -> DistributionFacts<'a> {
    let (live, adopted) = (provider.live(object), annotation(object, ADOPTED));
    DistributionFacts {
        spec: provider.read(object.at(provider.config_path()), object).map(Config::sorted),
        live: provider.read_live(object).map(Config::sorted),
        adopted,
        replaced_web_acl: annotation(object, REPLACED_WEB_ACL),
        has_reached_root: annotation(object, REACHED_ROOT).is_some(),
        inexpressible: adopted
            .map(|_| provider.dialect().inexpressible(live.or(object.at(provider.config_path()))))
            .unwrap_or_default(),
        ..provider.observe_distribution(object)
    }
}

pub fn write(provider: &dyn Provider, step: &Step, context: &Context) -> Vec<Written> {
    let (mut is_detour, mut adopted) = (false, None);
    let manifests = match &step.resource {
        Some(Resource::Distribution(wanted)) => {
            adopted = wanted.adopted.as_deref();
            vec![distribution(provider, wanted, context.seen(DISTRIBUTION), &mut is_detour)]
        }
        Some(resource) => provider.write_companion(&step.key, resource, context),
        None => {
            let parts = context.composed.iter().filter(|(_, object)| annotation(**object, PART_OF) == Some(&step.key));
            parts.map(|(key, object)| again(provider, key, *object)).collect()
        }
    };
    let finish = |mut manifest: Manifest| {
        manifest.annotate(PART_OF, &step.key);
        let orphan = step.orphan && !manifest.annotations.contains_key(GOES_WITH_SITE);
        if orphan {
            manifest.annotate(ORPHAN, "true");
        }
        if !manifest.is_secret() {
            let (policies, seen) =
                (Policies { delete: step.policies.delete && !orphan, ..step.policies }, context.seen(&manifest.key));
            provider.manage(&mut manifest, policies, adopted, seen, context);
        }
        if let Some(config) = context.provider_config.filter(|_| !manifest.is_secret()) {
            manifest.annotate(PROVIDER_CONFIG, &describe(Some(config)));
        }
        let namespace = (provider.capabilities().is_namespaced || manifest.is_secret()).then_some(context.namespace);
        Written { key: manifest.key.clone(), object: manifest.into_json(namespace), ready: step.ready, is_detour }
    };
    manifests.into_iter().map(finish).collect()
}

fn distribution(provider: &dyn Provider, wanted: &Distribution, seen: Node, is_detour: &mut bool) -> Manifest {
    let Distribution { config, caller_reference, adopted, replaced_web_acl, has_reached_root } = wanted;
    let spec = config.as_ref().map_or_else(
        || provider.echo(seen),
        |config| {
            let spelt = provider.spell(config, caller_reference, seen);
            *is_detour = spelt.is_detour;
            spelt.spec
        },
    );
    let mut manifest =
        Manifest::new(DISTRIBUTION, provider.api_version("cloudfront", "Distribution"), "Distribution", spec);
    for (name, value) in [
        (ADOPTED, adopted),
        (REPLACED_WEB_ACL, replaced_web_acl),
        (REACHED_ROOT, &has_reached_root.then(|| "true".to_owned())),
    ] {
        value.iter().for_each(|value| manifest.annotate(name, value));
    }
    manifest
}

/// The observed object, to be sent again.
pub fn again(provider: &dyn Provider, key: &str, seen: Node) -> Manifest {
    let mut manifest =
        Manifest::new(key, seen.get("apiVersion").text().to_owned(), seen.get("kind").text(), Value::Null);
    if manifest.is_secret() {
        manifest.name = seen.at(&["metadata", "name"]).filled().map(str::to_owned);
        manifest.spec = seen.get("data").to_json();
    } else {
        manifest.spec = provider.echo(seen);
    }
    for (name, value) in seen.at(&["metadata", "annotations"]).entries() {
        if (name.starts_with(OURS) && name != ORPHAN && name != PROVIDER_CONFIG)
            || provider.identifies(name, &manifest.kind)
        {
            manifest.annotate(name, value.text());
        }
    }
    manifest
}

fn describe(config: Option<&ProviderConfig>) -> String {
    match config {
        Some(ProviderConfig { name, kind: Some(kind) }) if kind == "ProviderConfig" => format!("{kind}/{name}"),
        Some(ProviderConfig { name, .. }) => name.clone(),
        None => "default".to_owned(),
    }
}

/// The provider configuration of an observed object, if `wanted` is another and the object may exist in AWS.
///
/// One that we did not set may come from a later step, so it only counts once the site states its own.
pub fn recorded_provider_config(seen: Node, wanted: Option<&ProviderConfig>) -> Option<String> {
    let was_never_made = is_condition(seen, "Synced", "False")
        && !is_condition(seen, "Ready", "True")
        && is_blank(&managed::status(seen).to_json())
        && annotation(seen, "crossplane.io/external-create-succeeded").is_none();
    if was_never_made || !seen.get("spec").exists() {
        return None;
    }
    let reference = seen.at(&["spec", "providerConfigRef"]);
    let in_spec = || {
        let name = reference.get("name").filled().unwrap_or("default").to_owned();
        describe(Some(&ProviderConfig { name, kind: reference.get("kind").filled().map(str::to_owned) }))
    };
    let recorded = annotation(seen, PROVIDER_CONFIG).map(str::to_owned).or_else(|| wanted.map(|_| in_spec()));
    recorded.filter(|recorded| *recorded != describe(wanted))
}

/// Whether this function composed the object.
pub fn is_ours(object: Node) -> bool {
    annotation(object, PART_OF).is_some()
}
