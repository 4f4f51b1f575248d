//! Which resources an edit makes, changes and removes. Only what is lost counts as deleted.

use std::collections::BTreeMap;

use serde_json::Value;

use super::fields;
use crate::cloudfront::Config;
use crate::document::Masked;
use crate::plan::kinds::function;
use crate::provider;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Deleted,
    /// It leaves the cluster and stays in AWS.
    Released,
    /// It is deleted once a new one of its kind has taken its place.
    Replaced,
    Created,
    Changed,
}

pub struct ResourceDiff {
    pub key: String,
    pub kind: String,
    pub fate: Fate,
    pub changes: Vec<Masked>,
    /// It is a function, and gets other code.
    pub code_changes: bool,
    pub is_replaced_on_edit: bool,
}

/// By key.
pub type Resources = BTreeMap<String, Value>;

/// The differences, and whether they redeploy the distribution. One that was only observed is compared with `live`.
pub fn compare(mut before: Resources, mut after: Resources, live: Option<&Config>) -> (Vec<ResourceDiff>, bool) {
    let [old_code, new_code] = [&mut before, &mut after].map(take_code);
    let (mut diffs, mut redeploys) = (Vec::new(), false);
    for key in before
        .keys()
        .chain(after.keys().filter(|key| !before.contains_key(*key)))
    {
        let (fate, object, changes) = match (before.get(key), after.get(key)) {
            (Some(old), Some(new)) => (Fate::Changed, new, fields::changes(old, new, live, &mut redeploys)),
            (Some(old), None) if provider::outlives_its_object(old) => (Fate::Released, old, Vec::new()),
            (Some(old), None) => (Fate::Deleted, old, Vec::new()),
            (None, Some(new)) => (Fate::Created, new, Vec::new()),
            (None, None) => continue,
        };
        if fate != Fate::Changed || !changes.is_empty() {
            let kind = object["kind"].as_str().unwrap_or_default().to_owned();
            let code_changes = fate == Fate::Changed && old_code.get(key) != new_code.get(key);
            let descriptor = provider::kind_of(object["apiVersion"].as_str().unwrap_or_default(), &kind);
            diffs.push(ResourceDiff {
                is_replaced_on_edit: descriptor.is_some_and(|kind| kind.is_replaced_on_edit),
                key: key.clone(),
                kind,
                fate,
                changes,
                code_changes,
            });
        }
    }
    find_replacements(&mut diffs);
    diffs.sort_by_key(|resource| resource.fate);
    (diffs, redeploys)
}

/// Each function's code by its key. upjet has it in a Secret, which is no resource of its own to a reader.
fn take_code(resources: &mut Resources) -> BTreeMap<String, Value> {
    let secrets: Vec<_> = resources
        .extract_if(.., |_, object| object["kind"] == "Secret")
        .collect();
    let in_secrets = secrets
        .iter()
        .filter_map(|(_, secret)| Some((provider::whole_of(secret)?.to_owned(), secret["data"].clone())));
    let inline = resources
        .iter()
        .filter_map(|(key, object)| Some((key.clone(), object["spec"].get("functionCode")?.clone())));
    in_secrets.chain(inline).collect()
}

fn find_replacements(diffs: &mut [ResourceDiff]) {
    let is_new = |one: &&ResourceDiff| one.fate == Fate::Created && one.is_replaced_on_edit;
    let mut created: Vec<_> = diffs
        .iter()
        .filter(is_new)
        .map(|new| (new.kind.clone(), new.key.clone()))
        .collect();
    for old in diffs.iter_mut().filter(|one| one.fate == Fate::Deleted) {
        // A function that is all generated does not stand in for the site's own code.
        let fits = |key: &str| !function::is_generated_key(key) || function::is_generated_key(&old.key);
        if let Some(new) = created.iter().position(|(kind, key)| *kind == old.kind && fits(key)) {
            created.remove(new);
            old.fate = Fate::Replaced;
        }
    }
}
