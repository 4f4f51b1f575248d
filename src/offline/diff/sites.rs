//! Compares two Websites: lets the old one settle, makes the edit, and lets the site settle again.

use serde_json::Value;

use super::resources::{self, Resources};
use super::site_diff::{Side, SiteDiff};
use crate::api;
use crate::document::{Code, Diagnostic, Severity, remove_along};
use crate::engine::{Answer, Desired};
use crate::offline::pipeline::{ObjectsByKey, Pipeline, StatedSite};
use crate::offline::settle::{Settled, settle, settle_as_live};
use crate::offline::unapplied::unapplied_parts;
use crate::trace::{self, Loss};

pub fn compare(old: Side, new: Side) -> SiteDiff {
    let old_site = old.document.map(|site| old.pipeline.as_applied(site));
    let new_site = new.document.map(|site| new.pipeline.as_applied(site));
    if old == new {
        return new_site.map_or_else(SiteDiff::default, |site| unedited(new.pipeline, &site));
    }

    let departures = match new.document {
        Some(site) if old.document != new.document => api::xrd_violations(site),
        _ => Vec::new(),
    };
    let mut diff = SiteDiff {
        caveats: departures.iter().map(Diagnostic::to_string).collect(),
        breaks_its_schema: departures
            .iter()
            .any(|departure| departure.severity == Severity::Refused),
        ..SiteDiff::default()
    };

    let before = match &old_site {
        Some(site) => settle_as_live(old.pipeline, site),
        None => Settled::default(),
    };
    let mut after = match &new_site {
        Some(site) => settle(new.pipeline, site, before.observed.clone()),
        None => Settled::default(),
    };
    if diff.breaks_its_schema
        && let Some(old_site) = &old_site
        && let Some(new_site) = &new_site
    {
        after.stated = new.pipeline.stated_site(&pruned(new_site, old_site, &departures));
    }
    diff.unguarded = lost_guards(&before.stated, &after.stated);
    if after.answer.is_refused() {
        diff.refused = after.answer.diagnostics.errors;
        return diff;
    }
    diff.caveats.extend(caveats(&before.answer, &after.answer));
    diff.held = unapplied_parts(&after.answer);

    let mut old_resources = differing(&before.answer, &after.answer);
    let new_resources = differing(&after.answer, &before.answer);
    if let Some(site) = &new_site
        && old_resources.keys().any(|key| !new_resources.contains_key(key))
    {
        // What an edit drops is first sent again under the new policies, and those decide whether it is deleted.
        for resent in new.pipeline.run(site, &before.observed).resources {
            if !new_resources.contains_key(&resent.key)
                && let Some(dropped) = old_resources.get_mut(&resent.key)
            {
                *dropped = resent.object.root().to_json();
            }
        }
    }
    let changes = resources::compare(old_resources, new_resources, before.live_configuration().as_ref());
    diff.resources = changes.resources;
    diff.redeploys = changes.redeploys;
    diff
}

/// Nothing changes, but silence about a site that is refused would look like approval.
fn unedited(pipeline: &Pipeline, site: &Value) -> SiteDiff {
    let mut diff = SiteDiff::default();
    if !pipeline.stated_site(site).is_valid
        && let Some(error) = pipeline.run(site, &ObjectsByKey::new()).diagnostics.errors.first()
    {
        diff.caveats.push(format!("is not edited, and is refused: {error}"));
    }
    diff
}

/// The new site without the fields that the edit misspells. The API server drops them, and one may be a guard.
fn pruned(new_site: &Value, old_site: &Value, departures: &[Diagnostic]) -> Value {
    let old_departures = api::xrd_violations(old_site);
    let mut pruned = new_site.clone();
    for departure in departures {
        if departure.code == Code::UnknownField && !old_departures.contains(departure) {
            remove_along(&mut pruned, departure.path.segments());
        }
    }
    pruned
}

fn lost_guards(before: &StatedSite, after: &StatedSite) -> Vec<Loss> {
    match (&before.served, &after.served) {
        (Some(old), Some(new)) if after.is_valid => trace::losses(old, new),
        _ => Vec::new(),
    }
}

fn caveats(before: &Answer, after: &Answer) -> Vec<String> {
    let mut caveats = Vec::new();
    if let Some(error) = before.diagnostics.errors.first() {
        caveats.push(format!("was refused before, so what is live is not known: {error}"));
    }
    for warning in &after.diagnostics.warnings {
        // A zone is mostly unknown because the platform's settings were not given. The comparison then has no records.
        if warning.code == Code::Undefined && warning.path.ends_with(&"zone".into()) {
            caveats.push(warning.to_string());
        }
    }
    caveats
}

/// The resources of `answer` that `other` lacks, or composes differently.
fn differing(answer: &Answer, other: &Answer) -> Resources {
    let mut differing = Resources::new();
    for resource in &answer.resources {
        let is_alike = |other: &Desired| other.key == resource.key && other.object == resource.object;
        if !other.resources.iter().any(is_alike) {
            differing.insert(resource.key.clone(), resource.object.root().to_json());
        }
    }
    differing
}
