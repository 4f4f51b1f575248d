//! A provider's error is repeated in a condition, without the secrets in it.

use serde_json::json;

use crate::model::World;
use crate::support::faults::Fault;
use crate::support::*;

#[test]
fn a_providers_error_is_repeated_without_secrets_or_request_ids() {
    let mut world = World::running(
        UPJET,
        "{loadBalancer: {endpoint: lb.example.com, headers: {X-Key: hunter2}}}",
    );
    world.distort = Some(|object| {
        object["status"]["conditions"] =
            json!([{"type": "Synced", "status": "False", "message": "bad value hunter2, RequestID: 1234, try again"}])
    });
    assert_eq!(
        world.run_pipeline().condition("Deployed").message,
        "distribution: bad value (hidden), try again"
    );
}

#[test]
fn an_escaped_secret_is_hidden() {
    let response = Fault::named("safety/redact-escaped").answer();
    assert!(
        response.condition("Deployed").message.ends_with("value \"(hidden)\""),
        "{:?}",
        response.conditions
    );
}

#[test]
fn a_short_secret_leaves_the_message_readable() {
    let response = Fault::named("safety/redact-escaped")
        .edited("{loadBalancer: {headers: {X-On: '1'}}}")
        .answer();
    assert!(
        response.condition("Deployed").message.contains("distribution E1A1"),
        "{:?}",
        response.conditions
    );
}
