//! A `google.protobuf.Struct` that keeps its bytes.
//!
//! Only what is asked for is parsed, so an object that is passed on comes out byte for byte, at any depth.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use bytes::Bytes;
use serde_json::{Map, Value};

use super::Tree;
use super::view::Node;
use super::wire::{self, Encoder};

#[derive(Default)]
pub struct Object {
    encoded: Bytes,
    damaged: AtomicBool,
}

impl Object {
    pub fn root(&self) -> Node<'_> {
        Node::root(&self.encoded, &self.damaged)
    }

    pub fn bytes(&self) -> usize {
        self.encoded.len()
    }

    pub fn into_encoded(self) -> Bytes {
        self.encoded
    }

    /// Whether a read met malformed or too deeply nested data. Such data reads as absent, so a
    /// result that was built from a damaged object must be thrown away.
    pub fn is_damaged(&self) -> bool {
        self.damaged.load(Ordering::Relaxed)
    }

    /// Sets fields within the top-level object `key`, and leaves the bytes of all others alone.
    pub fn extended(&self, key: &str, fields: &Map<String, Value>) -> Self {
        let (old, others) = wire::take_entries(&self.encoded, |name| name == key);
        let old = old
            .first()
            .and_then(|value| wire::delimited(wire::STRUCT, value))
            .unwrap_or_default()
            .0;
        let (_, kept) = wire::take_entries(old, |name| fields.contains_key(name));
        Encoder::extended(&others, key, &kept, fields).into()
    }
}

impl From<Bytes> for Object {
    fn from(encoded: Bytes) -> Self {
        Self {
            encoded,
            damaged: false.into(),
        }
    }
}

impl From<&Value> for Object {
    fn from(value: &Value) -> Self {
        value.as_object().map(Encoder::of_fields).unwrap_or_default().into()
    }
}

impl From<&Tree> for Object {
    fn from(tree: &Tree) -> Self {
        match tree {
            Tree::Fields(fields) => Encoder::of_branches(fields).into(),
            other => Self::from(&other.to_json()),
        }
    }
}

impl Clone for Object {
    fn clone(&self) -> Self {
        Self {
            encoded: self.encoded.clone(),
            damaged: self.is_damaged().into(),
        }
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.encoded == other.encoded
    }
}

/// Objects hold Secrets and origin headers, so their content is never printed.
impl fmt::Debug for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Object").finish_non_exhaustive()
    }
}
