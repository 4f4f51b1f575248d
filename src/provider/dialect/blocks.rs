//! Encodes a distribution as Terraform's AWS provider reads it back.
//!
//! An empty list is never written, since upjet drops it when it writes the object. Nor is a block that is switched off,
//! since it is read back as absent. Each function destructures every field, so a new field is a compile error here.

use std::sync::OnceLock;

use serde_json::Value;

use super::lists::{methods, tag_map};
use super::vocabulary::Dialect;
use crate::cloudfront::values::IDENTITY_PREFIX;
use crate::cloudfront::{
    Behavior, Certificate, Config, ErrorResponse, Forwarded, GeoRestriction, Lambda, Logging, Origin, OriginGroup,
    OriginKind, ViewerMtls,
};
use crate::document::set;
use crate::provider::json::{fields, list_or_null, unless_empty, unless_zero};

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
    headers: "customHeader",
    header_name: "name",
    header_value: "value",
    functions: "functionAssociation",
    lambdas: "lambdaFunctionAssociation",
    lambda_arn: "lambdaArn",
    modelled: OnceLock::new(),
    readable: OnceLock::new(),
};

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
        tags,
        viewer_mtls,
        anycast_ip_list_id,
    } = config;
    // Empty text is stated at the top level, where late initialisation would refill an absent field.
    fields! {
        "aliases": list_or_null(aliases),
        "anycastIpListId": unless_empty(anycast_ip_list_id),
        "comment": description,
        "customErrorResponse": list_or_null(custom_error_responses.iter().map(error_response)),
        "defaultCacheBehavior": behavior(default_cache_behavior),
        "defaultRootObject": default_root_object,
        "enabled": *enabled,
        "httpVersion": http_version,
        "isIpv6Enabled": *ipv6,
        "loggingConfig": logging.as_ref().map(logging_config),
        "orderedCacheBehavior": list_or_null(cache_behaviors.iter().map(behavior)),
        "origin": list_or_null(origins.iter().map(origin)),
        "originGroup": list_or_null(origin_groups.iter().map(group)),
        "priceClass": price_class,
        "restrictions": fields! {"geoRestriction": restriction(geo_restriction.as_ref())},
        "tags": tag_map(tags),
        "viewerCertificate": viewer_certificate(certificate.as_ref()),
        "viewerMtlsConfig": viewer_mtls.as_ref().map(mtls),
        "webAclId": web_acl_id,
    }
}

fn restriction(restriction: Option<&GeoRestriction>) -> Value {
    let Some(GeoRestriction { kind, countries }) = restriction else {
        return fields! {"restrictionType": "none"};
    };
    fields! {"locations": list_or_null(countries), "restrictionType": kind.as_str()}
}

fn logging_config(logging: &Logging) -> Value {
    let Logging {
        bucket,
        prefix,
        include_cookies,
    } = logging;
    fields! {"bucket": bucket, "includeCookies": *include_cookies, "prefix": prefix}
}

fn viewer_certificate(certificate: Option<&Certificate>) -> Value {
    let Some(Certificate {
        arn,
        minimum_protocol_version,
    }) = certificate
    else {
        return fields! {"cloudfrontDefaultCertificate": true};
    };
    fields! {
        "acmCertificateArn": arn,
        "minimumProtocolVersion": minimum_protocol_version,
        "sslSupportMethod": "sni-only",
    }
}

fn mtls(mtls: &ViewerMtls) -> Value {
    let ViewerMtls {
        mode,
        trust_store_id,
        advertise_trust_store_ca_names,
        ignore_certificate_expiry,
    } = mtls;
    let mut config = fields! {"mode": mode.as_str()};
    if !trust_store_id.is_empty() {
        set(
            &mut config,
            &["trustStoreConfig"],
            fields! {
                "advertiseTrustStoreCaNames": *advertise_trust_store_ca_names,
                "ignoreCertificateExpiry": *ignore_certificate_expiry,
                "trustStoreId": trust_store_id,
            },
        );
    }
    config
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
    let headers = headers
        .iter()
        .map(|(name, secret)| fields! {"name": name, "value": secret.0.as_str()});
    let shield = unless_empty(shield_region).map(|region| fields! {"enabled": true, "originShieldRegion": region});
    let mut origin = fields! {
        "connectionAttempts": *connection_attempts,
        "connectionTimeout": *connection_timeout,
        "customHeader": list_or_null(headers),
        "domainName": domain_name,
        "originAccessControlId": unless_empty(access_control_id),
        "originId": id,
        "originPath": unless_empty(path),
        "originShield": shield,
        "responseCompletionTimeout": unless_zero(*response_completion_timeout),
    };
    add_kind(&mut origin, kind);
    origin
}

