//! What several of upjet's kinds have in common.

use serde_json::json;

use crate::plan::{Facts, Health, LinkFacts, Opened};
use crate::provider::common::managed;
use crate::provider::interface::{ObjectCodec, ObservedCompanion, Read, Reading};
use crate::provider::object::ObjectKind;
use crate::provider::upjet::status;

const LOST_ID: &str = "; the provider may have stopped before it saved the id, so find it in CloudFront by its name \
    and put its id in that resource's annotation crossplane.io/external-name";

/// The codec of a single object whose id AWS assigns.
pub const fn object(kind: ObjectKind, read: Read) -> ObjectCodec {
    ObjectCodec {
        kind,
        parts: &[],
        is_named_by_us: false,
        read,
        recover: None,
        fake_status: |object, ids| status::fake(object, json!({"id": ids.id})),
    }
}

/// Reads an object that has its name in its spec, and its id in its status.
pub fn read_name_and_id<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let object = observed.object;
    let facts = LinkFacts::new(managed::spec(object).get("name"), managed::status(object).get("id"));
    Reading {
        health: health_with_lost_id_hint(object),
        facts: Facts::Link(facts),
    }
}

/// The object's health, with advice added to an AlreadyExists error. For a kind whose name is unique, and whose id AWS
/// assigns.
pub fn health_with_lost_id_hint(object: &Opened) -> Health {
    let mut health = object.health.clone();
    if let Some(failure) = &mut health.failure
        && failure.contains("AlreadyExists")
    {
        failure.push_str(LOST_ID);
    }
    health
}
