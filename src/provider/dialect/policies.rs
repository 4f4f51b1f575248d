//! Encodes cache policies and response headers policies. The providers' forms differ only in a few names.
//!
//! A block without content is left out: each provider would find it different from what it reads back.

use serde_json::{Map, Value, json};

use crate::cloudfront::headers::SecurityHeader;
use crate::cloudfront::values::ALL;
use crate::cloudfront::{CachePolicy, Cors, HeadersPolicy, Set};
use crate::provider::json::{fields, unless_empty};

#[derive(Clone, Copy, PartialEq)]
pub enum PolicyDialect {
    Upjet,
    Ack,
    ProviderAws,
}

pub fn cache_policy(name: &str, policy: &CachePolicy, dialect: PolicyDialect) -> Value {
    let CachePolicy {
        min_ttl,
        default_ttl,
        max_ttl,
        headers,
        cookies,
        query,
        compresses,
    } = policy;
    let mut config = fields! {
        "comment": name,
        "name": name,
        "parametersInCacheKeyAndForwardedToOrigin": fields! {
            "cookiesConfig": key_part("cookieBehavior", "cookies", cookies, dialect),
            "enableAcceptEncodingBrotli": compresses,
            "enableAcceptEncodingGzip": compresses,
            "headersConfig": key_part("headerBehavior", "headers", headers, dialect),
            "queryStringsConfig": key_part("queryStringBehavior", "queryStrings", query, dialect),
        },
    };
    let ttl = if dialect == PolicyDialect::Upjet { "Ttl" } else { "TTL" };
    for (which, seconds) in [("min", min_ttl), ("default", default_ttl), ("max", max_ttl)] {
        config[[which, ttl].concat()] = json!(seconds);
    }
    config
}

/// The cookies, the headers or the query keys of a cache key.
fn key_part(behavior_field: &str, list_field: &str, names: &Set, dialect: PolicyDialect) -> Value {
    match &names[..] {
        [] => fields! {behavior_field: "none"},
        [only] if only == ALL => fields! {behavior_field: "all"},
        _ => {
            // provider-aws does not count these items itself.
            let quantity = if dialect == PolicyDialect::ProviderAws {
                Some(names.len())
            } else {
                None
            };
            fields! {
                behavior_field: "whitelist",
                list_field: fields! {"items": json!(names), "quantity": quantity},
            }
        }
    }
}

pub fn headers_policy(name: &str, policy: &HeadersPolicy, dialect: PolicyDialect) -> Value {
    let HeadersPolicy {
        security,
        custom,
        removed,
        cors,
    } = policy;
    let custom = custom
        .iter()
        .map(|(name, value)| json!({"header": name, "override": true, "value": value}));
    let removed = removed.iter().map(|name| json!({"header": name}));
    let mut security_blocks = Map::new();
    for (header, overrides) in security.values() {
        let (field, mut block) = security_header(header, dialect);
        block["override"] = (*overrides).into();
        security_blocks.insert(field.to_owned(), block);
    }
    fields! {
        "comment": name,
        "corsConfig": cors.as_ref().map(|cors| cors_config(cors, dialect)),
        "customHeadersConfig": items_block(custom.collect()),
        "name": name,
        "removeHeadersConfig": items_block(removed.collect()),
        "securityHeadersConfig": if security.is_empty() { Value::Null } else { Value::Object(security_blocks) },
    }
}

fn items_block(items: Vec<Value>) -> Value {
    if items.is_empty() {
        return Value::Null;
    }
    fields! {"items": items}
}

/// The name of the header's block, and its content.
fn security_header(header: &SecurityHeader, dialect: PolicyDialect) -> (&'static str, Value) {
    match header {
        SecurityHeader::ContentSecurityPolicy(policy) => {
            ("contentSecurityPolicy", json!({"contentSecurityPolicy": policy}))
        }
        SecurityHeader::ContentTypeOptions => ("contentTypeOptions", json!({})),
        SecurityHeader::FrameOptions(option) => ("frameOptions", json!({"frameOption": option})),
        SecurityHeader::ReferrerPolicy(policy) => ("referrerPolicy", json!({"referrerPolicy": policy})),
        SecurityHeader::StrictTransportSecurity {
            max_age,
            include_subdomains,
            preload,
        } => (
            "strictTransportSecurity",
            json!({"accessControlMaxAgeSec": max_age, "includeSubdomains": include_subdomains, "preload": preload}),
        ),
        SecurityHeader::XssProtection {
            is_on,
            blocks,
            report_uri,
        } => {
            let uri_field = if dialect == PolicyDialect::Upjet {
                "reportUri"
            } else {
                "reportURI"
            };
            let block = fields! {"modeBlock": blocks, "protection": is_on, uri_field: unless_empty(report_uri)};
            ("xssProtection", block)
        }
    }
}

fn cors_config(cors: &Cors, dialect: PolicyDialect) -> Value {
    let Cors {
        origins,
        methods,
        headers,
        expose_headers,
        credentials,
        max_age,
        overrides_origin,
    } = cors;
    // CloudFront always returns this block, and ACK gives it a quantity only if it has a list.
    let states_exposed = !expose_headers.is_empty() || dialect == PolicyDialect::Ack;
    fields! {
        "accessControlAllowCredentials": credentials,
        "accessControlAllowHeaders": json!({"items": headers}),
        "accessControlAllowMethods": json!({"items": methods}),
        "accessControlAllowOrigins": json!({"items": origins}),
        "accessControlExposeHeaders": if states_exposed { json!({"items": expose_headers}) } else { Value::Null },
        "accessControlMaxAgeSec": *max_age,
        "originOverride": overrides_origin,
    }
}
