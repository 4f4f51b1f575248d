//! `diff`: lets the old site settle, makes the edit, lets it settle again, and compares.

mod fields;
mod resources;

use std::collections::BTreeMap;

use serde_json::Value;

pub use resources::{Fate, ResourceDiff};

use self::resources::Resources;
use super::served::live_configuration;
use super::{Answer, Desired, Pipeline, check, documents};
use crate::api;
use crate::document::{Code, Diagnostic, Object, Severity, remove_along};
use crate::plan::DISTRIBUTION;
use crate::provider;
use crate::trace::{self, Loss, Served};

#[derive(Default)]
pub struct SiteDiff {
    pub redeploys: bool,
    pub resources: Vec<ResourceDiff>,
    /// The guards that the new documents no longer state for some URL.
    pub unguarded: Vec<Loss>,
    /// Why the edit is refused, in which case a site changes nothing.
    pub refused: Vec<String>,
    /// The parts of the edit that will not be applied.
    pub held: Vec<String>,
    /// What makes the comparison less than certain.
    pub caveats: Vec<String>,
    /// The API server refuses the new Website, or drops a field of it, as some of the caveats say.
    pub breaks_its_schema: bool,
}

impl SiteDiff {
    pub fn is_empty(&self) -> bool {
        self.resources.is_empty() && self.unguarded.is_empty() && self.refused.is_empty() && self.held.is_empty()
    }
}

/// A site, or a Distribution that is written out.
pub fn is_comparable(document: &Value) -> bool {
    documents::is_composite(document)
        || (document["kind"] == "Distribution" && provider::of_distribution(Object::from(document).root()).is_some())
}

pub fn diff(pipelines: [&Pipeline; 2], [old, new]: [Option<&Value>; 2]) -> SiteDiff {
    match new.or(old) {
        Some(site) if documents::is_composite(site) => of_sites(pipelines, old, new),
        _ if old == new => SiteDiff::default(),
        _ => of_distributions(pipelines[1], old, new),
    }
}

fn lines<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<String> {
    diagnostics.into_iter().map(ToString::to_string).collect()
}

fn of_sites([old_pipeline, new_pipeline]: [&Pipeline; 2], old: Option<&Value>, new: Option<&Value>) -> SiteDiff {
    let departures = new
        .filter(|_| old != new)
        .map(api::departures_from_xrd)
        .unwrap_or_default();
    let breaks_its_schema = departures
        .iter()
        .any(|departure| departure.severity == Severity::Refused);
    let mut site = SiteDiff {
        caveats: lines(&departures),
        breaks_its_schema,
        ..SiteDiff::default()
    };
    let is_unedited = old == new && old_pipeline == new_pipeline;
    let (old, new) = (
        old.map(|old| old_pipeline.as_applied(old)),
        new.map(|new| new_pipeline.as_applied(new)),
    );
    if is_unedited {
        if let Some(unedited) = new.filter(|unedited| !new_pipeline.describe(unedited).is_valid) {
            let errors = new_pipeline.run(&unedited, &BTreeMap::new()).found.errors;
            site.caveats.extend(
                errors
                    .first()
                    .map(|error| format!("is not edited, and is refused: {error}")),
            );
        }
        return site;
    }
    let mut observed = BTreeMap::new();
    let (before, was) = old
        .as_ref()
        .map(|old| old_pipeline.bring_up(old, &mut observed))
        .unwrap_or_default();
    let live = live_configuration(&observed);
    let before_the_edit = observed.clone();
    let (after, mut is) = new
        .as_ref()
        .map(|new| new_pipeline.settle_and_describe(new, &mut observed))
        .unwrap_or_default();
    if let (Some(old), Some(new), true) = (&old, &new, breaks_its_schema) {
        is = new_pipeline.describe(&pruned(new, old, &departures));
    }
    if let (Some(old), Some(new), true) = (was.served, is.served, is.is_valid) {
        site.unguarded = trace::losses(&old, &new);
    }
    if !after.found.errors.is_empty() {
        return SiteDiff {
            refused: lines(&after.found.errors),
            ..site
        };
    }
    if let Some(error) = before.found.errors.first() {
        site.caveats
            .push(format!("was refused before, so what is live is not known: {error}"));
    }
    site.caveats.extend(lines(
        after
            .found
            .warnings
            .iter()
            .filter(|warning| is_an_unlisted_zone(warning)),
    ));
    site.held = after.troubles().map(|(_, line)| line.to_owned()).collect();
    let mut old_resources = differing(&before, &after);
    if let Some(new) = &new {
        show_as_dropped(&mut old_resources, &after, || new_pipeline.run(new, &before_the_edit));
    }
    (site.resources, site.redeploys) = resources::compare(old_resources, differing(&after, &before), live.as_ref());
    site
}

