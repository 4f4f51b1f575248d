//! Encodes a distribution as Terraform's AWS provider reads it back.
//!
//! An empty list or a block that is switched off is never written: upjet's typed writes drop the
//! first, and the second is read back as absent.

use std::sync::OnceLock;

use serde_json::Value;

use super::{Dialect, list, methods, texts, unless_empty};
use crate::cloudfront::values::IDENTITY_PREFIX;
use crate::cloudfront::*;
use crate::document::object;

pub static DIALECT: Dialect = Dialect {
    is_terraform: true,
    write,
    behaviors: "orderedCacheBehavior",
    origins: "origin",
    groups: "originGroup",
    error_responses: "customErrorResponse",
    logging: "loggingConfig",
    countries: "locations",
    id: "originId",
    members: "member",
    headers: ["customHeader", "name", "value"],
    functions: "functionAssociation",
    lambdas: "lambdaFunctionAssociation",
    lambda_arn: "lambdaArn",
    modelled: OnceLock::new(),
};

pub fn tags(tags: &Tags) -> Value {
    if tags.is_empty() { Value::Null } else { tags.iter().map(|(key, value)| (key.clone(), value.as_str())).collect() }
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
        tags: own_tags,
    } = config;
    let geo = object([
        ("locations", list(geo_restriction.iter().flat_map(|geo| texts(&geo.countries)))),
        ("restrictionType", geo_restriction.as_ref().map_or("none", |geo| &geo.kind).into()),
    ]);
    let logging = logging.as_ref().map(|Logging { bucket, prefix, include_cookies }| {
        object([
            ("bucket", bucket.as_str().into()),
            ("includeCookies", (*include_cookies).into()),
            ("prefix", prefix.as_str().into()),
        ])
    });
    let viewer_certificate = match certificate {
        None => object([("cloudfrontDefaultCertificate", true.into())]),
        Some(Certificate { arn, minimum_protocol_version }) => object([
            ("acmCertificateArn", arn.as_str().into()),
            ("minimumProtocolVersion", minimum_protocol_version.as_str().into()),
            ("sslSupportMethod", "sni-only".into()),
        ]),
    };
    // Empty text is stated at the top level, where late initialisation would refill an absent field.
    object([
        ("aliases", list(texts(aliases))),
        ("comment", description.as_str().into()),
        ("customErrorResponse", list(custom_error_responses.iter().map(error_response))),
        ("defaultCacheBehavior", behavior(default_cache_behavior)),
        ("defaultRootObject", default_root_object.as_str().into()),
        ("enabled", (*enabled).into()),
        ("httpVersion", http_version.as_str().into()),
        ("isIpv6Enabled", (*ipv6).into()),
        ("loggingConfig", logging.into()),
        ("orderedCacheBehavior", list(cache_behaviors.iter().map(behavior))),
        ("origin", list(origins.iter().map(origin))),
        ("originGroup", list(origin_groups.iter().map(group))),
        ("priceClass", price_class.as_str().into()),
        ("restrictions", object([("geoRestriction", geo)])),
        ("tags", tags(own_tags)),
        ("viewerCertificate", viewer_certificate),
        ("webAclId", web_acl_id.as_str().into()),
    ])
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
        kind,
    } = origin;
    let header = |(name, value): (&String, &Secret)| {
        object([("name", name.as_str().into()), ("value", value.0.as_str().into())])
    };
    let shield = (!shield_region.is_empty())
        .then(|| object([("enabled", true.into()), ("originShieldRegion", shield_region.as_str().into())]));
    let kind = match kind {
        OriginKind::S3 { identity } if identity.is_empty() => ("s3OriginConfig", Value::Null),
        OriginKind::S3 { identity } => {
            ("s3OriginConfig", object([("originAccessIdentity", format!("{IDENTITY_PREFIX}{identity}").into())]))
        }
        OriginKind::Custom {
            protocol_policy,
            http_port,
            https_port,
            ssl_protocols,
            read_timeout,
            keepalive_timeout,
        } => (
            "customOriginConfig",
            object([
                ("httpPort", (*http_port).into()),
                ("httpsPort", (*https_port).into()),
                ("originKeepaliveTimeout", (*keepalive_timeout).into()),
                ("originProtocolPolicy", protocol_policy.as_str().into()),
                ("originReadTimeout", (*read_timeout).into()),
                ("originSslProtocols", list(texts(ssl_protocols))),
            ]),
        ),
        OriginKind::Vpc { id, read_timeout, keepalive_timeout } => (
            "vpcOriginConfig",
            object([
                ("originKeepaliveTimeout", (*keepalive_timeout).into()),
                ("originReadTimeout", (*read_timeout).into()),
                ("vpcOriginId", id.as_str().into()),
            ]),
        ),
    };
    object([
        ("connectionAttempts", (*connection_attempts).into()),
        ("connectionTimeout", (*connection_timeout).into()),
        ("customHeader", list(headers.iter().map(header))),
        ("domainName", domain_name.as_str().into()),
        ("originAccessControlId", unless_empty(access_control_id)),
        ("originId", id.as_str().into()),
        ("originPath", unless_empty(path)),
        ("originShield", shield.into()),
        kind,
    ])
}

