//! Encodes a distribution as CloudFront's API reads it back, less the quantities.
//!
//! provider-aws and ACK both start from this form.

use std::sync::OnceLock;

use serde_json::Value;

use super::{Dialect, list, methods, texts, unless_empty, unless_zero};
use crate::cloudfront::values::IDENTITY_PREFIX;
use crate::cloudfront::*;
use crate::document::{Node, at_mut, each_mut, object, remove};

pub static DIALECT: Dialect = Dialect {
    is_terraform: false,
    write,
    behaviors: "cacheBehaviors",
    origins: "origins",
    groups: "originGroups",
    error_responses: "customErrorResponses",
    logging: "logging",
    countries: "items",
    id: "id",
    members: "members",
    headers: ["customHeaders", "headerName", "headerValue"],
    functions: "functionAssociations",
    lambdas: "lambdaFunctionAssociations",
    lambda_arn: "lambdaFunctionARN",
    modelled: OnceLock::new(),
    readable: OnceLock::new(),
};

pub const BEHAVIORS: &[&str] = &["cacheBehaviors", "items"];
pub const ORIGINS: &[&str] = &["origins", "items"];
/// The collections outside any behavior that may be empty.
pub const TOP_COLLECTIONS: [&[&str]; 5] = [
    &["aliases"],
    &["cacheBehaviors"],
    &["customErrorResponses"],
    &["originGroups"],
    &["restrictions", "geoRestriction"],
];
/// The same within a behavior.
pub const BEHAVIOR_COLLECTIONS: [&[&str]; 6] = [
    &["functionAssociations"],
    &["lambdaFunctionAssociations"],
    &["trustedKeyGroups"],
    &["trustedSigners"],
    &["forwardedValues", "headers"],
    &["forwardedValues", "queryStringCacheKeys"],
];
pub const COOKIE_NAMES: &[&str] = &["forwardedValues", "cookies", "whitelistedNames"];
/// A behavior's ids that are absent, not empty, when unused.
pub const OPTIONAL_IDS: [&str; 4] = [
    "cachePolicyID",
    "originRequestPolicyID",
    "responseHeadersPolicyID",
    "realtimeLogConfigARN",
];

fn collection(entries: impl IntoIterator<Item = impl Into<Value>>) -> Value {
    object([("items", list(entries))])
}

pub fn is_filled(value: &Value, collection: &[&str]) -> bool {
    collection.iter().fold(value, |value, name| &value[name])["items"]
        .get(0)
        .is_some()
}

/// Gives an empty collection an explicit `items: []`.
pub fn state_empty(value: &mut Value, collection: &[&str]) {
    if let Some(Value::Object(collection)) = at_mut(value, collection) {
        collection.entry("items").or_insert_with(|| Value::Array(Vec::new()));
    }
}

pub fn behaviors_mut(config: &mut Value, mut visit: impl FnMut(&mut Value)) {
    each_mut(config, BEHAVIORS).for_each(&mut visit);
    config.get_mut("defaultCacheBehavior").into_iter().for_each(visit);
}

/// Distributions from before 2020 read back other TLS settings with CloudFront's own certificate.
pub fn keep_default_certificate(wanted: &mut Value, accepted: Node) {
    let (certificate, accepted) = (&mut wanted["viewerCertificate"], accepted.get("viewerCertificate"));
    if certificate["cloudFrontDefaultCertificate"] == true && accepted.get("certificateSource").text() == "cloudfront" {
        for field in ["minimumProtocolVersion", "sslSupportMethod"] {
            match accepted.get(field).filled() {
                Some(value) => certificate[field] = value.into(),
                None => _ = remove(certificate, &[field]),
            }
        }
    }
}

