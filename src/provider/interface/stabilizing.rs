//! What Stabilize has to know of a provider to rewrite the user's Distribution to its fixed point: the spec that the
//! provider neither rewrites nor finds different.

use serde_json::Value;

use crate::document::Node;
use crate::plan::Opened;
use crate::provider::annotations::Annotation;

pub struct Stabilizing {
    /// The annotation that asks to adopt a distribution. With `None`, an external name that is an id asks for adoption.
    pub adoption_annotation: Option<Annotation>,
    /// Whether the provider compares the field at this path of the configuration with what is accepted.
    pub reads_back: fn(&[String]) -> bool,
    /// Gives the lists whose order in CloudFront is unknown the order that they have in `source`.
    pub arrange: fn(config: &mut Value, source: Node),
    /// Takes the suffix that a workaround has added off an origin's id.
    pub plain_id: fn(&str) -> &str,
    /// The top-level fields that Stabilize must neither add nor change.
    pub left_to_author: for<'a> fn(&Opened<'a>) -> Vec<&'a str>,
    /// Changes the settings outside the configuration, such as management policies, that would undo an edit.
    pub protect_edit: fn(desired: &mut Value, observed: &Opened),
}

impl Stabilizing {
    /// A provider states only the entries in which it differs from these.
    pub const USUAL: Self = Self {
        adoption_annotation: None,
        reads_back: |_| true,
        arrange: |_, _| {},
        plain_id: |id| id,
        left_to_author: |_| Vec::new(),
        protect_edit: |_, _| {},
    };
}
