//! An object to compose.

use std::borrow::Cow;

use compact_str::CompactString;

use super::kind::{CORE, is_managed_api};
use crate::document::{Object, Tree};
use crate::plan::Opened;
use crate::provider::json::tree;

pub struct Manifest {
    pub key: String,
    pub api_version: String,
    pub kind: CompactString,
    pub name: Option<String>,
    /// Its namespace, if that is not the one of the site's other objects.
    pub namespace: Option<String>,
    /// The API server refuses the apply if the object has changed since this version.
    resource_version: Option<String>,
    /// Applying it makes the status stale, although nothing changes in AWS.
    pub outdates_status: bool,
    annotations: Vec<(Cow<'static, str>, Tree)>,
    /// For a core kind, its `data`.
    pub spec: Tree,
}

impl Manifest {
    pub fn new(key: impl Into<String>, api_version: String, kind: &str, spec: impl Into<Tree>) -> Self {
        Self {
            key: key.into(),
            api_version,
            kind: kind.into(),
            name: None,
            namespace: None,
            resource_version: None,
            outdates_status: false,
            annotations: Vec::new(),
            spec: spec.into(),
        }
    }

    /// Crossplane applies a while after it has read, and would undo what a provider wrote in between.
    pub fn apply_only_to(&mut self, observed: &Opened) {
        self.resource_version = observed.metadata.get("resourceVersion").filled().map(str::to_owned);
    }

    /// Only `provider::annotations` knows the names, so write an annotation through its type there.
    pub fn annotate(&mut self, name: impl Into<Cow<'static, str>>, value: &str) {
        let name = name.into();
        self.remove_annotation(&name);
        self.annotations.push((name, value.into()));
    }

    pub fn remove_annotation(&mut self, name: &str) {
        self.annotations.retain(|(other, _)| other != name);
    }

    pub fn has_annotation(&self, name: &str) -> bool {
        self.annotations.iter().any(|(other, _)| other == name)
    }

    pub fn is_managed(&self) -> bool {
        is_managed_api(&self.api_version)
    }

    /// A kind of Kubernetes itself, such as a Secret. It has `data` in place of a spec.
    pub fn is_core(&self) -> bool {
        self.api_version == CORE
    }

    pub fn encode(mut self, default_namespace: Option<&str>) -> Object {
        let content_field = if self.is_core() { "data" } else { "spec" };
        self.annotations.sort_by(|(left, _), (right, _)| left.cmp(right));
        let metadata = tree! {
            "annotations": Tree::Fields(self.annotations),
            "name": self.name,
            "namespace": self.namespace.as_deref().or(default_namespace),
            "resourceVersion": self.resource_version,
        };
        let mut object = tree! {"apiVersion": self.api_version, "kind": &self.kind, "metadata": metadata};
        if !self.spec.is_absent() {
            object.set(&[content_field], self.spec);
        }
        Object::from(&object)
    }
}
