//! Questions that an object's annotations answer, for callers that need not know the annotations' names.

use serde_json::Value;

use super::names::{
    DELETION_POLICY, ENVIRONMENT_CONFIG, HOLDS_PASSWORD, ORPHAN, OUR_PREFIX, PART_OF, PROVIDER_CONFIG, READ_ONLY,
};
use crate::document::Node;
use crate::plan::Opened;

/// Whether this composition function composed the object.
pub fn is_ours(object: &Opened) -> bool {
    part_of(object).is_some()
}

/// The key (composition resource name) of the resource that the object is, or is a part of. `None` if the object is not
/// ours.
pub fn part_of<'a>(object: &Opened<'a>) -> Option<&'a str> {
    PART_OF.read(object)
}

/// `part_of`, for an object in JSON.
pub fn part_of_json(object: &Value) -> Option<&str> {
    PART_OF.read_json(object)
}

pub fn was_composed_with_an_environment_config(object: Node) -> bool {
    object.at(&ENVIRONMENT_CONFIG.path()).exists()
}

pub fn holds_a_password(function: &Value) -> bool {
    function["metadata"]["annotations"].get(HOLDS_PASSWORD.name).is_some()
}

/// Whether the annotation limits what a provider may do, as management policies do.
pub fn limits_management(annotation: &str) -> bool {
    annotation == DELETION_POLICY.name || annotation == READ_ONLY.name
}

/// Whether the annotation is one of ours that is copied when an observed object is sent again.
pub fn is_copied_on_resend(annotation: &str) -> bool {
    let decided_on_each_call = [ORPHAN.name, PROVIDER_CONFIG.name, ENVIRONMENT_CONFIG.name];
    annotation.starts_with(OUR_PREFIX) && !decided_on_each_call.contains(&annotation)
}
