//! The annotation that lists the fields that Stabilize took over from the observed Distribution.
//!
//! Once we write a field, the Composition owns it. The notes remember which fields its author never stated.

use serde_json::{Value, json};

use crate::document::set;
use crate::plan::Opened;

pub const ANNOTATION: &str = "cloudfront.fn.crossplane.io/stabilized";

pub fn are_on(distribution: &Opened) -> bool {
    distribution.has_annotation(ANNOTATION)
}

pub fn read(observed: &Opened) -> Option<Vec<String>> {
    serde_json::from_str(observed.annotation(ANNOTATION)?).ok()
}

pub fn write(distribution: &mut Value, notes: &[String]) {
    let text = json!(notes).to_string();
    set(distribution, &["metadata", "annotations", ANNOTATION], text.into());
}
