//! The controllers of VPC origins and of a Lambda function's permissions.

use serde_json::{Value, json};

use super::aws::{DENIED, DEPLOYMENT_TICKS, Thing};
use super::controller::{Outcome, assign, given_name, put, spec};
use super::ids::{VPC_ORIGIN, id_for};
use super::managed::{Pass, is_ack};
use crate::support::text;

/// ACK shows the id at once. upjet's creation waits for the deployment, and shows nothing until then.
pub fn vpc_origin(pass: &mut Pass, object: &Value) -> Outcome {
    let name = text(&spec(object)["vpcOriginEndpointConfig"]["name"]).to_owned();
    let id = assign(pass, "/id", [VPC_ORIGIN, &id_for(&name)].concat());
    if !pass.aws.things.contains_key(&id) {
        put(
            pass,
            object,
            &id,
            Thing::VpcOrigin {
                name,
                ticks_left: DEPLOYMENT_TICKS,
            },
        )?;
    }
    let is_deployed = matches!(pass.aws.things[&id], Thing::VpcOrigin { ticks_left: 0, .. });
    Ok(match (is_ack(object), is_deployed) {
        (true, _) => (
            json!({"id": id, "status": if is_deployed { "Deployed" } else { "Deploying" }}),
            is_deployed,
        ),
        (false, true) => (json!({"id": id}), true),
        (false, false) => (Value::Null, false),
    })
}

pub fn permission(pass: &mut Pass, object: &Value) -> Outcome {
    let id = given_name(object);
    if pass.aws.faults.permissions_are_denied && !pass.aws.things.contains_key(id) {
        return Err(DENIED.into());
    }
    let [function, action, source] =
        ["functionName", "action", "sourceArn"].map(|name| text(&spec(object)[name]).to_owned());
    put(
        pass,
        object,
        id,
        Thing::Permission {
            function,
            action,
            source,
        },
    )?;
    Ok((json!({"id": id}), true))
}
