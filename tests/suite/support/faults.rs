//! Results that the first release got wrong.

mod commands;
mod rules;
mod safety;
mod server;
mod serving;
mod stabilize;
mod tenants;

use std::fs;

use serde_json::{Value, json};

use crate::support::client::{Request, Response};
use crate::support::*;

/// The first call for a site. `input_change` is a merge patch to the usual input.
fn respond(provider: &str, site: &str, input_change: &str) -> Response {
    let mut input = input(provider);
    patch(&mut input, &parameters(input_change));
    Request::new(&website(provider, parameters(site)), &input).run()
}

/// A call as the files under `tests/faults` give it.
struct Fault {
    /// Each document of `NAME.yaml`.
    documents: Vec<Value>,
    input: Value,
    observed: Vec<Value>,
}

impl Fault {
    fn named(name: &str) -> Self {
        let load = |ending| fs::read_to_string(root().join(format!("tests/faults/{name}{ending}.yaml")));
        Self {
            documents: documents(&load("").unwrap()),
            input: load(".input").map_or_else(|_| input(UPJET), |text| yaml(&text)),
            observed: load(".observed").map_or(Vec::new(), |text| documents(&text)),
        }
    }

    /// Applies a merge patch to the first site's parameters.
    fn edited(mut self, change: &str) -> Self {
        patch(&mut self.documents[0]["spec"]["parameters"], &parameters(change));
        self
    }

    fn keys(&self) -> Vec<&str> {
        let mut keys: Vec<_> = self.observed.iter().map(key_of).collect();
        keys.sort_unstable();
        keys
    }

    fn answer_to(&self, document: usize) -> Response {
        let request = Request::new(&self.documents[document], &self.input);
        self.observed
            .iter()
            .fold(request, |request, object| request.observing(key_of(object), object))
            .run()
    }

    fn answer(&self) -> Response {
        self.answer_to(0)
    }
}

fn key_of(object: &Value) -> &str {
    text(&object["metadata"]["annotations"]["crossplane.io/composition-resource-name"])
}

fn status(response: &Response) -> Value {
    let composite = response.desired.as_ref().and_then(|desired| desired.composite.as_ref());
    composite.map_or(json!({}), |composite| {
        client::decode(&composite.resource)["status"].take()
    })
}

/// A test for each row: the file, the assertion, and the text that it looks for.
macro_rules! rows {
    ($($test:ident: $file:literal $([$document:literal])?, $assertion:ident, $wanted:literal;)*) => {$(
        #[test]
        fn $test() {
            $assertion(&Fault::named($file).answer_to([0 $(, $document)?].into_iter().sum()), $wanted);
        }
    )*};
}
use rows;

#[track_caller]
fn assert_refused(response: &Response, wanted: &str) {
    let refusal = response.fatal().unwrap_or("(accepted)");
    assert!(refusal.contains(wanted), "wanted the refusal {wanted}, got {refusal}");
}

#[track_caller]
fn assert_warned(response: &Response, wanted: &str) {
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
fn assert_sound(response: &Response, why: &str) {
    assert_eq!(response.condition("Valid").message, "", "{why}");
}

/// The configuration that a response sends on upjet.
fn sent(response: &Response) -> Value {
    response.resource("distribution")["spec"]["forProvider"].take()
}
