//! Between Crossplane's messages and the engine.
//!
//! Whatever the engine has no opinion on is moved from the request to the response unread.

mod requirements;

use std::collections::BTreeMap;

use bytes::Bytes;
use serde_json::Value;

use crate::document::Object;
use crate::engine::{self, Answer, Call};
use proto::v1::{
    Condition, Ready, Resource, ResponseMeta, RunFunctionRequest, RunFunctionResponse, Severity, State, Status, Target,
};

pub mod proto {
    #[allow(clippy::all, reason = "generated")]
    pub mod v1 {
        tonic::include_proto!("apiextensions.r#fn.proto.v1");

        macro_rules! debug_without_content {
            ($($message:ident),*) => {$(
                impl std::fmt::Debug for $message {
                    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        formatter.debug_struct(stringify!($message)).finish_non_exhaustive()
                    }
                }
            )*};
        }

        debug_without_content!(CredentialData, Resource, RunFunctionRequest, RunFunctionResponse);
    }

    #[allow(clippy::all, reason = "generated")]
    pub mod v1beta1 {
        tonic::include_proto!("apiextensions.r#fn.proto.v1beta1");
    }

    pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));
}

/// With realtime compositions this is also how often Crossplane calls when nothing changes.
const TTL_SECONDS: i64 = 60;
/// Crossplane sees no event when a dropped record goes, and few while its circuit breaker is open.
const TTL_SECONDS_WHILE_WAITING: i64 = 5;

fn object_in(resource: &Resource) -> Option<Object> {
    resource.resource.clone().map(Object::from)
}

fn objects(state: &State) -> BTreeMap<&str, Object> {
    state
        .resources
        .iter()
        .filter_map(|(key, resource)| Some((key.as_str(), object_in(resource)?)))
        .collect()
}

pub fn run(request: RunFunctionRequest) -> RunFunctionResponse {
    let RunFunctionRequest {
        meta,
        observed,
        desired,
        input,
        context,
        extra_resources,
        required_resources,
        ..
    } = request;
    let meta = meta.unwrap_or_default();
    let (observed, mut desired) = (observed.unwrap_or_default(), desired.unwrap_or_default());
    let Answer {
        resources,
        status,
        is_waiting,
        expects_progress,
        conditions,
        requirements,
        found,
        ..
    } = engine::run(&Call {
        composite: &observed.composite.as_ref().and_then(object_in).unwrap_or_default(),
        observed: objects(&observed),
        desired: objects(&desired),
        input: &input.unwrap_or_default().into(),
        context: &context.clone().unwrap_or_default().into(),
        fetched: requirements::read(&extra_resources, &required_resources, !meta.capabilities.is_empty()),
    });

    for engine::Desired { key, object, ready } in resources {
        let resource = desired.resources.entry(key).or_default();
        resource.resource = Some(object.into_encoded());
        if let Some(ready) = ready {
            resource.set_ready(if ready { Ready::True } else { Ready::False });
        }
    }
    if let Some(Value::Object(fields)) =
        status.filter(|status| status.as_object().is_some_and(|fields| !fields.is_empty()))
    {
        let composite = desired.composite.get_or_insert_default();
        composite.resource = Some(
            object_in(composite)
                .unwrap_or_default()
                .extended("status", &fields)
                .into_encoded(),
        );
    }
    if is_waiting {
        desired
            .composite
            .get_or_insert_with(|| Resource {
                resource: Some(Bytes::new()),
                ..Resource::default()
            })
            .set_ready(Ready::False);
    }

    let target = Some(Target::CompositeAndClaim.into());
    let is_refused = !found.errors.is_empty();
    let results = conditions
        .iter()
        .filter(|condition| condition.is_news || (is_refused && condition.name == engine::VALID));
    let results = results.map(|condition| proto::v1::Result {
        severity: if is_refused { Severity::Fatal } else { Severity::Warning }.into(),
        message: condition.message.clone(),
        reason: Some(condition.reason.to_owned()),
        target,
    });
    let results = results.collect();
    let conditions = conditions.into_iter().map(|condition| Condition {
        r#type: condition.name.to_owned(),
        status: condition
            .status
            .map_or(Status::ConditionUnknown, |is_true| {
                if is_true {
                    Status::ConditionTrue
                } else {
                    Status::ConditionFalse
                }
            })
            .into(),
        reason: condition.reason.to_owned(),
        message: Some(condition.message).filter(|message| !message.is_empty()),
        target,
    });
    let seconds = if expects_progress {
        TTL_SECONDS_WHILE_WAITING
    } else {
        TTL_SECONDS
    };
    let ttl = Some(prost_types::Duration { seconds, nanos: 0 });
    RunFunctionResponse {
        meta: Some(ResponseMeta { tag: meta.tag, ttl }),
        desired: Some(desired),
        results,
        context,
        requirements: requirements::write(requirements),
        conditions: conditions.collect(),
    }
}
