//! Which fields of one resource an edit changes, and whether CloudFront is redeployed for that.

use serde_json::Value;

use crate::api;
use crate::cloudfront::{Config, reaches_the_edge};
use crate::document::{self, IsSecret, Masked, Object, object};
use crate::provider::{self, dialect};

/// A distribution's configuration is compared by what it means, and everything else as it is written.
/// One that was only observed is compared with what is `live`.
pub fn changes(old: &Value, new: &Value, accepted: Option<&Config>, redeploys: &mut bool) -> Vec<Masked> {
    let [(old_config, old_rest), (new_config, new_rest)] = [old, new].map(split);
    let changes = match (old_config.as_ref().or(accepted), &new_config) {
        (Some(old), Some(new)) => old
            .changes_to(new)
            .into_iter()
            .chain(old.respelt_patterns(new))
            .collect(),
        _ => Vec::new(),
    };
    let rest = document::diff(&old_rest, &new_rest, dialect::entry_name);
    *redeploys |=
        changes.iter().any(reaches_the_edge) || rest.iter().any(|change| change.fields().next() == Some("other"));
    let changes = changes.iter().map(|change| change.masked(api::is_secret));
    let is_secret: IsSecret = match new["kind"].as_str() {
        Some("Function") if provider::holds_a_password(new) => dialect::is_code,
        Some("Distribution") => is_secret,
        _ => dialect::is_secret,
    };
    changes
        .chain(rest.iter().map(|change| change.masked(is_secret)))
        .collect()
}

/// What is not understood of a Distribution may be an origin's header, under a wrong name or in a wrong place.
fn is_secret(fields: &[&str]) -> bool {
    let may_be_a_header = |path: &&str| {
        ["origin", "header", "value"]
            .iter()
            .any(|word| path.to_ascii_lowercase().contains(word))
    };
    dialect::is_secret(fields) || fields.last().is_some_and(may_be_a_header)
}

fn split(resource: &Value) -> (Option<Config>, Value) {
    let annotations = resource["metadata"]["annotations"].as_object().into_iter().flatten();
    let management = annotations
        .filter(|(name, _)| provider::steers_management(name))
        .map(|(name, value)| (name.clone(), value.clone()));
    let mut rest = object([
        ("annotations", management.collect()),
        ("data", resource["data"].clone()),
    ]);
    let encoded = (resource["kind"] == "Distribution").then(|| Object::from(resource));
    let Some((provider, distribution)) = encoded
        .as_ref()
        .and_then(|encoded| Some((provider::of_distribution(encoded.root())?, encoded.root())))
    else {
        rest["spec"] = resource["spec"].clone();
        return (None, rest);
    };
    let node = distribution.at(provider.config_path());
    let settings = resource["spec"]
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(name, _)| !provider.config_path().contains(&name.as_str()) && *name != "tags");
    rest["spec"] = settings.map(|(name, value)| (name.clone(), value.clone())).collect();
    // Settings that only a Distribution written by hand can have.
    rest["other"] = provider
        .dialect()
        .unmodelled(node)
        .into_iter()
        .chain(dialect::unusual_certificate(node))
        .collect();
    (
        provider.read(node, &provider.open(distribution)).map(Config::sorted),
        rest,
    )
}
