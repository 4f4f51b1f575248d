//! Encodes a distribution as Terraform's AWS provider reads it back.
//!
//! An empty list or a block that is switched off is never written: upjet's typed writes drop the
//! first, and the second is read back as absent.

use std::sync::OnceLock;

use super::{Dialect, methods, unless_zero};
use crate::cloudfront::values::IDENTITY_PREFIX;
use crate::cloudfront::*;
use crate::document::{Tree, tree};

pub static DIALECT: Dialect = Dialect {
    is_terraform: true,
    write: |config| write(config).to_json(),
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
    readable: OnceLock::new(),
};

pub fn tags(tags: &Tags) -> Tree {
    if tags.is_empty() {
        Tree::Absent
    } else {
        Tree::Fields(
            tags.iter()
                .map(|(key, value)| (key.clone().into(), value.into()))
                .collect(),
        )
    }
}

pub fn write(config: &Config) -> Tree {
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
        viewer_mtls,
        anycast_ip_list_id,
    } = config;
    let geo = tree([
        (
            "locations",
            Tree::list(geo_restriction.iter().flat_map(|geo| &geo.countries)),
        ),
        (
            "restrictionType",
            geo_restriction.as_ref().map_or("none", |geo| geo.kind.as_str()).into(),
        ),
    ]);
    let logging = logging.as_ref().map(
        |Logging {
             bucket,
             prefix,
             include_cookies,
         }| {
            tree([
                ("bucket", bucket.into()),
                ("includeCookies", (*include_cookies).into()),
                ("prefix", prefix.into()),
            ])
        },
    );
    let viewer_certificate = match certificate {
        None => tree([("cloudfrontDefaultCertificate", true.into())]),
        Some(Certificate {
            arn,
            minimum_protocol_version,
        }) => tree([
            ("acmCertificateArn", arn.into()),
            ("minimumProtocolVersion", minimum_protocol_version.into()),
            ("sslSupportMethod", "sni-only".into()),
        ]),
    };
    // Empty text is stated at the top level, where late initialisation would refill an absent field.
    tree([
        ("aliases", Tree::list(aliases)),
        ("anycastIpListId", Tree::unless_empty(anycast_ip_list_id)),
        ("comment", description.into()),
        (
            "customErrorResponse",
            Tree::list(custom_error_responses.iter().map(error_response)),
        ),
        ("defaultCacheBehavior", behavior(default_cache_behavior)),
        ("defaultRootObject", default_root_object.into()),
        ("enabled", (*enabled).into()),
        ("httpVersion", http_version.into()),
        ("isIpv6Enabled", (*ipv6).into()),
        ("loggingConfig", logging.into()),
        ("orderedCacheBehavior", Tree::list(cache_behaviors.iter().map(behavior))),
        ("origin", Tree::list(origins.iter().map(origin))),
        ("originGroup", Tree::list(origin_groups.iter().map(group))),
        ("priceClass", price_class.into()),
        ("restrictions", tree([("geoRestriction", geo)])),
        ("tags", tags(own_tags)),
        ("viewerCertificate", viewer_certificate),
        ("viewerMtlsConfig", viewer_mtls.as_ref().map(mtls).into()),
        ("webAclId", web_acl_id.into()),
    ])
}

fn mtls(
    ViewerMtls {
        mode,
        trust_store_id,
        advertise_trust_store_ca_names,
        ignore_certificate_expiry,
    }: &ViewerMtls,
) -> Tree {
    let trust = tree([
        ("advertiseTrustStoreCaNames", (*advertise_trust_store_ca_names).into()),
        ("ignoreCertificateExpiry", (*ignore_certificate_expiry).into()),
        ("trustStoreId", trust_store_id.into()),
    ]);
    tree([
        ("mode", mode.as_str().into()),
        (
            "trustStoreConfig",
            if trust_store_id.is_empty() { Tree::Absent } else { trust },
        ),
    ])
}

