//! The sites under `tests/faults`, each of which shows one fault.

use std::fs;

use serde_json::Value;

use super::client::{Request, Response};
use super::files::root;
use super::json::{documents, patch, text, yaml};
use super::objects::{input, parameters};
use super::providers::UPJET;

/// A call as the files under `tests/faults` give it.
pub struct Fault {
    /// Each document of `NAME.yaml`.
    pub documents: Vec<Value>,
    pub input: Value,
    pub observed: Vec<Value>,
}

impl Fault {
    pub fn named(name: &str) -> Self {
        let load = |ending| fs::read_to_string(root().join(format!("tests/faults/{name}{ending}.yaml")));
        Self {
            documents: documents(&load("").unwrap()),
            input: load(".input").map_or_else(|_| input(UPJET), |text| yaml(&text)),
            observed: load(".observed").map_or(Vec::new(), |text| documents(&text)),
        }
    }

    /// Applies a merge patch to the first site's parameters.
    pub fn edited(mut self, change: &str) -> Self {
        patch(&mut self.documents[0]["spec"]["parameters"], &parameters(change));
        self
    }

    pub fn keys(&self) -> Vec<&str> {
        let mut keys: Vec<_> = self.observed.iter().map(key_of).collect();
        keys.sort_unstable();
        keys
    }

    pub fn answer_to(&self, document: usize) -> Response {
        let mut request = Request::new(&self.documents[document], &self.input);
        for object in &self.observed {
            request = request.observing(key_of(object), object);
        }
        request.run()
    }

    pub fn answer(&self) -> Response {
        self.answer_to(0)
    }
}

fn key_of(object: &Value) -> &str {
    text(&object["metadata"]["annotations"]["crossplane.io/composition-resource-name"])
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
pub(crate) use rows;
