//! The Kubernetes objects inside Crossplane's messages. They share the request's bytes, and are not parsed here.

use std::collections::BTreeMap;

use super::proto::v1::{Resource, State};
use crate::document::Object;

pub fn object_in(resource: &Resource) -> Option<Object> {
    resource.resource.clone().map(Object::from)
}

/// Empty if the state has no composite.
pub fn composite_in(state: &State) -> Object {
    state.composite.as_ref().and_then(object_in).unwrap_or_default()
}

/// The composed resources, by their keys.
pub fn resources_in(state: &State) -> BTreeMap<&str, Object> {
    state
        .resources
        .iter()
        .filter_map(|(key, resource)| Some((key.as_str(), object_in(resource)?)))
        .collect()
}
