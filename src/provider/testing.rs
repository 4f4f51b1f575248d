//! Helpers for the providers' unit tests.

use serde_json::{Value, json};

use super::interface::WriteContext;
use super::object::{Composed, Manifest};
use crate::document::{Node, Object};
use crate::plan::{DistributionFacts, Health, Management, Opened};

/// The JSON as a `Node`, as it is read from a request, where null is absent. The memory is leaked, so that a table of
/// cases needs no variable to keep it alive.
pub fn node(object: &Value) -> Node<'static> {
    if object.is_null() {
        return Node::absent();
    }
    Box::leak(Box::new(Object::from(object))).root()
}

pub fn opened(object: &Value, health: fn(&Opened) -> Health) -> &'static Opened<'static> {
    Box::leak(Box::new(Opened::new(node(object), health)))
}

/// `object` with the fields of `changes` merged in.
pub fn merged(mut object: Value, changes: &Value) -> Value {
    let Value::Object(fields) = changes else {
        return changes.clone();
    };
    for (name, change) in fields {
        object[name] = merged(object[name].take(), change);
    }
    object
}

/// An object that has nothing but this annotation.
pub fn annotated(name: &str, value: &str) -> Value {
    json!({"metadata": {"annotations": {name: value}}})
}

/// An object that has nothing but this text in the annotation `unconfirmed`.
pub fn unconfirmed(note: &str) -> Value {
    annotated("cloudfront.fn.crossplane.io/unconfirmed", note)
}

/// An object whose provider has yet to look at its present spec.
pub fn stale() -> Value {
    let synced = json!({"type": "Synced", "status": "True", "observedGeneration": 1});
    json!({"metadata": {"generation": 2}, "status": {"conditions": [synced]}})
}

pub fn manifest(spec: Value) -> Manifest {
    Manifest::new("key", String::new(), "Kind", spec)
}

/// The manifest as Crossplane gets it.
pub fn encoded(manifest: Manifest) -> Value {
    manifest.encode(None).root().to_json()
}

pub fn context<'a>(composed: &'a Composed<'a>, distribution: &'a DistributionFacts<'a>) -> WriteContext<'a> {
    WriteContext {
        composed,
        distribution: Some(distribution),
        management: Management::UNSET,
        namespace: "web",
        provider_config: None,
        dns_provider_config: None,
        environment_config: None,
    }
}
