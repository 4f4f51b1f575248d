//! `as-sent` tells what we sent for a companion from what a later step of the pipeline made of it.
//!
//! A spec that is observed has been through the whole pipeline. So where it differs from what we send, we note our
//! own value beside it. Both are applied at once, and from then on the note is what counts as sent.

use serde_json::{Map, Value};

use super::names::AS_SENT;
use crate::document::{Node, Object};
use crate::plan::Opened;
use crate::provider::object::Manifest;

/// A JSON object. Each noted field holds a list of its one value, or an empty list if we left the field out.
pub struct AsSent<'a> {
    noted: Object,
    in_spec: Node<'a>,
}

impl<'a> AsSent<'a> {
    pub fn read(object: &Opened<'a>) -> Self {
        let noted = AS_SENT
            .read(object)
            .and_then(|note| serde_json::from_str::<Value>(note).ok());
        Self {
            noted: noted.as_ref().map(Object::from).unwrap_or_default(),
            in_spec: object.spec.get("forProvider").or(object.spec),
        }
    }

    /// What we last sent for this field of the spec.
    pub fn field(&self, name: &str) -> Node<'_> {
        let noted = self.noted.root().get(name);
        if noted.exists() {
            noted.items().next().unwrap_or_else(Node::absent)
        } else {
            self.in_spec.get(name)
        }
    }

    /// Notes the manifest's values of the `differing` fields, for which the observed spec has other values.
    pub fn write(manifest: &mut Manifest, observed: &Opened, differing: &[&str]) {
        if !observed.exists() || differing.is_empty() {
            return;
        }
        let spec = &manifest.spec;
        let in_spec = spec.get("forProvider").unwrap_or(spec);
        let mut noted = Map::new();
        for &name in differing {
            let value_if_any = in_spec.get(name).into_iter().cloned().collect();
            noted.insert(name.to_owned(), Value::Array(value_if_any));
        }
        AS_SENT.write(manifest, &Value::Object(noted).to_string());
    }
}

/// `VERSION RUNTIME`, on an ACK Function, whose code is too long and too secret to note.
pub struct CodeAsSent(String);

impl CodeAsSent {
    pub fn new(version: &str, runtime: &str) -> Self {
        Self([version, runtime].join(" "))
    }

    pub fn is_on(&self, function: &Opened) -> bool {
        AS_SENT.read(function) == Some(&self.0)
    }

    pub fn write(&self, function: &mut Manifest) {
        AS_SENT.write(function, &self.0);
    }
}
