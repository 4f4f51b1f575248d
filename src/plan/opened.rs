//! A Kubernetes object whose top-level fields are located once, so that later reads need not scan it again.

use std::sync::LazyLock;

use super::Health;
use crate::document::Node;

pub struct Opened<'a> {
    pub root: Node<'a>,
    pub api_version: &'a str,
    pub kind: &'a str,
    pub metadata: Node<'a>,
    pub spec: Node<'a>,
    pub status: Node<'a>,
    pub conditions: Vec<ObservedCondition<'a>>,
    annotations: Node<'a>,
    /// Annotations that were lost, and have been worked out again. They win over those on the object.
    restored: Vec<(&'static str, &'a str)>,
    /// The object is ours, but has lost our annotations.
    pub has_lost_annotations: bool,
    pub is_terminating: bool,
    /// The provider has yet to look at the present spec. ACK and old providers do not say, and neither
    /// does upjet for an object on which a background operation was the first to set `Synced`.
    pub is_stale: bool,
    /// The health as far as the object alone tells. The code for its kind may know more.
    pub health: Health,
}

pub struct ObservedCondition<'a> {
    pub name: &'a str,
    pub status: &'a str,
    pub details: Node<'a>,
}

impl<'a> Opened<'a> {
    pub fn new(root: Node<'a>, health: impl FnOnce(&Self) -> Health) -> Self {
        let [api_version, kind, metadata, spec, status] =
            root.pick(["apiVersion", "kind", "metadata", "spec", "status"]);
        let [annotations, deletion_time, generation] =
            metadata.pick(["annotations", "deletionTimestamp", "generation"]);
        let condition = |details: Node<'a>| {
            let [name, status] = details.pick(["type", "status"]);
            ObservedCondition {
                name: name.text(),
                status: status.text(),
                details,
            }
        };
        let mut opened = Self {
            root,
            api_version: api_version.text(),
            kind: kind.text(),
            spec,
            status,
            conditions: status.get("conditions").items().map(condition).collect(),
            annotations,
            restored: Vec::new(),
            has_lost_annotations: false,
            is_terminating: deletion_time.exists(),
            metadata,
            is_stale: false,
            health: Health::default(),
        };
        let looked_at = opened.condition("Synced").get("observedGeneration").as_integer();
        let generation = generation.as_integer();
        opened.is_stale = looked_at
            .zip(generation)
            .is_some_and(|(looked_at, generation)| looked_at < generation);
        opened.health = health(&opened);
        opened
    }

    /// Stands for an object that is not observed. Every read of it finds nothing.
    pub fn absent() -> &'static Opened<'static> {
        static ABSENT: LazyLock<Opened> = LazyLock::new(|| Opened::new(Node::absent(), |_| Health::default()));
        &ABSENT
    }

    pub fn exists(&self) -> bool {
        self.root.exists()
    }

    /// The annotation's value, unless it is absent or empty.
    pub fn annotation(&self, name: &str) -> Option<&'a str> {
        self.restored(name).or_else(|| self.annotations.get(name).filled())
    }

    /// The object's annotations, followed by the restored ones. If a name comes twice, the later value counts.
    pub fn annotations(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let on_object = self.annotations.entries().map(|(name, value)| (name, value.text()));
        on_object.chain(self.restored.iter().copied())
    }

    pub fn restore(&mut self, name: &'static str, value: &'a str) {
        self.restored.push((name, value));
    }

    pub fn has_restored(&self) -> bool {
        !self.restored.is_empty()
    }

    pub fn restored(&self, name: &str) -> Option<&'a str> {
        self.restored
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, value)| *value)
    }

    pub fn has_annotation(&self, name: &str) -> bool {
        self.annotations.get(name).exists()
    }

    pub fn condition(&self, name: &str) -> Node<'a> {
        self.conditions
            .iter()
            .find(|condition| condition.name == name)
            .map_or_else(Node::absent, |condition| condition.details)
    }

    pub fn is_condition(&self, name: &str, status: &str) -> bool {
        self.conditions
            .iter()
            .find(|condition| condition.name == name)
            .is_some_and(|condition| condition.status == status)
    }
}
