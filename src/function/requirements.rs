//! Required resources on the wire. Crossplane 1.x knows them as extra resources, so both are sent.

use std::collections::BTreeMap;

use super::objects::object_in;
use super::proto::v1::resource_selector::Match;
use super::proto::v1::{Requirements, ResourceSelector, Resources};
use crate::engine::{Caller, Fetched, FileObjects, Requirement};

type Answers = BTreeMap<String, Resources>;

/// Collects the fetched objects, and infers Crossplane's version from the field in which they came.
pub fn read<'a>(extra: &'a Answers, required: &'a Answers, states_capabilities: bool) -> Fetched<'a> {
    let caller = if states_capabilities || !required.is_empty() {
        Caller::Crossplane2
    } else if extra.is_empty() {
        Caller::Unknown
    } else {
        Caller::Crossplane1
    };
    let mut answers = BTreeMap::new();
    for (key, resources) in extra.iter().chain(required) {
        // Each requirement selects by name, so at most one object matches.
        answers.insert(key.as_str(), resources.items.first().and_then(object_in));
    }
    Fetched {
        caller,
        answers,
        states_capabilities,
        from_files: FileObjects::default(),
    }
}

pub fn write(requirements: Vec<Requirement>) -> Option<Requirements> {
    if requirements.is_empty() {
        return None;
    }
    let mut written = Requirements::default();
    for requirement in requirements {
        let selector = ResourceSelector {
            api_version: requirement.api_version,
            kind: requirement.kind,
            r#match: Some(Match::MatchName(requirement.name)),
            namespace: requirement.namespace,
        };
        if !requirement.needs_version_2 {
            written
                .extra_resources
                .insert(requirement.key.clone(), selector.clone());
        }
        written.resources.insert(requirement.key, selector);
    }
    Some(written)
}
