//! Finds the fields of a Distribution that another field manager has set in conflict with our spec.

use std::cell::LazyCell;

use serde_json::Value;

use crate::document::{Code, Diagnostic, Node, Path};
use crate::plan::Opened;
use crate::provider::annotations::is_ours;
use crate::provider::dialect::has_meaning;
use crate::provider::interface::Provider;
use crate::provider::object::{is_owned_by_composition, other_managers};

/// No spec is nested deeper than this.
const MAX_DEPTH: usize = 12;

enum Conflict {
    /// We leave the field out, and the other manager's value stays.
    Merged,
    /// We state another value, and we and the other manager overwrite each other in turn.
    Rewritten,
}

/// A field that another manager owns.
struct OwnedField<'a> {
    path: &'a [&'a str],
    /// The field's subtree of `managedFields`.
    ownership: Node<'a>,
}

/// A warning for each conflicting field. `spec` builds the spec that we send, and is called only if another manager
/// owns a field, which is rare.
pub fn foreign_writes(provider: &Provider, observed: &Opened, spec: impl FnOnce() -> Value) -> Vec<Diagnostic> {
    let spec = LazyCell::new(spec);
    let mut diagnostics = Vec::new();
    for manager in other_managers(observed) {
        visit_owned_fields(manager.fields().get("f:spec"), &mut vec!["spec"], &mut |field| {
            if let Some(conflict) = conflict(provider, observed, field, &spec) {
                diagnostics.push(warning(&conflict, manager.name(), field.path));
            }
        });
    }
    diagnostics
}

fn visit_owned_fields<'a>(ownership: Node<'a>, path: &mut Vec<&'a str>, visit: &mut impl FnMut(&OwnedField)) {
    // Tags that something else adds are none of our business.
    if path.last() == Some(&"tags") || path.len() > MAX_DEPTH {
        return;
    }
    let mut is_leaf = ownership.exists();
    for (key, inner) in ownership.entries() {
        let Some(name) = key.strip_prefix("f:") else { continue };
        is_leaf = false;
        path.push(name);
        visit_owned_fields(inner, path, visit);
        path.pop();
    }
    if is_leaf {
        visit(&OwnedField { path, ownership });
    }
}

fn conflict(provider: &Provider, observed: &Opened, field: &OwnedField, spec: &Value) -> Option<Conflict> {
    let value = observed.root.at(field.path);
    let path_in_spec = &field.path[1..];
    match path_in_spec.iter().try_fold(spec, |outer, name| outer.get(name)) {
        None => conflict_with_omission(provider, observed, field.path),
        Some(wanted) if value.equals(wanted) => None,
        Some(Value::Array(wanted)) if is_a_set(field.ownership) => conflict_in_set(field.ownership, wanted),
        Some(Value::Object(_)) => None,
        Some(_) if is_owned_by_composition(observed, field.path) => None,
        Some(_) if field.path.starts_with(provider.config_path()) => Some(Conflict::Rewritten),
        Some(_) => None,
    }
}

/// The conflict, if any, over a field that our spec leaves out.
fn conflict_with_omission(provider: &Provider, observed: &Opened, path: &[&str]) -> Option<Conflict> {
    let is_set_by_later_step = is_ours(observed) && is_owned_by_composition(observed, path);
    if is_set_by_later_step {
        return None;
    }
    let path_in_config = path.strip_prefix(provider.config_path())?;
    // Stabilize leaves the newer settings, such as viewer mTLS, as the user wrote them.
    let known = if is_ours(observed) {
        provider.dialect().readable()
    } else {
        provider.dialect().modelled()
    };
    if has_meaning(known, path_in_config, observed.root.at(path)) {
        Some(Conflict::Merged)
    } else {
        None
    }
}

/// Whether server-side apply treats the list as a set, in which each entry has a separate owner.
fn is_a_set(ownership: Node) -> bool {
    ownership.entries().any(|(key, _)| key.starts_with("v:"))
}

fn conflict_in_set(ownership: Node, wanted: &[Value]) -> Option<Conflict> {
    let keys = ownership.entries().filter_map(|(key, _)| key.strip_prefix("v:"));
    let mut their_entries = keys.filter_map(|entry| serde_json::from_str::<Value>(entry).ok());
    if their_entries.all(|entry| wanted.contains(&entry)) {
        None
    } else {
        Some(Conflict::Merged)
    }
}

fn warning(conflict: &Conflict, manager: &str, path: &[&str]) -> Diagnostic {
    let path = Path::of_fields(path);
    match conflict {
        Conflict::Merged => Diagnostic::warning(
            Code::ForeignWrite,
            path,
            format!("{manager} has it merged into the spec, where leaving it out does not remove it"),
            "remove it from the Distribution with kubectl, or state it",
        ),
        Conflict::Rewritten => Diagnostic::warning(
            Code::ForeignWrite,
            path,
            format!("{manager} has it rewritten against the composition, so generation climbs"),
            "stop that writer, or state the value that it writes",
        ),
    }
}