fn origin(origin: &Origin) -> Tree {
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
    let header = |(name, value): (&Text, &Secret)| tree([("name", name.into()), ("value", value.0.as_str().into())]);
    let shield = (!shield_region.is_empty())
        .then(|| tree([("enabled", true.into()), ("originShieldRegion", shield_region.into())]));
    let (name, kind) = match kind {
        OriginKind::S3 { identity } if identity.is_empty() => ("s3OriginConfig", Tree::Absent),
        OriginKind::S3 { identity } => (
            "s3OriginConfig",
            tree([("originAccessIdentity", format!("{IDENTITY_PREFIX}{identity}").into())]),
        ),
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
            tree([
                ("httpPort", (*http_port).into()),
                ("httpsPort", (*https_port).into()),
                ("ipAddressType", Tree::unless_empty(ip_address_type)),
                ("originKeepaliveTimeout", (*keepalive_timeout).into()),
                ("originProtocolPolicy", protocol_policy.as_str().into()),
                ("originReadTimeout", (*read_timeout).into()),
                ("originSslProtocols", Tree::list(ssl_protocols)),
            ]),
        ),
        OriginKind::Vpc {
            id,
            read_timeout,
            keepalive_timeout,
            owner,
        } => (
            "vpcOriginConfig",
            tree([
                ("originKeepaliveTimeout", (*keepalive_timeout).into()),
                ("originReadTimeout", (*read_timeout).into()),
                ("ownerAccountId", Tree::unless_empty(owner)),
                ("vpcOriginId", id.into()),
            ]),
        ),
    };
    let mut origin = tree([
        ("connectionAttempts", (*connection_attempts).into()),
        ("connectionTimeout", (*connection_timeout).into()),
        ("customHeader", Tree::list(headers.iter().map(header))),
        ("domainName", domain_name.into()),
        ("originAccessControlId", Tree::unless_empty(access_control_id)),
        ("originId", id.into()),
        ("originPath", Tree::unless_empty(path)),
        ("originShield", shield.into()),
        (
            "responseCompletionTimeout",
            unless_zero(*response_completion_timeout).into(),
        ),
    ]);
    if !kind.is_absent() {
        origin.set(&[name], kind);
    }
    origin
}

fn group(
    OriginGroup {
        id,
        members,
        status_codes,
    }: &OriginGroup,
) -> Tree {
    tree([
        (
            "failoverCriteria",
            tree([("statusCodes", Tree::list(status_codes.iter().copied()))]),
        ),
        (
            "member",
            Tree::list(members.iter().map(|member| tree([("originId", member.into())]))),
        ),
        ("originId", id.into()),
    ])
}

fn behavior(behavior: &Behavior) -> Tree {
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
    let function = |(event, arn): (&Text, &Text)| tree([("eventType", event.into()), ("functionArn", arn.into())]);
    let lambda = |(event, Lambda { arn, include_body }): (&Text, &Lambda)| {
        tree([
            ("eventType", event.into()),
            ("includeBody", (*include_body).into()),
            ("lambdaArn", arn.into()),
        ])
    };
    let legacy = legacy.as_ref();
    tree([
        ("allowedMethods", Tree::list(methods(allowed_methods))),
        ("cachePolicyId", Tree::unless_empty(cache_policy)),
        ("cachedMethods", Tree::list(methods(cached_methods))),
        ("compress", (*compress).into()),
        ("defaultTtl", legacy.map(|legacy| legacy.default_ttl).into()),
        ("fieldLevelEncryptionId", Tree::unless_empty(field_level_encryption)),
        (
            "forwardedValues",
            legacy.map(|legacy| forwarded(&legacy.forwarded)).into(),
        ),
        (
            "functionAssociation",
            Tree::list(function_associations.iter().map(function)),
        ),
        ("grpcConfig", grpc.then(|| tree([("enabled", true.into())])).into()),
        (
            "lambdaFunctionAssociation",
            Tree::list(lambda_function_associations.iter().map(lambda)),
        ),
        ("maxTtl", legacy.map(|legacy| legacy.max_ttl).into()),
        ("minTtl", legacy.map(|legacy| legacy.min_ttl).into()),
        ("originRequestPolicyId", Tree::unless_empty(origin_request_policy)),
        ("pathPattern", Tree::unless_empty(path_pattern.as_str())),
        ("realtimeLogConfigArn", Tree::unless_empty(realtime_log_config)),
        ("responseHeadersPolicyId", Tree::unless_empty(response_headers_policy)),
        ("smoothStreaming", (*smooth_streaming).into()),
        ("targetOriginId", target.into()),
        ("trustedKeyGroups", Tree::list(trusted_key_groups)),
        ("trustedSigners", Tree::list(trusted_signers)),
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
) -> Tree {
    tree([
        (
            "cookies",
            tree([
                ("forward", cookies.as_str().into()),
                ("whitelistedNames", Tree::list(cookie_names)),
            ]),
        ),
        ("headers", Tree::list(headers)),
        ("queryString", (*query_string).into()),
        ("queryStringCacheKeys", Tree::list(query_string_cache_keys)),
    ])
}

fn error_response(
    ErrorResponse {
        error_code,
        response_code,
        response_page_path,
        min_ttl,
    }: &ErrorResponse,
) -> Tree {
    tree([
        ("errorCachingMinTtl", (*min_ttl).into()),
        ("errorCode", (*error_code).into()),
        ("responseCode", (*response_code).into()),
        ("responsePagePath", Tree::unless_empty(response_page_path)),
    ])
}
