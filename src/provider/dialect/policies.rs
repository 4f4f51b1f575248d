//! Cache and response headers policies. The providers' shapes differ only in a few names.
//!
//! A block without content is left out: each provider would find it different from what it reads back.

use serde_json::{Value, json};

use crate::cloudfront::cache_policy::ALL;
use crate::cloudfront::headers::SecurityHeader;
use crate::cloudfront::{CachePolicy, Cors, HeadersPolicy, Set};
use crate::document::object;

#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Upjet,
    Ack,
    ProviderAws,
}

pub fn cache_policy(name: &str, content: &CachePolicy, spelling: Spelling) -> Value {
    let CachePolicy {
        min_ttl,
        default_ttl,
        max_ttl,
        headers,
        cookies,
        query,
        compresses,
    } = content;
    let part = |behavior: &str, list: &str, names: &Set| match &names[..] {
        [] => json!({behavior: "none"}),
        [only] if only == ALL => json!({behavior: "all"}),
        // Here it does not count the items itself.
        _ if spelling == Spelling::ProviderAws => {
            json!({behavior: "whitelist", list: {"items": names, "quantity": names.len()}})
        }
        _ => json!({behavior: "whitelist", list: {"items": names}}),
    };
    let ttl = |which: &str| [which, if spelling == Spelling::Upjet { "Ttl" } else { "TTL" }].concat();
    json!({
        "comment": name,
        "name": name,
        ttl("min"): min_ttl,
        ttl("default"): default_ttl,
        ttl("max"): max_ttl,
        "parametersInCacheKeyAndForwardedToOrigin": {
            "cookiesConfig": part("cookieBehavior", "cookies", cookies),
            "enableAcceptEncodingBrotli": compresses,
            "enableAcceptEncodingGzip": compresses,
            "headersConfig": part("headerBehavior", "headers", headers),
            "queryStringsConfig": part("queryStringBehavior", "queryStrings", query),
        },
    })
}

pub fn headers_policy(name: &str, content: &HeadersPolicy, spelling: Spelling) -> Value {
    let HeadersPolicy {
        security,
        custom,
        removed,
        cors,
    } = content;
    let block = |items: Vec<Value>| Value::from((!items.is_empty()).then(|| json!({"items": items})));
    let custom = custom
        .iter()
        .map(|(name, value)| json!({"header": name, "override": true, "value": value}));
    let blocks = security
        .values()
        .map(|(header, overrides)| security_header(header, *overrides, spelling));
    object([
        ("comment", name.into()),
        (
            "corsConfig",
            cors.as_ref().map(|cors| cors_config(cors, spelling)).into(),
        ),
        ("customHeadersConfig", block(custom.collect())),
        ("name", name.into()),
        (
            "removeHeadersConfig",
            block(removed.iter().map(|name| json!({"header": name})).collect()),
        ),
        (
            "securityHeadersConfig",
            (!security.is_empty()).then(|| blocks.collect::<Value>()).into(),
        ),
    ])
}

fn security_header(header: &SecurityHeader, overrides: bool, spelling: Spelling) -> (&'static str, Value) {
    let (name, mut block) = match header {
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
            let mut block = json!({"modeBlock": blocks, "protection": is_on});
            if !report_uri.is_empty() {
                block[if spelling == Spelling::Upjet {
                    "reportUri"
                } else {
                    "reportURI"
                }] = json!(report_uri);
            }
            ("xssProtection", block)
        }
    };
    block["override"] = overrides.into();
    (name, block)
}

fn cors_config(cors: &Cors, spelling: Spelling) -> Value {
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
    let states_exposed = !expose_headers.is_empty() || spelling == Spelling::Ack;
    object([
        ("accessControlAllowCredentials", (*credentials).into()),
        ("accessControlAllowHeaders", json!({"items": headers})),
        ("accessControlAllowMethods", json!({"items": methods})),
        ("accessControlAllowOrigins", json!({"items": origins})),
        (
            "accessControlExposeHeaders",
            states_exposed.then(|| json!({"items": expose_headers})).into(),
        ),
        ("accessControlMaxAgeSec", (*max_age).into()),
        ("originOverride", (*overrides_origin).into()),
    ])
}
