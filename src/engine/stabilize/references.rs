//! Replaces a `…Ref` or `…Selector` inside a list with the id that the provider resolved.
//!
//! The resolver writes the whole list back, and the Composition erases its work, for ever.

use serde_json::Value;

use crate::document::{digest, identity};
use crate::provider::{Effect, Finding};

fn target(field: &str) -> Option<&str> {
    field.strip_suffix("Ref").or_else(|| field.strip_suffix("Selector"))
}

/// The paths of the references inside lists.
fn find(value: &Value, path: &str, is_in_list: bool) -> Vec<String> {
    let entries = value
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .flat_map(|(index, entry)| find(entry, &format!("{path}[{index}]"), true));
    let fields = value.as_object().into_iter().flatten().flat_map(|(name, inner)| {
        let path = format!("{path}.{name}");
        if is_in_list && target(name).is_some() { vec![path] } else { find(inner, &path, is_in_list) }
    });
    entries.chain(fields).collect()
}

pub fn findings(config: &Value, root: &str) -> Vec<Finding> {
    let fault = "the provider resolves it by writing the whole list back, and the Composition erases that";
    find(config, root, false)
        .into_iter()
        .map(|path| {
            Finding::new(
                Effect::GenerationClimbs,
                path,
                fault,
                "give the id itself, or append a step with `mode: Stabilize`",
            )
        })
        .collect()
}

pub fn any(config: &Value) -> bool {
    !find(config, "", false).is_empty()
}

/// Each replaced reference is noted, so that the id is kept until the reference itself changes.
pub fn resolve(stated: &mut Value, spec: &Value, noted: &[String], notes: &mut Vec<String>) {
    walk(stated, spec, None, noted, notes);
}

fn walk(stated: &mut Value, spec: &Value, entry: Option<&str>, noted: &[String], notes: &mut Vec<String>) {
    match stated {
        Value::Array(entries) => {
            for stated in entries {
                let Some(name) = identity(stated) else { continue };
                if let Some(old) =
                    spec.as_array().into_iter().flatten().find(|old| identity(old).as_ref() == Some(&name))
                {
                    walk(stated, old, Some(&format!("{}/{name}", entry.unwrap_or_default())), noted, notes);
                }
            }
        }
        Value::Object(fields) => {
            let references: Vec<_> = fields.keys().filter(|name| target(name).is_some()).cloned().collect();
            for (name, entry) in references.iter().zip(std::iter::repeat(entry).map_while(|entry| entry)) {
                let (Some(target), Some(reference)) = (target(name), fields.get(name)) else { continue };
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
            fields.iter_mut().for_each(|(name, inner)| walk(inner, &spec[name], entry, noted, notes));
        }
        _ => {}
    }
}
