//! The annotation `stabilized`: a JSON list of the fields that Stabilize has filled in, and of the references that it
//! has resolved.
//!
//! Once we write a field, the Composition is its field manager, so `managedFields` no longer tells which fields the
//! author never stated. This list does.

use serde_json::{Value, json};

use super::names::STABILIZED;
use crate::plan::Opened;

pub fn is_on(distribution: &Opened) -> bool {
    distribution.has_annotation(STABILIZED.name)
}

pub fn read(distribution: &Opened) -> Option<Vec<String>> {
    serde_json::from_str(STABILIZED.read(distribution)?).ok()
}

pub fn write(distribution: &mut Value, notes: &[String]) {
    STABILIZED.write_json(distribution, json!(notes).to_string());
}
