//! The two types of annotation that need no parsing.

use serde_json::Value;

use crate::document::set;
use crate::plan::Opened;
use crate::provider::object::Manifest;

/// An annotation whose value is text. Empty text reads as absent.
#[derive(Clone, Copy)]
pub struct Annotation {
    pub name: &'static str,
}

/// An annotation that counts by being there. Its value is `true`.
#[derive(Clone, Copy)]
pub struct Flag {
    pub name: &'static str,
}

/// An annotation that an object has lost, with the value that has been worked out for it.
pub struct Recovered<'a> {
    pub name: &'static str,
    pub value: &'a str,
}

impl Annotation {
    pub const fn new(name: &'static str) -> Self {
        Self { name }
    }

    /// The annotation's path within an object.
    pub fn path(self) -> [&'static str; 3] {
        ["metadata", "annotations", self.name]
    }

    pub fn read<'a>(self, object: &Opened<'a>) -> Option<&'a str> {
        object.annotation(self.name)
    }

    pub fn write(self, manifest: &mut Manifest, value: &str) {
        manifest.annotate(self.name, value);
    }

    /// Copies the annotation from `observed`, if it is there.
    pub fn keep(self, manifest: &mut Manifest, observed: &Opened) {
        if let Some(value) = self.read(observed) {
            self.write(manifest, value);
        }
    }

    pub fn read_json(self, object: &Value) -> Option<&str> {
        object["metadata"]["annotations"][self.name].as_str()
    }

    pub fn write_json(self, object: &mut Value, value: impl Into<Value>) {
        set(object, &self.path(), value.into());
    }

    pub fn recovered(self, value: &str) -> Recovered<'_> {
        Recovered { name: self.name, value }
    }

    /// Whether the object had lost the annotation, and this call has worked it out again.
    pub fn was_recovered(self, object: &Opened) -> bool {
        object.restored(self.name).is_some()
    }
}

impl Flag {
    pub const fn new(name: &'static str) -> Self {
        Self { name }
    }

    pub fn is_set(self, object: &Opened) -> bool {
        object.annotation(self.name).is_some()
    }

    pub fn is_set_in(self, manifest: &Manifest) -> bool {
        manifest.has_annotation(self.name)
    }

    pub fn set(self, manifest: &mut Manifest) {
        Annotation::new(self.name).write(manifest, "true");
    }

    /// Copies the flag from `observed`, if it is there.
    pub fn keep(self, manifest: &mut Manifest, observed: &Opened) {
        Annotation::new(self.name).keep(manifest, observed);
    }

    pub fn recovered(self) -> Recovered<'static> {
        Recovered {
            name: self.name,
            value: "true",
        }
    }
}
