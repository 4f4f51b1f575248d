//! Calling the function in process, and reading its answer.

use std::collections::BTreeMap;
use std::sync::Mutex;

use prost::Message;
use ring::digest::{SHA256, digest};
use serde_json::{Value, json};

use super::client::{Request, Response};
use super::effort::is_thorough;
use super::files::read;
use super::json::patch;
use super::objects::{input, parameters, website};
use super::{client, reference};

fn call_and_compare(request: &[u8]) -> Vec<u8> {
    let answer = function_cloudfront::run_function(request.to_vec()).expect("the request decodes");
    reference::compare_call(request, &answer);
    answer
}

/// The function is pure, so a quick run answers a repeated request from memory.
fn call_once(request: &[u8]) -> Vec<u8> {
    static ANSWERS: Mutex<BTreeMap<Vec<u8>, Vec<u8>>> = Mutex::new(BTreeMap::new());
    let key = digest(&SHA256, request).as_ref().to_vec();
    if let Some(answer) = ANSWERS.lock().unwrap().get(&key) {
        return answer.clone();
    }
    let answer = call_and_compare(request);
    ANSWERS.lock().unwrap().insert(key, answer.clone());
    answer
}

impl Request {
    /// Calls the function in process.
    pub fn run(&self) -> Response {
        let request = self.encode_to_vec();
        let answer = if is_thorough() {
            call_and_compare(&request)
        } else {
            call_once(&request)
        };
        Response::decode(&*answer).unwrap()
    }
}

/// The request for a small example.
pub fn small_request() -> Request {
    Request::new(&read("examples/sites/report-short.yaml"), &Value::Null)
}

/// The first call for a site. `input_change` is a merge patch to the usual input.
pub fn respond_to_site(provider: &str, site: &str, input_change: &str) -> Response {
    let mut input = input(provider);
    patch(&mut input, &parameters(input_change));
    Request::new(&website(provider, parameters(site)), &input).run()
}

pub const BASE: &str = "{bucket: {name: files}, loadBalancer: {endpoint: lb.example.com}}";

/// The same, for `BASE` with the merge patch `change`.
pub fn respond(provider: &str, change: &str, input_change: &str) -> Response {
    let mut site = parameters(BASE);
    let mut input = input(provider);
    patch(&mut site, &parameters(change));
    patch(&mut input, &parameters(input_change));
    Request::new(&website(provider, site), &input).run()
}

/// Each row has a change, and words that its refusal has.
#[track_caller]
pub fn assert_each_refused(provider: &str, input_change: &str, rows: &[(&str, &str)]) {
    for (change, wanted) in rows {
        let response = respond(provider, &format!("{{{change}}}"), input_change);
        let fault = response.fatal().unwrap_or_default();
        assert!(fault.contains(wanted), "{provider}, {change}: {fault}");
    }
}

#[track_caller]
pub fn assert_refused(response: &Response, wanted: &str) {
    let refusal = response.fatal().unwrap_or("(accepted)");
    assert!(refusal.contains(wanted), "wanted the refusal {wanted}, got {refusal}");
}

#[track_caller]
pub fn assert_warned(response: &Response, wanted: &str) {
    let valid = response.condition("Valid");
    assert_eq!(
        valid.reason, "Warnings",
        "wanted the warning {wanted}, got {}",
        valid.message
    );
    assert!(
        valid.message.contains(wanted),
        "wanted the warning {wanted}, got {}",
        valid.message
    );
}

#[track_caller]
pub fn assert_sound(response: &Response, why: &str) {
    assert_eq!(response.condition("Valid").message, "", "{why}");
}

pub fn composite_status(response: &Response) -> Value {
    let composite = response.desired.as_ref().and_then(|desired| desired.composite.as_ref());
    composite.map_or(json!({}), |composite| {
        client::decode(&composite.resource)["status"].take()
    })
}

/// The configuration that a response sends on upjet.
pub fn sent_on_upjet(response: &Response) -> Value {
    response.resource("distribution")["spec"]["forProvider"].take()
}
