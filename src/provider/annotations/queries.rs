//! What an object's annotations say of it, for callers that need not know their names.

use serde_json::Value;

use super::names::{
    DELETION_POLICY, ENVIRONMENT_CONFIG, HOLDS_PASSWORD, ORPHAN, OUR_PREFIX, PART_OF, PROVIDER_CONFIG, READ_ONLY,
};
use crate::document::Node;
use crate::plan::Opened;

/// Whether this function composed the object.
pub fn is_ours(object: &Opened) -> bool {
    part_of(object).is_some()
}

/// The key of the resource that one of our objects is, or is a part of.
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

/// Whether an annotation says how far a provider may go.
pub fn steers_management(annotation: &str) -> bool {
    annotation == DELETION_POLICY.name || annotation == READ_ONLY.name
}

/// Whether it is one of ours that goes along when an observed object is sent again.
pub fn is_resent(annotation: &str) -> bool {
    let decided_on_each_call = [ORPHAN.name, PROVIDER_CONFIG.name, ENVIRONMENT_CONFIG.name];
    annotation.starts_with(OUR_PREFIX) && !decided_on_each_call.contains(&annotation)
}
