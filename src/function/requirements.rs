//! Required resources on the wire. Crossplane 1.x knows them as extra resources, so both are sent.

use std::collections::BTreeMap;

use super::proto::v1::resource_selector::Match;
use super::proto::v1::{Requirements, ResourceSelector, Resources};
use crate::engine::{Caller, Fetched, Given, Requirement};

type Answers = BTreeMap<String, Resources>;

pub fn read<'a>(extra: &'a Answers, required: &'a Answers, states_capabilities: bool) -> Fetched<'a> {
    let caller = if states_capabilities || !required.is_empty() {
        Caller::Crossplane2
    } else if extra.is_empty() {
        Caller::Unknown
    } else {
        Caller::Crossplane1
    };
    let first = |found: &'a Resources| super::object_in(found.items.first()?);
    let answers = extra
        .iter()
        .chain(required)
        .map(|(key, found)| (key.as_str(), first(found)))
        .collect();
    Fetched {
        caller,
        answers,
        states_capabilities,
        given: Given::default(),
    }
}

pub fn write(requirements: Vec<Requirement>) -> Option<Requirements> {
    let mut all = Requirements::default();
    for Requirement {
        key,
        api_version,
        kind,
        name,
        namespace,
        needs_version_2,
    } in requirements
    {
        let selector = ResourceSelector {
            api_version,
            kind,
            r#match: Some(Match::MatchName(name)),
            namespace,
        };
        if !needs_version_2 {
            all.extra_resources.insert(key.clone(), selector.clone());
        }
        all.resources.insert(key, selector);
    }
    (!all.resources.is_empty()).then_some(all)
}
