//! The stable form of one Distribution: read it, and write it again.

use serde_json::{Value, json};

use super::{graft, inherit, references};
use crate::cloudfront::rules;
use crate::document::{Diagnostic, Node, Object, Severity, at_mut, remove};
use crate::provider::{self, Provider};
use crate::site;

/// Once we write a field, the Composition owns it. This remembers which ones its author never stated.
const NOTES: &str = "cloudfront.fn.crossplane.io/stabilized";

pub struct Form {
    pub object: Value,
    /// What is still wrong with it.
    pub troubles: Vec<Diagnostic>,
    pub foreign_writes: Vec<Diagnostic>,
}

pub fn has_notes(object: Node) -> bool {
    object.at(&["metadata", "annotations", NOTES]).exists()
}

/// `None` for one that has nothing to stabilize, since it states no origins or is only observed.
pub fn stable_form(provider: &dyn Provider, desired: Node, seen: Node) -> Option<Form> {
    let (dialect, root) = (provider.dialect(), provider.config_path());
    dialect.read(desired.at(root)).filter(|_| provider.observe_distribution(desired).is_controlled)?;
    let mut object = desired.to_json();
    let mut troubles = provider::mistyped(provider, desired);
    if !troubles.is_empty() {
        return Some(Form { object, troubles, foreign_writes: Vec::new() });
    }
    let plain = |config: Node| dialect.without_wrappers(config.to_json());
    let mut stated = plain(desired.at(root));
    let old_notes = seen
        .at(&["metadata", "annotations", NOTES])
        .as_str()
        .and_then(|notes| serde_json::from_str::<Vec<String>>(notes).ok());
    let mut notes = Vec::new();
    if seen.exists() {
        let (spec, accepted) = (plain(seen.at(root)), dialect.without_wrappers(provider.accepted_fields(seen)));
        references::resolve(&mut stated, &spec, old_notes.as_deref().unwrap_or_default(), &mut notes);
        notes.extend(inherit::fill(
            provider,
            &mut stated,
            inherit::Sources { seen, spec: &spec, accepted: &accepted, noted: old_notes.as_deref() },
        ));
    }

    let completed = Object::from(&stated);
    let mut config = dialect.read(completed.root())?;
    site::fill_required(&mut config);
    let place =
        |severity, found: Diagnostic| found.moved(|path| provider::field_path(provider, path)).with_severity(severity);
    // An id that the provider has yet to resolve would look like a missing one.
    if !references::any(&stated) {
        troubles
            .extend(rules::check(&config.to_refs()).into_iter().map(|violation| place(Severity::Refused, violation)));
    }
    troubles.extend(
        (provider.capabilities().objections)(&config.to_refs())
            .into_iter()
            .map(|violation| place(Severity::UpdatesForEver, violation)),
    );
    troubles.extend(provider.unreadable(desired));
    config.custom_error_responses.sort_by_key(|response| response.error_code);
    let facts = seen.exists().then(|| provider::observe_distribution(provider, seen));
    troubles.extend(facts.iter().flat_map(|facts| (provider.capabilities().hold)(&mut config, facts)));

    let caller_reference =
        facts.as_ref().and_then(|facts| facts.caller_reference).or(stated["callerReference"].as_str());
    let mut encoded = provider.encode(&config, caller_reference.unwrap_or_default(), seen);
    let mut stable = at_mut(&mut encoded.spec, root.get(1..)?)?.take();
    if caller_reference.is_none() {
        remove(&mut stable, &["callerReference"]);
    }
    if !seen.exists() {
        provider.arrange(&mut stable, completed.root());
    }
    graft::unknown_fields(provider, &mut stable, &stated, desired);
    *at_mut(&mut object, root)? = if provider.wraps_blocks(desired) { dialect.with_wrappers(stable) } else { stable };
    provider.clear_the_way(&mut object, seen);
    // The provider's write is a step of the detour, and an apply that was decided before it would undo it.
    if let Some(version) = provider::resource_version(seen)
        && encoded.is_detour
    {
        crate::document::set(&mut object, &["metadata", "resourceVersion"], version.into());
    }

    let is_watched = facts.is_some_and(|facts| facts.is_controlled)
        && old_notes.is_some()
        && !encoded.is_detour
        && !references::any(&stated);
    let foreign_writes = if is_watched { provider::foreign_writes(provider, seen, &object) } else { Vec::new() };
    if seen.exists() {
        notes.sort();
        crate::document::set(&mut object, &["metadata", "annotations", NOTES], json!(notes).to_string().into());
    }
    Some(Form { object, troubles, foreign_writes })
}
