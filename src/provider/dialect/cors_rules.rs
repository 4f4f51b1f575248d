//! A bucket's CORS rules, which upjet and ACK spell alike.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::document::Node;
use crate::plan::kinds::bucket::CorsRule;

pub fn write(rules: &BTreeSet<CorsRule>) -> Value {
    let rule = |CorsRule {
                    origins,
                    methods,
                    headers,
                }: &CorsRule| json!({"allowedHeaders": headers, "allowedMethods": methods, "allowedOrigins": origins});
    rules.iter().map(rule).collect()
}

pub fn read(rules: Node) -> BTreeSet<CorsRule> {
    let rule = |rule: Node| {
        let lists = rule.pick(["allowedOrigins", "allowedMethods", "allowedHeaders"]);
        let [origins, methods, headers] = lists.map(|list| list.items().map(|item| item.text().into()).collect());
        CorsRule {
            origins,
            methods,
            headers,
        }
    };
    rules.items().map(rule).collect()
}
