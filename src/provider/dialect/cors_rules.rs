//! A bucket's CORS rules, which have the same form on upjet and ACK.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::cloudfront::Set;
use crate::document::Node;
use crate::plan::kinds::bucket::CorsRule;

pub fn write(rules: &BTreeSet<CorsRule>) -> Value {
    rules.iter().map(write_rule).collect()
}

fn write_rule(rule: &CorsRule) -> Value {
    let CorsRule {
        origins,
        methods,
        headers,
    } = rule;
    json!({"allowedHeaders": headers, "allowedMethods": methods, "allowedOrigins": origins})
}

pub fn read(rules: Node) -> BTreeSet<CorsRule> {
    rules.items().map(read_rule).collect()
}

fn read_rule(rule: Node) -> CorsRule {
    let set = |name| -> Set { rule.get(name).items().map(|item| item.text().into()).collect() };
    CorsRule {
        origins: set("allowedOrigins"),
        methods: set("allowedMethods"),
        headers: set("allowedHeaders"),
    }
}
