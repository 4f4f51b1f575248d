//! A call by stages, each request reaching one stage further than the last, and how a call scales.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/suite/support/client.rs"]
mod client;

use std::hint::black_box;
use std::time::{Duration, Instant};

use client::{Request, Response};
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

/// The time of each call that fits into two seconds, the shortest first.
fn time_calls(request: &[u8]) -> Vec<Duration> {
    let mut times = Vec::new();
    let end = Instant::now() + Duration::from_secs(2);
    while Instant::now() < end {
        let request = request.to_vec();
        let start = Instant::now();
        let answer = function_cloudfront::run_function(black_box(request));
        times.push(start.elapsed());
        black_box(answer).expect("the request decodes");
    }
    times.sort();
    times
}

fn main() {
    println!("{:<56}{:>10}{:>10}", "", "least", "median");
    for (name, request) in requests() {
        let times = time_calls(&request.encode_to_vec());
        println!("{name:<56}{:>10.1?}{:>10.1?}", times[0], times[times.len() / 2]);
    }
}