pub fn write(config: &Config) -> Value {
    let Config {
        description,
        enabled,
        aliases,
        certificate,
        default_root_object,
        http_version,
        ipv6,
        price_class,
        web_acl_id,
        geo_restriction,
        logging,
        origins,
        origin_groups,
        default_cache_behavior,
        cache_behaviors,
        custom_error_responses,
        tags: _,
        viewer_mtls,
        anycast_ip_list_id,
    } = config;
    let geo = object([
        (
            "restrictionType",
            geo_restriction.as_ref().map_or("none", |geo| geo.kind.as_str()).into(),
        ),
        (
            "items",
            list(geo_restriction.iter().flat_map(|geo| texts(&geo.countries))),
        ),
    ]);
    let Logging {
        bucket,
        prefix,
        include_cookies,
    } = logging.clone().unwrap_or_default();
    let logging = [
        ("enabled", logging.is_some().into()),
        ("bucket", bucket.as_str().into()),
        ("prefix", prefix.as_str().into()),
        ("includeCookies", include_cookies.into()),
    ];
    object([
        ("aliases", collection(texts(aliases))),
        ("anycastIPListID", unless_empty(anycast_ip_list_id)),
        ("cacheBehaviors", collection(cache_behaviors.iter().map(behavior))),
        ("comment", description.as_str().into()),
        (
            "customErrorResponses",
            collection(custom_error_responses.iter().map(error_response)),
        ),
        ("defaultCacheBehavior", behavior(default_cache_behavior)),
        ("defaultRootObject", default_root_object.as_str().into()),
        ("enabled", (*enabled).into()),
        ("httpVersion", http_version.as_str().into()),
        ("isIPV6Enabled", (*ipv6).into()),
        ("logging", object(logging)),
        ("originGroups", collection(origin_groups.iter().map(group))),
        ("origins", collection(origins.iter().map(origin))),
        ("priceClass", price_class.as_str().into()),
        ("restrictions", object([("geoRestriction", geo)])),
        ("viewerCertificate", viewer_certificate(certificate.as_ref())),
        ("viewerMtlsConfig", viewer_mtls.as_ref().map(mtls).into()),
        ("webACLID", web_acl_id.as_str().into()),
    ])
}

/// With its own certificate CloudFront stores `TLSv1` and `vip`, whatever it is sent.
fn viewer_certificate(certificate: Option<&Certificate>) -> Value {
    let arn = certificate.map(|certificate| certificate.arn.as_str());
    object([
        ("acmCertificateARN", arn.into()),
        ("certificate", arn.into()),
        ("certificateSource", arn.map_or("cloudfront", |_| "acm").into()),
        ("cloudFrontDefaultCertificate", arn.is_none().into()),
        (
            "minimumProtocolVersion",
            certificate
                .map_or("TLSv1", |certificate| &certificate.minimum_protocol_version)
                .into(),
        ),
        ("sslSupportMethod", arn.map_or("vip", |_| "sni-only").into()),
    ])
}

fn mtls(
    ViewerMtls {
        mode,
        trust_store_id,
        advertise_trust_store_ca_names,
        ignore_certificate_expiry,
    }: &ViewerMtls,
) -> Value {
    let trust = object([
        ("advertiseTrustStoreCaNames", (*advertise_trust_store_ca_names).into()),
        ("ignoreCertificateExpiry", (*ignore_certificate_expiry).into()),
        ("trustStoreID", trust_store_id.as_str().into()),
    ]);
    let trust = if trust_store_id.is_empty() { Value::Null } else { trust };
    object([("mode", mode.as_str().into()), ("trustStoreConfig", trust)])
}

fn origin(origin: &Origin) -> Value {
    let Origin {
        id,
        domain_name,
        path,
        headers,
        connection_attempts,
        connection_timeout,
        shield_region,
        access_control_id,
        response_completion_timeout,
        kind,
    } = origin;
    let header = |(name, value): (&Text, &Secret)| {
        object([
            ("headerName", name.as_str().into()),
            ("headerValue", value.0.as_str().into()),
        ])
    };
    let kind = match kind {
        OriginKind::S3 { identity } => {
            let path = if identity.is_empty() {
                String::new()
            } else {
                format!("{IDENTITY_PREFIX}{identity}")
            };
            ("s3OriginConfig", object([("originAccessIdentity", path.into())]))
        }
        OriginKind::Custom {
            protocol_policy,
            http_port,
            https_port,
            ssl_protocols,
            read_timeout,
            keepalive_timeout,
            ip_address_type,
        } => (
            "customOriginConfig",
            object([
                ("httpPort", (*http_port).into()),
                ("httpSPort", (*https_port).into()),
                ("ipAddressType", unless_empty(ip_address_type)),
                ("originKeepaliveTimeout", (*keepalive_timeout).into()),
                ("originProtocolPolicy", protocol_policy.as_str().into()),
                ("originReadTimeout", (*read_timeout).into()),
                ("originSSLProtocols", collection(texts(ssl_protocols))),
            ]),
        ),
        OriginKind::Vpc {
            id,
            read_timeout,
            keepalive_timeout,
            owner,
        } => (
            "vpcOriginConfig",
            object([
                ("originKeepaliveTimeout", (*keepalive_timeout).into()),
                ("originReadTimeout", (*read_timeout).into()),
                ("ownerAccountID", unless_empty(owner)),
                ("vpcOriginID", id.as_str().into()),
            ]),
        ),
    };
    object([
        ("connectionAttempts", (*connection_attempts).into()),
        ("connectionTimeout", (*connection_timeout).into()),
        ("customHeaders", collection(headers.iter().map(header))),
        ("domainName", domain_name.as_str().into()),
        ("id", id.as_str().into()),
        ("originAccessControlID", access_control_id.as_str().into()),
        ("originPath", path.as_str().into()),
        (
            "originShield",
            object([
                ("enabled", (!shield_region.is_empty()).into()),
                ("originShieldRegion", unless_empty(shield_region)),
            ]),
        ),
        (
            "responseCompletionTimeout",
            unless_zero(*response_completion_timeout).into(),
        ),
        kind,
    ])
}

