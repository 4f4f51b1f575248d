//! What upjet's status says of an object, and what it would say offline.

use serde_json::Value;

use crate::plan::Opened;
use crate::provider::common::managed;
use crate::provider::json::fields;

/// The id that AWS has assigned.
pub fn id<'a>(object: &Opened<'a>) -> Option<&'a str> {
    managed::status(object).get("id").filled()
}

/// A faked status: the spec as it was applied, and the `outputs` that AWS adds to it.
pub fn fake(object: &Value, outputs: Value) -> Value {
    let mut status = object["spec"]["forProvider"].clone();
    if let Value::Object(status) = &mut status
        && let Value::Object(outputs) = outputs
    {
        status.extend(outputs);
    }
    fields! {"atProvider": status}
}
