//! `diff`: lets the old site settle, makes the edit, lets it settle again, and compares.

use std::collections::BTreeMap;

use serde_json::Value;

use super::conditions::{DEPLOYED, STABLE};
use super::{Answer, Desired, Pipeline, documents};
use crate::api;
use crate::cloudfront::{Config, reaches_the_edge, shown};
use crate::document::{self, Masked, Object, object};
use crate::plan::DISTRIBUTION;
use crate::provider::{self, dialect};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Deleted,
    /// It leaves the cluster and stays in AWS.
    Released,
    Created,
    Changed,
}

pub struct ResourceDiff {
    pub key: String,
    pub kind: String,
    pub fate: Fate,
    pub changes: Vec<Masked>,
}

#[derive(Default)]
pub struct SiteDiff {
    pub redeploys: bool,
    pub resources: Vec<ResourceDiff>,
    /// Why the edit is refused, in which case nothing changes.
    pub refused: Vec<String>,
    /// The parts of the edit that the provider will not apply.
    pub held: Vec<String>,
}

type Resources = BTreeMap<String, Value>;

impl SiteDiff {
    pub fn is_empty(&self) -> bool {
        self.resources.is_empty() && self.refused.is_empty() && self.held.is_empty()
    }
}

/// A site, or a Distribution that is written out.
pub fn is_comparable(document: &Value) -> bool {
    documents::is_composite(document)
        || (document["kind"] == "Distribution" && provider::of_distribution(Object::from(document).root()).is_some())
}

fn settle(pipeline: &Pipeline, document: Option<&Value>, observed: &mut BTreeMap<String, Object>) -> Answer {
    match document {
        Some(site) if documents::is_composite(site) => pipeline.settle(site, observed),
        _ => Answer::default(),
    }
}

/// What a site composes, or a Distribution that is written out. What `other` composes alike is left out.
fn resources(document: Option<&Value>, answer: &Answer, other: &Answer) -> Resources {
    if let Some(written) = document.filter(|document| !documents::is_composite(document)) {
        return [(DISTRIBUTION.to_owned(), written.clone())].into();
    }
    let is_alike =
        |one: &Desired| other.resources.iter().any(|other| other.key == one.key && other.object == one.object);
    let differing = answer.resources.iter().filter(|resource| !is_alike(resource));
    differing.map(|resource| (resource.key.clone(), resource.object.root().to_json())).collect()
}

pub fn diff([old_pipeline, new_pipeline]: [&Pipeline; 2], [old, new]: [Option<&Value>; 2]) -> SiteDiff {
    if old == new && old_pipeline == new_pipeline {
        return SiteDiff::default();
    }
    let mut observed = BTreeMap::new();
    let before = settle(old_pipeline, old, &mut observed);
    let seen = observed.get(DISTRIBUTION).map(Object::root);
    let accepted = seen.and_then(|seen| {
        let provider = provider::of_distribution(seen)?;
        provider.read_accepted(&provider.open(seen)).map(Config::sorted)
    });
    let after = settle(new_pipeline, new, &mut observed);
    if !after.found.errors.is_empty() {
        // A site that was refused in the same words before is no news.
        let is_news = before.found.errors != after.found.errors;
        let refused = if is_news { after.found.errors.iter().map(ToString::to_string).collect() } else { Vec::new() };
        return SiteDiff { refused, ..SiteDiff::default() };
    }
    let stable = after
        .conditions
        .iter()
        .filter(|condition| condition.name == STABLE || (condition.name == DEPLOYED && after.is_adoption_blocked));
    let mut site = SiteDiff {
        held: stable.flat_map(|stable| stable.message.lines()).map(str::to_owned).collect(),
        ..SiteDiff::default()
    };
    let (before, after) = (resources(old, &before, &after), resources(new, &after, &before));
    for key in before.keys().chain(after.keys().filter(|key| !before.contains_key(*key))) {
        let (fate, object, changes) = match (before.get(key), after.get(key)) {
            (Some(old), Some(new)) if old != new => {
                (Fate::Changed, new, changes(old, new, accepted.as_ref(), &mut site.redeploys))
            }
            (Some(old), None) => {
                (if provider::outlives_its_object(old) { Fate::Released } else { Fate::Deleted }, old, Vec::new())
            }
            (None, Some(new)) => (Fate::Created, new, Vec::new()),
            _ => continue,
        };
        if fate != Fate::Changed || !changes.is_empty() {
            site.resources.push(ResourceDiff {
                key: key.clone(),
                kind: object["kind"].as_str().unwrap_or_default().to_owned(),
                fate,
                changes,
            });
        }
    }
    site.resources.sort_by_key(|resource| resource.fate);
    site
}

/// A distribution's configuration is compared by what it means, and everything else as it is written.
/// One that was only observed is compared with what is `live`.
fn changes(old: &Value, new: &Value, accepted: Option<&Config>, redeploys: &mut bool) -> Vec<Masked> {
    let [(old_config, old_rest), (new_config, new_rest)] = [old, new].map(split);
    let changes = match (old_config.as_ref().or(accepted), &new_config) {
        (Some(old), Some(new)) => old.changes_to(new),
        _ => Vec::new(),
    };
    let rest = document::diff(&old_rest, &new_rest, dialect::entry_name);
    *redeploys |=
        changes.iter().any(reaches_the_edge) || rest.iter().any(|change| change.fields().next() == Some("other"));
    let changes = changes.iter().map(|change| shown(change, api::is_secret));
    let is_secret = match new["kind"].as_str() {
        Some("Function") if provider::holds_a_password(new) => dialect::is_code,
        _ => dialect::is_secret,
    };
    changes.chain(rest.iter().map(|change| change.masked(is_secret))).collect()
}

fn split(resource: &Value) -> (Option<Config>, Value) {
    let annotations = resource["metadata"]["annotations"].as_object().into_iter().flatten();
    let management = annotations
        .filter(|(name, _)| provider::steers_management(name))
        .map(|(name, value)| (name.clone(), value.clone()));
    let mut rest = object([("annotations", management.collect()), ("data", resource["data"].clone())]);
    let encoded = (resource["kind"] == "Distribution").then(|| Object::from(resource));
    let Some((provider, distribution)) =
        encoded.as_ref().and_then(|encoded| Some((provider::of_distribution(encoded.root())?, encoded.root())))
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
    rest["other"] = provider.dialect().unmodelled(node).into_iter().collect();
    (provider.read(node, &provider.open(distribution)).map(Config::sorted), rest)
}
