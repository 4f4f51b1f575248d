//! A sample configuration in which every field is in use. It lists all fields, so a new field has to be added here.
//!
//! Writing the sample in a provider's format shows which fields that provider's writer knows.

use super::behavior::{Behavior, Forwarded, Lambda, LegacyCaching};
use super::choices::ForwardedCookies;
use super::distribution::{Certificate, Config, ErrorResponse, GeoRestriction, Logging, ViewerMtls};
use super::origin::{Origin, OriginGroup, OriginKind, Secret};
use crate::cloudfront::names::PathPattern;
use crate::cloudfront::text::{Set, Text};

/// Variants 0 and 1 differ in every value, so a field that a conversion drops is noticed in at least one variant.
pub fn specimen(variant: i64) -> Config {
    let text = |stem: &str| Text::from(format!("{stem}{variant}"));
    Config {
        description: text("description"),
        enabled: variant == 0,
        aliases: Set::from_iter([text("alias")]),
        certificate: Some(Certificate {
            arn: text("certificate"),
            minimum_protocol_version: text("floor"),
        }),
        default_root_object: text("root"),
        http_version: text("http"),
        ipv6: variant == 0,
        price_class: text("price"),
        web_acl_id: text("acl"),
        geo_restriction: Some(GeoRestriction {
            kind: text("kind").into(),
            countries: Set::from_iter([text("country")]),
        }),
        logging: Some(Logging {
            bucket: text("logs"),
            prefix: text("prefix"),
            include_cookies: variant == 0,
        }),
        origins: origins(variant),
        origin_groups: vec![OriginGroup {
            id: text("group"),
            members: vec![text("member")],
            status_codes: [500 + variant].into(),
        }],
        default_cache_behavior: behavior(PathPattern::default(), variant),
        cache_behaviors: vec![behavior(text("/pattern").as_str().into(), variant)],
        custom_error_responses: vec![ErrorResponse {
            error_code: 403 + variant,
            response_code: Some(200 + variant),
            response_page_path: text("page"),
            min_ttl: 19 + variant,
        }],
        tags: [("key".into(), text("tag"))].into(),
        viewer_mtls: Some(ViewerMtls {
            mode: text("mode").into(),
            trust_store_id: text("trust"),
            advertise_trust_store_ca_names: variant == 0,
            ignore_certificate_expiry: variant == 0,
        }),
        anycast_ip_list_id: text("anycast"),
    }
}

/// One origin of each kind.
fn origins(variant: i64) -> Vec<Origin> {
    let text = |stem: &str| Text::from(format!("{stem}{variant}"));
    let origin = |id, kind| Origin {
        id: text(id),
        domain_name: text("host"),
        path: text("path"),
        headers: [("name".into(), Secret(text("value")))].into(),
        connection_attempts: 1 + variant,
        connection_timeout: 3 + variant,
        shield_region: text("region"),
        access_control_id: text("access"),
        response_completion_timeout: 31 + variant,
        kind,
    };
    let read_timeout = 11 + variant;
    let keepalive_timeout = 13 + variant;
    let bucket = OriginKind::S3 {
        identity: text("identity"),
    };
    let custom = OriginKind::Custom {
        protocol_policy: text("protocol").into(),
        http_port: 15 + variant,
        https_port: 17 + variant,
        ssl_protocols: Set::from_iter([text("tls")]),
        read_timeout,
        keepalive_timeout,
        ip_address_type: text("addresses"),
    };
    let vpc = OriginKind::Vpc {
        id: text("vpc-origin"),
        read_timeout,
        keepalive_timeout,
        owner: text("owner"),
    };
    vec![origin("bucket", bucket), origin("custom", custom), origin("vpc", vpc)]
}

fn behavior(path_pattern: PathPattern, variant: i64) -> Behavior {
    let text = |stem: &str| Text::from(format!("{stem}{variant}"));
    let forwarded = Forwarded {
        query_string: variant == 0,
        query_string_cache_keys: Set::from_iter([text("query")]),
        headers: Set::from_iter([text("header")]),
        cookies: if variant == 0 {
            ForwardedCookies::Listed
        } else {
            ForwardedCookies::All
        },
        cookie_names: if variant == 0 {
            Set::from_iter([text("cookie")])
        } else {
            Set::new()
        },
    };
    let lambda = Lambda {
        arn: text("lambda"),
        include_body: variant == 0,
    };
    Behavior {
        path_pattern,
        target: text("target"),
        viewer_protocol_policy: text("viewer").into(),
        allowed_methods: Set::from_iter([text("allowed")]),
        cached_methods: Set::from_iter([text("cached")]),
        compress: variant == 0,
        smooth_streaming: variant == 0,
        cache_policy: text("cache"),
        origin_request_policy: text("request"),
        response_headers_policy: text("response"),
        legacy: Some(LegacyCaching {
            min_ttl: 21 + variant,
            default_ttl: 23 + variant,
            max_ttl: 25 + variant,
            forwarded,
        }),
        function_associations: [("event".into(), text("function"))].into(),
        lambda_function_associations: [("event".into(), lambda)].into(),
        trusted_key_groups: Set::from_iter([text("keys")]),
        trusted_signers: Set::from_iter([text("signer")]),
        realtime_log_config: text("realtime"),
        field_level_encryption: text("encryption"),
        grpc: variant == 0,
    }
}
