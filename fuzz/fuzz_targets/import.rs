//! Any YAML is imported and checked without a panic, and a Website that is said to be whole is accepted.
#![no_main]

use function_cloudfront::fuzzing::{import, parse, settle};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for document in parse(text) {
        let provider = document["apiVersion"].as_str().and_then(|version| version.strip_prefix("cloudfront.")?.split('/').next());
        let input = json!({"provider": provider.filter(|_| document["kind"] == "Distribution").unwrap_or("aws.m.upbound.io")});
        for (website, is_whole) in import(document) {
            assert!(!is_whole || settle(&website, &input).0 == 0, "{website}");
        }
    }
});
