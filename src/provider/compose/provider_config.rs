//! Through which provider configuration, and so in which account, each object is managed.

use std::borrow::Cow;

use super::dialect::is_blank;
use super::manifest::PROVIDER_CONFIG;
use super::{Context, managed};
use crate::plan::kinds::lookup;
use crate::plan::{Opened, ProviderConfig, Step};

/// A record that is only kept stays with the configuration that reaches its zone, so that it can still be deleted.
pub fn for_step<'a>(step: &Step, context: &Context<'a>) -> Option<Cow<'a, ProviderConfig>> {
    if !lookup::is_in_a_zone(&step.key) {
        return context.provider_config.map(Cow::Borrowed);
    }
    let (wanted, seen) = (
        context.dns_provider_config.or(context.provider_config),
        context.composed.seen(&step.key),
    );
    if step.resource.is_none() && (wanted.is_some() || seen.has_annotation(PROVIDER_CONFIG)) {
        return Some(Cow::Owned(in_spec(seen)));
    }
    wanted.map(Cow::Borrowed)
}

fn in_spec(seen: &Opened) -> ProviderConfig {
    let [name, kind] = seen.spec.get("providerConfigRef").pick(["name", "kind"]);
    ProviderConfig {
        name: name.filled().unwrap_or("default").to_owned(),
        kind: kind.filled().map(str::to_owned),
    }
}

pub fn describe(config: Option<&ProviderConfig>) -> String {
    match config {
        Some(ProviderConfig { name, kind: Some(kind) }) if kind == "ProviderConfig" => format!("{kind}/{name}"),
        Some(ProviderConfig { name, .. }) => name.clone(),
        None => "default".to_owned(),
    }
}

/// The provider configuration of an observed object, if `wanted` is another and the object may exist in AWS.
///
/// One that we did not set may come from a later step, so it only counts once the site states its own.
pub fn recorded(seen: &Opened, wanted: Option<&ProviderConfig>) -> Option<String> {
    let was_never_made = seen.is_condition("Synced", "False")
        && !seen.is_condition("Ready", "True")
        && is_blank(&managed::status(seen).to_json())
        && seen.annotation("crossplane.io/external-create-succeeded").is_none();
    if was_never_made || !seen.spec.exists() {
        return None;
    }
    let recorded = seen
        .annotation(PROVIDER_CONFIG)
        .map(str::to_owned)
        .or_else(|| wanted.map(|_| describe(Some(&in_spec(seen)))));
    recorded.filter(|recorded| *recorded != describe(wanted))
}
