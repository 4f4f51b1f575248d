//! The controllers of cache and response headers policies.

use serde_json::{Value, json};

use super::aws::Thing;
use super::controller::{Outcome, any, assign, put, spec};
use super::ids::{POLICY, id_for};
use super::json::retain;
use super::managed::{Pass, is_ack, is_upjet};
use crate::support::text;

pub fn reconcile(pass: &mut Pass, object: &Value) -> Outcome {
    let config = if is_upjet(object) {
        spec(object)
    } else {
        any(spec(object), "/cachePolicyConfig /responseHeadersPolicyConfig")
    };
    let thing = Thing::Policy {
        name: text(&config["name"]).to_owned(),
    };
    let is_new = pass
        .assigned_id("/id")
        .is_none_or(|id| !pass.aws.things.contains_key(&id));
    if is_new && pass.aws.faults.policy_quota_is_used_up {
        return Err("TooManyCachePolicies".into());
    }
    if is_new && pass.aws.things.values().any(|other| *other == thing) {
        return Err("CachePolicyAlreadyExists".into());
    }
    let id = assign(pass, "/id", [POLICY, &id_for(text(&config["name"]))].concat());
    put(pass, object, &id, thing)?;
    let has_empty_block = {
        let mut is_found = false;
        retain(&mut config.clone(), &mut |_, value| {
            is_found |= *value == json!({});
            true
        });
        is_found
    };
    let is_community = !is_upjet(object) && !is_ack(object);
    let is_never_equal = has_empty_block || (is_community && object["kind"] == "ResponseHeadersPolicy");
    pass.aws.changes += usize::from(is_never_equal);
    Ok((
        if is_community {
            json!({"cachePolicy": {"id": id}})
        } else {
            json!({"id": id})
        },
        true,
    ))
}
