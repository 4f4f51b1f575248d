//! Who wrote which field of a spec, as `metadata.managedFields` tells it.

use std::cell::LazyCell;

use serde_json::Value;

use super::{Provider, is_ours};
use crate::cloudfront::Config;
use crate::document::{Code, Diagnostic, Node, Path};
use crate::plan::{DistributionFacts, Opened};

const COMPOSITION: &str = "apiextensions.crossplane.io/composed";

fn managers<'a>(object: &Opened<'a>) -> impl Iterator<Item = (&'a str, Node<'a>)> {
    object
        .metadata
        .get("managedFields")
        .items()
        .map(|entry| (entry.get("manager").text(), entry.get("fieldsV1")))
}

fn owns(fields: Node, path: &[&str]) -> bool {
    path.iter()
        .fold(fields, |fields, name| fields.get(&format!("f:{name}")))
        .exists()
}

pub fn is_owned_by_composition(object: &Opened, path: &[&str]) -> bool {
    managers(object).any(|(manager, fields)| manager.starts_with(COMPOSITION) && owns(fields, path))
}

/// A field that another manager owns stays in the spec when we leave it out.
pub fn is_foreign(object: &Opened, path: &[&str]) -> bool {
    managers(object).any(|(manager, fields)| !manager.starts_with(COMPOSITION) && owns(fields, path))
}

/// The seconds from the last change of the status to our last apply, by the API server's clock.
pub fn applied_after_status(object: &Opened) -> Option<i64> {
    let last = |is_it: &dyn Fn(Node) -> bool| {
        let entries = object
            .metadata
            .get("managedFields")
            .items()
            .filter(|entry| is_it(*entry));
        let times = entries.filter_map(|entry| entry.get("time").text().parse::<prost_types::Timestamp>().ok());
        times.map(|time| time.seconds).max()
    };
    let applied = last(&|entry| entry.get("manager").text().starts_with(COMPOSITION))?;
    applied.checked_sub(last(&|entry| entry.get("subresource").text() == "status")?)
}

pub fn is_rewritten(provider: &Provider, config: &Config, facts: &DistributionFacts) -> bool {
    let fixed_point = || {
        provider
            .encode(config, facts.caller_reference.unwrap_or_default(), Opened::absent())
            .spec
            .to_json()
    };
    !foreign_writes(provider, facts.object, fixed_point).is_empty()
}

/// The fields of `seen` that something else has set against `spec`.
pub fn foreign_writes(provider: &Provider, seen: &Opened, spec: impl FnOnce() -> Value) -> Vec<Diagnostic> {
    // Most of the time nothing else owns a field.
    let spec = LazyCell::new(spec);
    let mut found = Vec::new();
    for (manager, fields) in managers(seen).filter(|(manager, _)| !manager.starts_with(COMPOSITION)) {
        leaves(fields.get("f:spec"), &mut vec!["spec"], &mut |path, owned| {
            let value = seen.root.at(path);
            let wanted = path[1..].iter().try_fold(&*spec, |value, name| value.get(name));
            let is_merged = match wanted {
                Some(wanted) if value.equals(wanted) => return,
                // In a set, each entry has its own owner.
                Some(Value::Array(entries)) if owned.entries().any(|(key, _)| key.starts_with("v:")) => {
                    let theirs = owned
                        .entries()
                        .filter_map(|(key, _)| serde_json::from_str::<Value>(key.strip_prefix("v:")?).ok());
                    if theirs.into_iter().all(|entry| entries.contains(&entry)) {
                        return;
                    }
                    true
                }
                Some(Value::Object(_)) => return,
                Some(_) if is_owned_by_composition(seen, path) || !path.starts_with(provider.config_path()) => return,
                Some(_) => false,
                // A later step of the pipeline sets it too.
                None if is_ours(seen) && is_owned_by_composition(seen, path) => return,
                None => match path.strip_prefix(provider.config_path()) {
                    Some(inner) if provider.dialect().has_meaning(inner, value, is_ours(seen)) => true,
                    _ => return,
                },
            };
            let (fault, fix) = if is_merged {
                (
                    "merged into the spec, where leaving it out does not remove it",
                    "remove it from the Distribution with kubectl, or state it",
                )
            } else {
                (
                    "rewritten against the composition, so generation climbs",
                    "stop that writer, or state the value that it writes",
                )
            };
            found.push(Diagnostic::warning(
                Code::ForeignWrite,
                Path::of_fields(path),
                format!("{manager} has it {fault}"),
                fix,
            ));
        });
    }
    found
}

fn leaves<'a>(fields: Node<'a>, path: &mut Vec<&'a str>, visit: &mut impl FnMut(&[&'a str], Node<'a>)) {
    let mut is_leaf = fields.exists();
    // Tags that something else adds are none of our business. No spec is nested deeper than this.
    if path.last() == Some(&"tags") || path.len() > 12 {
        return;
    }
    for (name, child) in fields
        .entries()
        .filter_map(|(key, child)| Some((key.strip_prefix("f:")?, child)))
    {
        is_leaf = false;
        path.push(name);
        leaves(child, path, visit);
        path.pop();
    }
    if is_leaf {
        visit(path, fields);
    }
}