fn group(
    OriginGroup {
        id,
        members,
        status_codes,
    }: &OriginGroup,
) -> Value {
    object([
        (
            "failoverCriteria",
            object([("statusCodes", collection(status_codes.iter().copied()))]),
        ),
        ("id", id.as_str().into()),
        (
            "members",
            collection(
                members
                    .iter()
                    .map(|member| object([("originID", member.as_str().into())])),
            ),
        ),
    ])
}

fn behavior(behavior: &Behavior) -> Value {
    let Behavior {
        path_pattern,
        target,
        viewer_protocol_policy,
        allowed_methods,
        cached_methods,
        compress,
        smooth_streaming,
        cache_policy,
        origin_request_policy,
        response_headers_policy,
        legacy,
        function_associations,
        lambda_function_associations,
        trusted_key_groups,
        trusted_signers,
        realtime_log_config,
        field_level_encryption,
        grpc,
    } = behavior;
    let trust = |trusted: &Set| {
        object([
            ("enabled", (!trusted.is_empty()).into()),
            ("items", list(texts(trusted))),
        ])
    };
    let function = |(event, arn): (&Text, &Text)| {
        object([
            ("eventType", event.as_str().into()),
            ("functionARN", arn.as_str().into()),
        ])
    };
    let lambda = |(event, Lambda { arn, include_body }): (&Text, &Lambda)| {
        object([
            ("eventType", event.as_str().into()),
            ("includeBody", (*include_body).into()),
            ("lambdaFunctionARN", arn.as_str().into()),
        ])
    };
    let legacy = legacy.as_ref();
    object([
        (
            "allowedMethods",
            object([
                ("cachedMethods", collection(methods(cached_methods))),
                ("items", list(methods(allowed_methods))),
            ]),
        ),
        ("cachePolicyID", unless_empty(cache_policy)),
        ("compress", (*compress).into()),
        ("defaultTTL", legacy.map(|legacy| legacy.default_ttl).into()),
        ("fieldLevelEncryptionID", field_level_encryption.as_str().into()),
        (
            "forwardedValues",
            legacy.map(|legacy| forwarded(&legacy.forwarded)).into(),
        ),
        (
            "functionAssociations",
            collection(function_associations.iter().map(function)),
        ),
        ("grpcConfig", grpc.then(|| object([("enabled", true.into())])).into()),
        (
            "lambdaFunctionAssociations",
            collection(lambda_function_associations.iter().map(lambda)),
        ),
        ("maxTTL", legacy.map(|legacy| legacy.max_ttl).into()),
        ("minTTL", legacy.map(|legacy| legacy.min_ttl).into()),
        ("originRequestPolicyID", unless_empty(origin_request_policy)),
        ("pathPattern", unless_empty(path_pattern.as_str())),
        ("realtimeLogConfigARN", unless_empty(realtime_log_config)),
        ("responseHeadersPolicyID", unless_empty(response_headers_policy)),
        ("smoothStreaming", (*smooth_streaming).into()),
        ("targetOriginID", target.as_str().into()),
        ("trustedKeyGroups", trust(trusted_key_groups)),
        ("trustedSigners", trust(trusted_signers)),
        ("viewerProtocolPolicy", viewer_protocol_policy.as_str().into()),
    ])
}

fn forwarded(
    Forwarded {
        query_string,
        query_string_cache_keys,
        headers,
        cookies,
        cookie_names,
    }: &Forwarded,
) -> Value {
    let names = (!cookie_names.is_empty()).then(|| collection(texts(cookie_names)));
    object([
        (
            "cookies",
            object([("forward", cookies.as_str().into()), ("whitelistedNames", names.into())]),
        ),
        ("headers", collection(texts(headers))),
        ("queryString", (*query_string).into()),
        ("queryStringCacheKeys", collection(texts(query_string_cache_keys))),
    ])
}

fn error_response(
    ErrorResponse {
        error_code,
        response_code,
        response_page_path,
        min_ttl,
    }: &ErrorResponse,
) -> Value {
    object([
        ("errorCachingMinTTL", (*min_ttl).into()),
        ("errorCode", (*error_code).into()),
        (
            "responseCode",
            response_code.map(|code| code.to_string()).unwrap_or_default().into(),
        ),
        ("responsePagePath", response_page_path.as_str().into()),
    ])
}
