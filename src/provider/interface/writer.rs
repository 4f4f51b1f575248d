//! What a codec is given to write one companion.

use serde_json::Value;

use super::context::WriteContext;
use super::objects::Objects;
use crate::plan::{Capabilities, Ids, Opened};
use crate::provider::annotations::part_of;
use crate::provider::object::{Manifest, ObjectKind};

pub struct Writer<'a> {
    pub key: &'a str,
    /// The companion's name in AWS, for a kind whose content has none.
    pub name: &'a str,
    /// What the companion refers to.
    pub ids: &'a Ids,
    pub context: &'a WriteContext<'a>,
    pub capabilities: &'a Capabilities,
    pub(super) objects: &'a Objects,
    pub(super) main_kind: ObjectKind,
    pub(super) is_named_by_us: bool,
}

impl<'a> Writer<'a> {
    /// The main object.
    pub fn manifest(&self, spec: Value) -> Manifest {
        self.part(self.key, self.main_kind, spec)
    }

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

    /// The object under this key as it was sent, if there is one.
    pub fn resend(&self, key: &str) -> Option<Manifest> {
        let observed = self.observed_part(key);
        if !observed.exists() {
            return None;
        }
        let is_named_by_us = self.is_named_by_us && observed.kind == self.main_kind.name;
        Some(self.objects.resend(key, observed, is_named_by_us))
    }
}
