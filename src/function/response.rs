//! Writes the engine's answer as Crossplane's response.

use bytes::Bytes;
use serde_json::Value;

use super::objects::object_in;
use super::proto::v1::{self, Ready, Resource, ResponseMeta, RunFunctionResponse, Severity, State, Status, Target};
use super::requirements;
use crate::engine::{self, Answer};

/// How long Crossplane may cache a response. With realtime compositions this is also how often it calls when nothing
/// changes.
const TTL_SECONDS: i64 = 60;
/// The shorter TTL during a rollout. Crossplane sees no event when a dropped DNS record goes, and few events while its
/// circuit breaker is open.
const TTL_SECONDS_WHILE_WAITING: i64 = 5;

/// `tag`, `desired` and `context` are the request's. The answer is added to `desired`.
pub fn write(answer: Answer, tag: String, mut desired: State, context: Option<Bytes>) -> RunFunctionResponse {
    let is_refused = answer.is_refused();
    for resource in answer.resources {
        add_resource(&mut desired, resource);
    }
    if let Some(status) = &answer.status {
        add_status(&mut desired, status);
    }
    if answer.is_waiting {
        mark_composite_unready(&mut desired);
    }

    let seconds = if answer.expects_progress {
        TTL_SECONDS_WHILE_WAITING
    } else {
        TTL_SECONDS
    };
    let ttl = Some(prost_types::Duration { seconds, nanos: 0 });
    RunFunctionResponse {
        meta: Some(ResponseMeta { tag, ttl }),
        desired: Some(desired),
        results: results(&answer.conditions, is_refused),
        context,
        requirements: requirements::write(answer.requirements),
        conditions: answer.conditions.into_iter().map(write_condition).collect(),
    }
}

fn add_resource(desired: &mut State, resource: engine::Desired) {
    let entry = desired.resources.entry(resource.key).or_default();
    entry.resource = Some(resource.object.into_encoded());
    match resource.ready {
        Some(true) => entry.set_ready(Ready::True),
        Some(false) => entry.set_ready(Ready::False),
        None => {}
    }
}

/// Adds our fields to the composite's status, and keeps the fields that earlier steps put there.
fn add_status(desired: &mut State, status: &Value) {
    let Value::Object(fields) = status else {
        return;
    };
    if fields.is_empty() {
        return;
    }
    let composite = desired.composite.get_or_insert_default();
    let object = object_in(composite).unwrap_or_default();
    composite.resource = Some(object.extended("status", fields).into_encoded());
}

fn mark_composite_unready(desired: &mut State) {
    let composite = desired.composite.get_or_insert_with(|| Resource {
        resource: Some(Bytes::new()),
        ..Resource::default()
    });
    composite.set_ready(Ready::False);
}

/// The results, each of which Crossplane turns into an event. So a condition gets a result only while its message is
/// new. A refusal gets a result on every call, since only a Fatal result stops the pipeline.
fn results(conditions: &[engine::Condition], is_refused: bool) -> Vec<v1::Result> {
    let severity = if is_refused { Severity::Fatal } else { Severity::Warning };
    let mut results = Vec::new();
    for condition in conditions {
        let states_the_refusal = is_refused && condition.name == engine::VALID;
        if condition.needs_event || states_the_refusal {
            results.push(v1::Result {
                severity: severity.into(),
                message: condition.message.clone(),
                reason: Some(condition.reason.to_owned()),
                target: Some(Target::CompositeAndClaim.into()),
            });
        }
    }
    results
}

fn write_condition(condition: engine::Condition) -> v1::Condition {
    let status = match condition.status {
        Some(true) => Status::ConditionTrue,
        Some(false) => Status::ConditionFalse,
        None => Status::ConditionUnknown,
    };
    v1::Condition {
        r#type: condition.name.to_owned(),
        status: status.into(),
        reason: condition.reason.to_owned(),
        message: Some(condition.message).filter(|message| !message.is_empty()),
        target: Some(Target::CompositeAndClaim.into()),
    }
}
