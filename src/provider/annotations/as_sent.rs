//! The annotation `as-sent`, which tells our value of a field from the value that a later pipeline step gave it.
//!
//! An observed spec has been through the whole pipeline. So where it differs from what we send, we record our value in
//! the annotation. Spec and annotation are applied at once, and from then on the recorded value counts as sent.

use serde_json::{Map, Value};

use super::names::AS_SENT;
use crate::document::{Node, Object};
use crate::plan::Opened;
use crate::provider::object::Manifest;

/// What we last sent for an object. The annotation is a JSON object, with `[VALUE]` for each recorded field, or `[]` if
/// we left the field out.
pub struct AsSent<'a> {
    recorded: Object,
    in_spec: Node<'a>,
}

impl<'a> AsSent<'a> {
    pub fn read(object: &Opened<'a>) -> Self {
        let recorded = AS_SENT
            .read(object)
            .and_then(|note| serde_json::from_str::<Value>(note).ok());
        Self {
            recorded: recorded.as_ref().map(Object::from).unwrap_or_default(),
            in_spec: object.spec.get("forProvider").or(object.spec),
        }
    }

    /// What we last sent for this field of the spec.
    pub fn field(&self, name: &str) -> Node<'_> {
        let recorded = self.recorded.root().get(name);
        if recorded.exists() {
            recorded.items().next().unwrap_or_else(Node::absent)
        } else {
            self.in_spec.get(name)
        }
    }

    /// Records the manifest's values of the `differing` fields, for which the observed spec has other values.
    pub fn write(manifest: &mut Manifest, observed: &Opened, differing: &[&str]) {
        if !observed.exists() || differing.is_empty() {
            return;
        }
        let spec = &manifest.spec;
        let in_spec = spec.get("forProvider").unwrap_or(spec);
        let mut recorded = Map::new();
        for &name in differing {
            let value_if_any = in_spec.get(name).into_iter().cloned().collect();
            recorded.insert(name.to_owned(), Value::Array(value_if_any));
        }
        AS_SENT.write(manifest, &Value::Object(recorded).to_string());
    }
}

/// The annotation's form on an ACK Function: `VERSION RUNTIME`. The code itself is too long and too secret to record.
pub struct CodeAsSent(String);

impl CodeAsSent {
    pub fn new(version: &str, runtime: &str) -> Self {
        Self([version, runtime].join(" "))
    }

    /// Whether the function's annotation has this version and runtime.
    pub fn matches(&self, function: &Opened) -> bool {
        AS_SENT.read(function) == Some(&self.0)
    }

    pub fn write(&self, function: &mut Manifest) {
        AS_SENT.write(function, &self.0);
    }
}