fn add_kind(origin: &mut Value, kind: &OriginKind) {
    match kind {
        OriginKind::S3 { identity } if identity.is_empty() => {}
        OriginKind::S3 { identity } => {
            set(
                origin,
                &["s3OriginConfig"],
                fields! {"originAccessIdentity": format!("{IDENTITY_PREFIX}{identity}")},
            );
        }
        OriginKind::Custom {
            protocol_policy,
            http_port,
            https_port,
            ssl_protocols,
            read_timeout,
            keepalive_timeout,
            ip_address_type,
        } => {
            set(
                origin,
                &["customOriginConfig"],
                fields! {
                    "httpPort": *http_port,
                    "httpsPort": *https_port,
                    "ipAddressType": unless_empty(ip_address_type),
                    "originKeepaliveTimeout": *keepalive_timeout,
                    "originProtocolPolicy": protocol_policy.as_str(),
                    "originReadTimeout": *read_timeout,
                    "originSslProtocols": list_or_null(ssl_protocols),
                },
            );
        }
        OriginKind::Vpc {
            id,
            read_timeout,
            keepalive_timeout,
            owner,
        } => {
            set(
                origin,
                &["vpcOriginConfig"],
                fields! {
                    "originKeepaliveTimeout": *keepalive_timeout,
                    "originReadTimeout": *read_timeout,
                    "ownerAccountId": unless_empty(owner),
                    "vpcOriginId": id,
                },
            );
        }
    }
}

fn group(group: &OriginGroup) -> Value {
    let OriginGroup {
        id,
        members,
        status_codes,
    } = group;
    fields! {
        "failoverCriteria": fields! {"statusCodes": list_or_null(status_codes.iter().copied())},
        "member": list_or_null(members.iter().map(|member| fields! {"originId": member})),
        "originId": id,
    }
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
    let functions = function_associations
        .iter()
        .map(|(event, arn)| fields! {"eventType": event, "functionArn": arn});
    let lambdas = lambda_function_associations
        .iter()
        .map(|(event, lambda)| lambda_association(event, lambda));
    let legacy = legacy.as_ref();
    fields! {
        "allowedMethods": list_or_null(methods(allowed_methods)),
        "cachePolicyId": unless_empty(cache_policy),
        "cachedMethods": list_or_null(methods(cached_methods)),
        "compress": *compress,
        "defaultTtl": legacy.map(|legacy| legacy.default_ttl),
        "fieldLevelEncryptionId": unless_empty(field_level_encryption),
        "forwardedValues": legacy.map(|legacy| forwarded(&legacy.forwarded)),
        "functionAssociation": list_or_null(functions),
        "grpcConfig": if *grpc { fields! {"enabled": true} } else { Value::Null },
        "lambdaFunctionAssociation": list_or_null(lambdas),
        "maxTtl": legacy.map(|legacy| legacy.max_ttl),
        "minTtl": legacy.map(|legacy| legacy.min_ttl),
        "originRequestPolicyId": unless_empty(origin_request_policy),
        "pathPattern": unless_empty(path_pattern.as_str()),
        "realtimeLogConfigArn": unless_empty(realtime_log_config),
        "responseHeadersPolicyId": unless_empty(response_headers_policy),
        "smoothStreaming": *smooth_streaming,
        "targetOriginId": target,
        "trustedKeyGroups": list_or_null(trusted_key_groups),
        "trustedSigners": list_or_null(trusted_signers),
        "viewerProtocolPolicy": viewer_protocol_policy.as_str(),
    }
}

fn lambda_association(event: &str, lambda: &Lambda) -> Value {
    let Lambda { arn, include_body } = lambda;
    fields! {"eventType": event, "includeBody": *include_body, "lambdaArn": arn}
}

fn forwarded(forwarded: &Forwarded) -> Value {
    let Forwarded {
        query_string,
        query_string_cache_keys,
        headers,
        cookies,
        cookie_names,
    } = forwarded;
    fields! {
        "cookies": fields! {"forward": cookies.as_str(), "whitelistedNames": list_or_null(cookie_names)},
        "headers": list_or_null(headers),
        "queryString": *query_string,
        "queryStringCacheKeys": list_or_null(query_string_cache_keys),
    }
}

fn error_response(response: &ErrorResponse) -> Value {
    let ErrorResponse {
        error_code,
        response_code,
        response_page_path,
        min_ttl,
    } = response;
    fields! {
        "errorCachingMinTtl": *min_ttl,
        "errorCode": *error_code,
        "responseCode": *response_code,
        "responsePagePath": unless_empty(response_page_path),
    }
}
