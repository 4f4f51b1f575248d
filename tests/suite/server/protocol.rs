//! The contract with Crossplane, in process.

use serde_json::{Value, json};

use crate::model::World;
use crate::support::call::small_request;
use crate::support::client::*;
use crate::support::client::{Request, Resource};
use crate::support::*;

#[test]
fn the_tag_is_echoed_and_the_ttl_is_short_only_while_aws_is_awaited() {
    let meta = Request {
        meta: Some(Meta {
            tag: "abc".into(),
            ttl: None,
        }),
        ..small_request()
    }
    .run()
    .meta
    .unwrap();
    assert_eq!(meta.tag, "abc");
    assert_eq!(meta.ttl.unwrap().seconds, 5);
    for (why, site) in [
        ("settled", "{bucket: {}}"),
        ("waiting for its user", "{bucket: {}, domain: a.other.org}"),
    ] {
        let mut world = World::of(UPJET, site);
        world.settle();
        assert_eq!(world.last.meta.unwrap().ttl.unwrap().seconds, 60, "{why}");
    }
}

#[test]
fn what_other_steps_made_passes_through_byte_for_byte() {
    let deep = (0..200).fold(json!({"leaf": 1.5}), |inner, _| json!({"inner": inner}));
    let other = Resource {
        resource: encode(&deep),
        ready: NOT_READY,
        connection_details: [("key".into(), vec![0, 255])].into(),
    };
    let composite = Resource {
        resource: encode(&json!({"spec": {"a": 1}, "status": {"theirs": [1]}})),
        ..other.clone()
    };
    let desired = State {
        composite: Some(composite),
        resources: [("other".into(), other.clone())].into(),
    };
    let response = Request {
        desired: Some(desired),
        context: Some(encode(&deep)),
        ..small_request().observing("other", &deep)
    }
    .run();
    let desired = response.desired.unwrap();
    assert_eq!(&desired.resources["other"], &other);
    assert_eq!(response.context, Some(encode(&deep)));
    let composite = desired.composite.unwrap();
    let merged = decode(&composite.resource);
    assert_eq!(&merged["spec"], &json!({"a": 1}));
    assert_eq!(&merged["status"]["theirs"], &json!([1]));
    assert_eq!(&merged["status"]["buckets"][0]["originID"], &json!("s3Origin"));
    assert_eq!(composite.connection_details, other.connection_details);
}

#[test]
fn an_empty_request_is_refused_in_the_response() {
    assert!(
        Request::default()
            .run()
            .fatal()
            .unwrap()
            .contains("spec.parameters.origins: the site has no origin")
    );
}

#[test]
fn a_refusal_is_one_fatal_result_and_adds_nothing() {
    let site = website(UPJET, parameters("{bucket: {}, ipv6: maybe, priceClass: cheap}"));
    let request = Request::new(&site, &Value::Null).desiring("other", &json!({"kind": "Other"}));
    let response = request.run();
    assert_eq!(response.results.len(), 1);
    assert_eq!(response.fatal().unwrap().lines().count(), 2);
    assert!(response.condition("Valid").is_false());
    assert_eq!(response.conditions.len(), 3);
    assert_eq!(response.desired, request.desired);
}

#[test]
fn a_key_that_an_earlier_step_uses_is_fatal() {
    let response = small_request()
        .desiring("distribution", &json!({"kind": "Other"}))
        .run();
    assert!(
        response
            .fatal()
            .unwrap()
            .starts_with("desired.resources.distribution: an earlier step uses this key")
    );
}

#[test]
fn a_malformed_observed_object_is_fatal_and_not_taken_for_an_empty_one() {
    let mut request = small_request().observing("distribution", &small_request().run().resource("distribution"));
    let bytes = &mut request
        .observed
        .as_mut()
        .unwrap()
        .resources
        .get_mut("distribution")
        .unwrap()
        .resource;
    let at = bytes.windows(11).position(|window| window == b"forProvider").unwrap();
    bytes[at + 11] = 0xff;
    assert!(request.run().fatal().unwrap().starts_with("distribution: is malformed"));
}

#[test]
fn an_observed_object_that_is_cut_short_is_fatal() {
    let mut request = small_request().observing("distribution", &small_request().run().resource("distribution"));
    request
        .observed
        .as_mut()
        .unwrap()
        .resources
        .get_mut("distribution")
        .unwrap()
        .resource
        .pop();
    assert!(request.run().fatal().unwrap().starts_with("distribution: is malformed"));
}

#[test]
fn a_warning_is_an_event_only_until_the_condition_shows_it() {
    let first = small_request().run();
    assert_eq!(
        first.results.iter().map(|result| result.severity).collect::<Vec<_>>(),
        [2]
    );
    let mut site = read("examples/sites/report-short.yaml");
    site["status"] = json!({"conditions": [{"type": "Valid", "message": first.condition("Valid").message}]});
    assert_eq!(Request::new(&site, &Value::Null).run().results, []);
}
