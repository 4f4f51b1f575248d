//! Replaces a `…Ref` or `…Selector` inside a list with the id that the provider resolved.
//!
//! Otherwise the provider's resolver writes the whole list back, and the Composition erases the id again, for ever.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};

use crate::document::{At, Code, Diagnostic, Path, Severity, digest};
use crate::plan::Quirk;
use crate::provider::dialect::entry_name;
use crate::provider::json::{fields_of, items_of};

const RESOLVED_IN_LIST: Quirk = Quirk {
    code: Code::Refilled,
    reason: "the provider resolves it by writing the whole list back, and the Composition erases that",
    fix: "give the id itself, or append a step with `mode: Stabilize`",
};

/// The field that a reference fills, if this is the name of one.
fn target_of(field: &str) -> Option<&str> {
    field.strip_suffix("Ref").or_else(|| field.strip_suffix("Selector"))
}

/// One diagnostic for each reference inside a list, in a configuration whose path is `root`.
pub fn references_in(config: &Value, root: &Path) -> Vec<Diagnostic> {
    let mut paths = Vec::new();
    find_references(config, &At::Root(root), &mut paths);
    paths
        .into_iter()
        .map(|path| RESOLVED_IN_LIST.at(path).with_severity(Severity::GenerationClimbs))
        .collect()
}

pub fn has_any(config: &Value) -> bool {
    !references_in(config, &Path::default()).is_empty()
}

fn find_references(value: &Value, at: &At, paths: &mut Vec<Path>) {
    for (index, entry) in items_of(value).iter().enumerate() {
        find_references(entry, &At::Index(at, index), paths);
    }
    for (name, inner) in fields_of(value) {
        let at = At::Field(at, name);
        if target_of(name).is_some() && is_in_a_list(&at) {
            paths.push(at.to_path());
        } else {
            find_references(inner, &at, paths);
        }
    }
}

fn is_in_a_list(at: &At) -> bool {
    match at {
        At::Root(_) => false,
        At::Field(parent, _) => is_in_a_list(parent),
        At::Index(..) => true,
    }
}

/// Replaces the references in `stated` with the ids in `observed`. Returns an entry of the annotation `stabilized` for
/// each, so that the id is kept until the reference itself changes.
pub fn resolve(stated: &mut Value, observed: &Value, old_notes: &[String]) -> Vec<String> {
    let mut resolver = Resolver {
        old_notes: old_notes.iter().collect(),
        notes: Vec::new(),
    };
    resolver.walk(stated, observed, None);
    resolver.notes
}

struct Resolver<'a> {
    old_notes: BTreeSet<&'a String>,
    notes: Vec<String>,
}

impl Resolver<'_> {
    /// `entry` names the list entries around `stated`, as in `/OUTER/INNER`. It is `None` outside any list.
    fn walk(&mut self, stated: &mut Value, observed: &Value, entry: Option<&str>) {
        match stated {
            Value::Array(entries) => self.walk_list(entries, observed, entry.unwrap_or_default()),
            Value::Object(fields) => {
                if let Some(entry) = entry {
                    self.replace_references(fields, observed, entry);
                }
                for (name, inner) in fields {
                    self.walk(inner, &observed[name], entry);
                }
            }
            _ => {}
        }
    }

    fn walk_list(&mut self, entries: &mut [Value], observed: &Value, outer_entry: &str) {
        let mut observed_by_name = BTreeMap::new();
        for old in items_of(observed) {
            if let Some(name) = entry_name(old) {
                observed_by_name.entry(name).or_insert(old);
            }
        }
        for stated in entries {
            let Some(name) = entry_name(stated) else { continue };
            if let Some(old) = observed_by_name.get(&name) {
                self.walk(stated, old, Some(&format!("{outer_entry}/{name}")));
            }
        }
    }

    fn replace_references(&mut self, fields: &mut Map<String, Value>, observed: &Value, entry: &str) {
        let names: Vec<_> = fields
            .keys()
            .filter(|name| target_of(name).is_some())
            .cloned()
            .collect();
        for name in &names {
            let Some(target) = target_of(name) else { continue };
            let Some(reference) = fields.get(name) else { continue };
            let Some(id) = observed[target].as_str().filter(|id| !id.is_empty()) else {
                continue;
            };
            let note = format!("resolved:{}", digest(&[entry, name, &reference.to_string()], 10));
            if is_same_reference(&observed[name], reference) || self.old_notes.contains(&note) {
                fields.remove(name);
                fields.entry(target).or_insert_with(|| id.into());
                self.notes.push(note);
            }
        }
    }
}

/// The provider may add to a reference that it has resolved, so an equal name is enough.
fn is_same_reference(observed: &Value, stated: &Value) -> bool {
    observed == stated || observed.get("name").is_some_and(|name| *name == stated["name"])
}

/// A copy in which each reference to a CloudFront Function or a Lambda@Edge function has become a stand-in for its ARN,
/// so that two functions can be told apart offline.
pub fn with_named_references(value: &Value) -> Value {
    match value {
        Value::Array(entries) => entries.iter().map(with_named_references).collect(),
        Value::Object(fields) => {
            let mut named = Map::new();
            for (name, inner) in fields {
                match target_of(name) {
                    Some(arn @ ("functionArn" | "lambdaArn")) if !fields.contains_key(arn) => {
                        named.insert(arn.to_owned(), format!("the function of {name} {inner}").into());
                    }
                    _ => {
                        named.insert(name.clone(), with_named_references(inner));
                    }
                }
            }
            Value::Object(named)
        }
        scalar => scalar.clone(),
    }
}
