//! Any YAML as a Website, with any YAML as its input, is answered whole or refused.
#![no_main]

use function_cloudfront::fuzzing::{parse, settle};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let documents = parse(text);
    let provider = ["aws.crossplane.io", "aws.upbound.io", "aws.m.upbound.io", "services.k8s.aws"][text.len() % 4];
    if let Some(site) = documents.first() {
        let (errors, resources) = settle(site, documents.get(1).unwrap_or(&json!({"provider": provider})));
        assert!(errors == 0 || resources == 0);
    }
});
