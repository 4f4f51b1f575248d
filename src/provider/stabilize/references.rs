//! Replaces a `…Ref` or `…Selector` inside a list with the id that the provider resolved.
//!
//! The resolver writes the whole list back, and the Composition erases its work, for ever.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::document::{At, Code, Diagnostic, Path, Severity, digest};
use crate::plan::Quirk;
use crate::provider::dialect::entry_name;

const RESOLVED_IN_LIST: Quirk = Quirk {
    code: Code::Refilled,
    reason: "the provider resolves it by writing the whole list back, and the Composition erases that",
    fix: "give the id itself, or append a step with `mode: Stabilize`",
};

fn target(field: &str) -> Option<&str> {
    field.strip_suffix("Ref").or_else(|| field.strip_suffix("Selector"))
}

/// Adds the paths of the references inside lists.
fn find(value: &Value, at: &At, is_in_list: bool, found: &mut Vec<Path>) {
    for (index, entry) in value.as_array().into_iter().flatten().enumerate() {
        find(entry, &At::Index(at, index), true, found);
    }
    for (name, inner) in value.as_object().into_iter().flatten() {
        let at = At::Field(at, name);
        if is_in_list && target(name).is_some() {
            found.push(at.to_path());
        } else {
            find(inner, &at, is_in_list, found);
        }
    }
}

pub fn findings(config: &Value, root: &Path) -> Vec<Diagnostic> {
    let mut paths = Vec::new();
    find(config, &At::Root(root), false, &mut paths);
    paths
        .into_iter()
        .map(|path| RESOLVED_IN_LIST.at(path).with_severity(Severity::GenerationClimbs))
        .collect()
}

pub fn any(config: &Value) -> bool {
    !findings(config, &Path::default()).is_empty()
}

/// Each replaced reference is noted, so that the id is kept until the reference itself changes.
pub fn resolve(stated: &mut Value, spec: &Value, noted: &[String], notes: &mut Vec<String>) {
    walk(stated, spec, None, &noted.iter().collect(), notes);
}

fn walk(stated: &mut Value, spec: &Value, entry: Option<&str>, noted: &BTreeSet<&String>, notes: &mut Vec<String>) {
    match stated {
        Value::Array(entries) => {
            // Reversed, so that the first of two entries with one name stays.
            let old_entries = spec.as_array().into_iter().flatten().rev();
            let by_name: BTreeMap<_, _> = old_entries.filter_map(|old| Some((entry_name(old)?, old))).collect();
            for stated in entries {
                let Some(name) = entry_name(stated) else { continue };
                if let Some(old) = by_name.get(&name) {
                    walk(
                        stated,
                        old,
                        Some(&format!("{}/{name}", entry.unwrap_or_default())),
                        noted,
                        notes,
                    );
                }
            }
        }
        Value::Object(fields) => {
            let references: Vec<_> = fields.keys().filter(|name| target(name).is_some()).cloned().collect();
            for (name, entry) in references.iter().zip(std::iter::repeat(entry).map_while(|entry| entry)) {
                let (Some(target), Some(reference)) = (target(name), fields.get(name)) else {
                    continue;
                };
                let note = format!("resolved:{}", digest(&[entry, name, &reference.to_string()], 10));
                let is_current = spec[name].get("name").is_some_and(|old| *old == reference["name"])
                    || spec[name] == *reference
                    || noted.contains(&note);
                if let Some(id) = spec[target].as_str().filter(|id| is_current && !id.is_empty()) {
                    fields.remove(name);
                    fields.entry(target).or_insert_with(|| id.into());
                    notes.push(note);
                }
            }
            fields
                .iter_mut()
                .for_each(|(name, inner)| walk(inner, &spec[name], entry, noted, notes));
        }
        _ => {}
    }
}

/// With each reference to edge code in place of the ARN that it stands for, so that two can be told apart offline.
pub fn with_named_references(value: &Value) -> Value {
    match value {
        Value::Array(entries) => entries.iter().map(with_named_references).collect(),
        Value::Object(fields) => {
            let field = |(name, inner): (&String, &Value)| match target(name) {
                Some(arn @ ("functionArn" | "lambdaArn")) if !fields.contains_key(arn) => {
                    (arn.to_owned(), format!("the function of {name} {inner}").into())
                }
                _ => (name.clone(), with_named_references(inner)),
            };
            fields.iter().map(field).collect()
        }
        scalar => scalar.clone(),
    }
}
