//! The answer that changes nothing, for a call in which the platform's settings are not yet known.

use super::answer::{Answer, Desired};
use super::call::Call;
use super::conditions;
use crate::document::{Node, Object, object, quoted};
use crate::rollout::{Awaited, Progress};

/// The first answer of a reconcile. Crossplane uses only its requirements, but it would be safe to apply.
pub fn await_environment_config(call: &Call, name: &str) -> Answer {
    let mut resources = Vec::new();
    for (key, observed) in &call.observed {
        if !call.desired.contains_key(key) {
            resources.push(Desired {
                key: (*key).to_owned(),
                object: without_status(observed.root()),
                ready: None,
            });
        }
    }
    let mut progress = Progress::default();
    let what = format!("the EnvironmentConfig {} to be fetched", quoted(name));
    progress.wait(Awaited::User, what);
    Answer {
        resources,
        is_waiting: true,
        conditions: vec![conditions::deployed(&progress)],
        ..Answer::default()
    }
}

/// The parts of an observed object that a Composition writes.
fn without_status(observed: Node) -> Object {
    let metadata = observed.get("metadata");
    let mut copy = object(["apiVersion", "kind", "spec", "data"].map(|name| (name, observed.get(name).to_json())));
    copy["metadata"] = object(["annotations", "name", "namespace"].map(|name| (name, metadata.get(name).to_json())));
    Object::from(&copy)
}
