//! What a codec is given to write one companion (a resource of a site besides its Distribution).

use serde_json::Value;

use super::context::WriteContext;
use super::objects::Objects;
use crate::plan::{Capabilities, Ids, Opened};
use crate::provider::annotations::part_of;
use crate::provider::object::{Manifest, ObjectKind};

pub struct Writer<'a> {
    /// The companion's composition resource name.
    pub key: &'a str,
    /// The companion's name in AWS. Empty for a kind whose content has the name.
    pub name: &'a str,
    /// The ids of the resources that the companion refers to.
    pub ids: &'a Ids,
    pub context: &'a WriteContext<'a>,
    pub capabilities: &'a Capabilities,
    pub(super) objects: &'a Objects,
    pub(super) main_kind: ObjectKind,
    pub(super) is_named_by_us: bool,
}

impl<'a> Writer<'a> {
    /// The manifest of the companion's main object.
    pub fn manifest(&self, spec: Value) -> Manifest {
        self.part(self.key, self.main_kind, spec)
    }

    /// The manifest of a further object of the companion.
    pub fn part(&self, key: impl Into<String>, kind: ObjectKind, spec: Value) -> Manifest {
        self.objects.manifest(self.capabilities, key, kind, spec)
    }

    /// The main object as it is observed.
    pub fn observed(&self) -> &'a Opened<'a> {
        self.observed_part(self.key)
    }

    pub fn observed_part(&self, key: &str) -> &'a Opened<'a> {
        self.context.composed.get(key)
    }

    /// The companion's observed objects of one kind, with their keys.
    pub fn observed_parts(&self, kind: ObjectKind) -> impl Iterator<Item = (&'a str, &'a Opened<'a>)> {
        let objects = self.context.composed.iter();
        objects.filter(move |(_, object)| object.kind == kind.name && part_of(object) == Some(self.key))
    }

    /// The observed object with this key, to be sent again unchanged. `None` if there is no such object.
    pub fn resend(&self, key: &str) -> Option<Manifest> {
        let observed = self.observed_part(key);
        if !observed.exists() {
            return None;
        }
        let is_named_by_us = self.is_named_by_us && observed.kind == self.main_kind.name;
        Some(self.objects.resend(key, observed, is_named_by_us))
    }
}
