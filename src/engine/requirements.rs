//! What we ask Crossplane to fetch besides the composed resources, and what it has fetched.
//!
//! Crossplane calls again with the fetched objects until two responses have the same requirements, and uses only the
//! last response. So our requirements never depend on a fetched object, and stay the same when there is an error.

use std::collections::BTreeMap;

use crate::document::{Node, Object};
use crate::provider::RequiredObject;

pub struct Requirement {
    pub key: String,
    pub api_version: String,
    pub kind: String,
    pub name: String,
    pub namespace: Option<String>,
    /// Whether to hide the requirement from Crossplane 1.x, which would ignore the namespace, and fail the reconcile
    /// before we could say why.
    pub needs_version_2: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Caller {
    /// One of our commands. Nothing is fetched, and a dropped resource counts as gone at once.
    #[default]
    Offline,
    Crossplane1,
    Crossplane2,
    /// A Crossplane that states no capabilities, and has answered nothing yet.
    Unknown,
}

#[derive(Default)]
pub struct Fetched<'a> {
    pub caller: Caller,
    /// The fetched objects, by the key of their requirement. `None` means that there is no such object.
    pub answers: BTreeMap<&'a str, Option<Object>>,
    /// The request lists Crossplane's capabilities, so its version is known without an answer.
    pub states_capabilities: bool,
    pub from_files: FileObjects<'a>,
}

/// What a command has read from `--required-resources`.
#[derive(Clone, Copy, Default)]
pub struct FileObjects<'a>(pub &'a [Object]);

impl<'a> FileObjects<'a> {
    /// An object that states no namespace is taken to be in the site's, where kubectl would put it too.
    pub fn find(self, kind: &str, namespace: &str, name: &str) -> Option<Node<'a>> {
        for object in self.0.iter().map(Object::root) {
            let metadata = object.get("metadata");
            let is_in_namespace = metadata
                .get("namespace")
                .filled()
                .is_none_or(|stated| stated == namespace);
            if is_in_namespace && object.get("kind").text() == kind && metadata.get("name").text() == name {
                return Some(object);
            }
        }
        None
    }
}

impl Fetched<'_> {
    pub fn look_up(&self, key: &str) -> RequiredObject<'_> {
        match self.answers.get(key) {
            Some(Some(object)) => RequiredObject::Found(object.root()),
            Some(None) => RequiredObject::Gone,
            None if self.caller == Caller::Offline => RequiredObject::Gone,
            None => RequiredObject::Unanswered,
        }
    }
}
