//! A call by stages, each request reaching one stage further than the last, and how a call scales.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/suite/support/client.rs"]
mod client;

use client::{Request, Response};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use prost::Message;
use serde_json::{Value, json};

/// As in the binary.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn observing(recorded: &Value) -> Request {
    let observed = recorded["observed"].as_object().unwrap();
    observed.iter().fold(
        Request::new(&recorded["composite"], &recorded["input"]),
        |request, (key, object)| request.observing(key, object),
    )
}

fn requests() -> Vec<(&'static str, Request)> {
    let recorded: Value = serde_json::from_str(include_str!("settled-site.json")).unwrap();
    let mut refused = recorded["composite"].clone();
    refused["spec"]["parameters"]["bucket"]["path"] = "no slash".into();
    let mut distribution = recorded["observed"]["distribution"].clone();
    distribution["metadata"] = json!({});
    distribution.as_object_mut().unwrap().remove("status");
    let stabilizing = Request::new(&json!({}), &json!({"mode": "Stabilize"})).desiring("cdn", &distribution);
    let mut requests = vec![
        ("stage/an empty request", Request::default()),
        ("stage/resolve, and refuse", Request::new(&refused, &recorded["input"])),
        (
            "stage/resolve, plan and write a new site",
            Request::new(&recorded["composite"], &recorded["input"]),
        ),
        (
            "stage/resolve, observe, plan and write a settled site",
            observing(&recorded),
        ),
        (
            "stage/stabilize",
            stabilizing.observing("cdn", &recorded["observed"]["distribution"]),
        ),
    ];
    for (name, count) in [("scale/25 behaviors", 25), ("scale/250 behaviors", 250)] {
        let mut site = recorded.clone();
        let behavior = |index| json!({"pathPattern": format!("/section-{index}/*"), "targetOriginID": "s3Origin"});
        site["composite"]["spec"]["parameters"]["cacheBehaviors"] = (0..count).map(behavior).collect();
        let answer = function_cloudfront::run_function(observing(&site).encode_to_vec()).unwrap();
        let sent =
            Response::decode(&*answer).unwrap().resource("distribution")["spec"]["forProvider"]["orderedCacheBehavior"]
                .clone();
        site["observed"]["distribution"]["spec"]["forProvider"]["orderedCacheBehavior"] = sent.clone();
        site["observed"]["distribution"]["status"]["atProvider"]["orderedCacheBehavior"] = sent;
        requests.push((name, observing(&site)));
    }
    let mut other = recorded["observed"]["distribution"].clone();
    other["metadata"]["annotations"] = json!({});
    let padded = (0..50).fold(observing(&recorded), |request, index| {
        request.observing(&format!("other-{index}"), &other)
    });
    requests.push(("scale/ten times the observed size", padded));
    requests
}

fn stages(criterion: &mut Criterion) {
    for (name, request) in requests() {
        let bytes = request.encode_to_vec();
        criterion.bench_function(name, |bencher| {
            bencher.iter_batched(
                || bytes.clone(),
                function_cloudfront::run_function,
                BatchSize::LargeInput,
            )
        });
    }
}

criterion_group!(benches, stages);
criterion_main!(benches);