/// What an edit drops is first sent again under the new policies, and those decide whether it is deleted.
fn show_as_dropped(old_resources: &mut Resources, after: &Answer, first_call: impl FnOnce() -> Answer) {
    let is_dropped = |key: &String| after.resources.iter().all(|resource| resource.key != *key);
    if !old_resources.keys().any(is_dropped) {
        return;
    }
    for resent in first_call()
        .resources
        .into_iter()
        .filter(|resource| is_dropped(&resource.key))
    {
        if let Some(old) = old_resources.get_mut(&resent.key) {
            *old = resent.object.root().to_json();
        }
    }
}

/// Mostly the platform's settings were not given, and then the comparison has no records in it.
fn is_an_unlisted_zone(warning: &Diagnostic) -> bool {
    warning.code == Code::Undefined && warning.path.ends_with(&"zone".into())
}

/// A guard whose name the edit misspells never reaches the function.
fn pruned(new: &Value, old: &Value, departures: &[Diagnostic]) -> Value {
    let (mut pruned, known) = (new.clone(), api::departures_from_xrd(old));
    for dropped in departures
        .iter()
        .filter(|one| one.code == Code::UnknownField && !known.contains(one))
    {
        remove_along(&mut pruned, dropped.path.segments());
    }
    pruned
}

/// What `other` composes alike is left out.
fn differing(answer: &Answer, other: &Answer) -> Resources {
    let is_alike = |one: &Desired| {
        other
            .resources
            .iter()
            .any(|other| other.key == one.key && other.object == one.object)
    };
    let differing = answer.resources.iter().filter(|resource| !is_alike(resource));
    differing
        .map(|resource| (resource.key.clone(), resource.object.root().to_json()))
        .collect()
}

/// An unknown field is refused or dropped, so the changes are shown beside the refusal.
fn of_distributions(pipeline: &Pipeline, old: Option<&Value>, new: Option<&Value>) -> SiteDiff {
    let findings = new.and_then(|new| check(pipeline, new)).unwrap_or_default().findings;
    let refused = lines(findings.iter().filter(|finding| finding.severity == Severity::Refused));
    let [before, after] = [old, new].map(|side| {
        side.map(|object| (DISTRIBUTION.to_owned(), object.clone()))
            .into_iter()
            .collect()
    });
    let (resources, redeploys) = resources::compare(before, after, None);
    let unguarded = old
        .and_then(served)
        .zip(new.and_then(served))
        .map(|(old, new)| trace::losses(&old, &new));
    SiteDiff {
        redeploys,
        resources,
        unguarded: unguarded.unwrap_or_default(),
        refused,
        ..SiteDiff::default()
    }
}

/// By its spec, whatever its status shows.
fn served(distribution: &Value) -> Option<Served> {
    let object = Object::from(&provider::rewrite::with_named_references(distribution));
    let provider = provider::of_distribution(object.root())?;
    let opened = provider.open(object.root());
    provider
        .read(provider.sent(&opened), &opened)
        .map(|config| Served::from(&config))
}