fn group(OriginGroup { id, members, status_codes }: &OriginGroup) -> Value {
    object([
        ("failoverCriteria", object([("statusCodes", list(status_codes.iter().copied()))])),
        ("member", list(members.iter().map(|member| object([("originId", member.as_str().into())])))),
        ("originId", id.as_str().into()),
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
    } = behavior;
    let function = |(event, arn): (&String, &String)| {
        object([("eventType", event.as_str().into()), ("functionArn", arn.as_str().into())])
    };
    let lambda = |(event, Lambda { arn, include_body }): (&String, &Lambda)| {
        object([
            ("eventType", event.as_str().into()),
            ("includeBody", (*include_body).into()),
            ("lambdaArn", arn.as_str().into()),
        ])
    };
    let legacy = legacy.as_ref();
    object([
        ("allowedMethods", list(methods(allowed_methods))),
        ("cachePolicyId", unless_empty(cache_policy)),
        ("cachedMethods", list(methods(cached_methods))),
        ("compress", (*compress).into()),
        ("defaultTtl", legacy.map(|legacy| legacy.default_ttl).into()),
        ("fieldLevelEncryptionId", unless_empty(field_level_encryption)),
        ("forwardedValues", legacy.map(|legacy| forwarded(&legacy.forwarded)).into()),
        ("functionAssociation", list(function_associations.iter().map(function))),
        ("lambdaFunctionAssociation", list(lambda_function_associations.iter().map(lambda))),
        ("maxTtl", legacy.map(|legacy| legacy.max_ttl).into()),
        ("minTtl", legacy.map(|legacy| legacy.min_ttl).into()),
        ("originRequestPolicyId", unless_empty(origin_request_policy)),
        ("pathPattern", unless_empty(path_pattern.as_str())),
        ("realtimeLogConfigArn", unless_empty(realtime_log_config)),
        ("responseHeadersPolicyId", unless_empty(response_headers_policy)),
        ("smoothStreaming", (*smooth_streaming).into()),
        ("targetOriginId", target.as_str().into()),
        ("trustedKeyGroups", list(texts(trusted_key_groups))),
        ("trustedSigners", list(texts(trusted_signers))),
        ("viewerProtocolPolicy", viewer_protocol_policy.as_str().into()),
    ])
}

fn forwarded(Forwarded { query_string, query_string_cache_keys, headers, cookies, cookie_names }: &Forwarded) -> Value {
    object([
        ("cookies", object([("forward", cookies.as_str().into()), ("whitelistedNames", list(texts(cookie_names)))])),
        ("headers", list(texts(headers))),
        ("queryString", (*query_string).into()),
        ("queryStringCacheKeys", list(texts(query_string_cache_keys))),
    ])
}

fn error_response(ErrorResponse { error_code, response_code, response_page_path, min_ttl }: &ErrorResponse) -> Value {
    object([
        ("errorCachingMinTtl", (*min_ttl).into()),
        ("errorCode", (*error_code).into()),
        ("responseCode", (*response_code).into()),
        ("responsePagePath", unless_empty(response_page_path)),
    ])
}
