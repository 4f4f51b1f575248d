//! Encodes a distribution as CloudFront's API reads it back, less the quantities.
//!
//! provider-aws and ACK both start from this form. Each function destructures every field, so a new field is a compile
//! error here.

use std::sync::OnceLock;

use serde_json::{Value, json};

use super::lists::methods;
use super::vocabulary::Dialect;
use crate::cloudfront::values::IDENTITY_PREFIX;
use crate::cloudfront::{
    Behavior, Certificate, Config, ErrorResponse, Forwarded, GeoRestriction, Lambda, Logging, Origin, OriginGroup,
    OriginKind, Set, ViewerMtls,
};
use crate::provider::json::{IntoJson, fields, list_or_null, unless_empty, unless_zero};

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
    headers: "customHeaders",
    header_name: "headerName",
    header_value: "headerValue",
    functions: "functionAssociations",
    lambdas: "lambdaFunctionAssociations",
    lambda_arn: "lambdaFunctionARN",
    modelled: OnceLock::new(),
    readable: OnceLock::new(),
};

/// `{items: […]}`, or `{}` if there are no entries.
fn collection(entries: impl IntoIterator<Item = impl IntoJson>) -> Value {
    fields! {"items": list_or_null(entries)}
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
    fields! {
        "aliases": collection(aliases),
        "anycastIPListID": unless_empty(anycast_ip_list_id),
        "cacheBehaviors": collection(cache_behaviors.iter().map(behavior)),
        "comment": description,
        "customErrorResponses": collection(custom_error_responses.iter().map(error_response)),
        "defaultCacheBehavior": behavior(default_cache_behavior),
        "defaultRootObject": default_root_object,
        "enabled": enabled,
        "httpVersion": http_version,
        "isIPV6Enabled": ipv6,
        "logging": logging_config(logging.as_ref()),
        "originGroups": collection(origin_groups.iter().map(group)),
        "origins": collection(origins.iter().map(origin)),
        "priceClass": price_class,
        "restrictions": fields! {"geoRestriction": restriction(geo_restriction.as_ref())},
        "viewerCertificate": viewer_certificate(certificate.as_ref()),
        "viewerMtlsConfig": viewer_mtls.as_ref().map(mtls),
        "webACLID": web_acl_id,
    }
}

fn restriction(restriction: Option<&GeoRestriction>) -> Value {
    let Some(GeoRestriction { kind, countries }) = restriction else {
        return json!({"restrictionType": "none"});
    };
    fields! {"items": list_or_null(countries), "restrictionType": kind.as_str()}
}

fn logging_config(logging: Option<&Logging>) -> Value {
    let Some(Logging {
        bucket,
        prefix,
        include_cookies,
    }) = logging
    else {
        return json!({"bucket": "", "enabled": false, "includeCookies": false, "prefix": ""});
    };
    fields! {"bucket": bucket, "enabled": true, "includeCookies": include_cookies, "prefix": prefix}
}

fn viewer_certificate(certificate: Option<&Certificate>) -> Value {
    let Some(Certificate {
        arn,
        minimum_protocol_version,
    }) = certificate
    else {
        // With its default certificate CloudFront stores `TLSv1` and `vip`, whatever it is sent.
        return fields! {
            "certificateSource": "cloudfront",
            "cloudFrontDefaultCertificate": true,
            "minimumProtocolVersion": "TLSv1",
            "sslSupportMethod": "vip",
        };
    };
    fields! {
        "acmCertificateARN": arn,
        "certificate": arn,
        "certificateSource": "acm",
        "cloudFrontDefaultCertificate": false,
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
        config["trustStoreConfig"] = fields! {
            "advertiseTrustStoreCaNames": advertise_trust_store_ca_names,
            "ignoreCertificateExpiry": ignore_certificate_expiry,
            "trustStoreID": trust_store_id,
        };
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
        .map(|(name, secret)| fields! {"headerName": name, "headerValue": secret.0.as_str()});
    let mut origin = fields! {
        "connectionAttempts": connection_attempts,
        "connectionTimeout": connection_timeout,
        "customHeaders": collection(headers),
        "domainName": domain_name,
        "id": id,
        "originAccessControlID": access_control_id,
        "originPath": path,
        "originShield": fields! {
            "enabled": !shield_region.is_empty(),
            "originShieldRegion": unless_empty(shield_region),
        },
        "responseCompletionTimeout": unless_zero(*response_completion_timeout),
    };
    add_kind(&mut origin, kind);
    origin
}

fn add_kind(origin: &mut Value, kind: &OriginKind) {
    match kind {
        OriginKind::S3 { identity } => {
            let path = if identity.is_empty() {
                String::new()
            } else {
                format!("{IDENTITY_PREFIX}{identity}")
            };
            origin["s3OriginConfig"] = fields! {"originAccessIdentity": path};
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
            origin["customOriginConfig"] = fields! {
                "httpPort": http_port,
                "httpSPort": https_port,
                "ipAddressType": unless_empty(ip_address_type),
                "originKeepaliveTimeout": keepalive_timeout,
                "originProtocolPolicy": protocol_policy.as_str(),
                "originReadTimeout": read_timeout,
                "originSSLProtocols": collection(ssl_protocols),
            };
        }
        OriginKind::Vpc {
            id,
            read_timeout,
            keepalive_timeout,
            owner,
        } => {
            origin["vpcOriginConfig"] = fields! {
                "originKeepaliveTimeout": keepalive_timeout,
                "originReadTimeout": read_timeout,
                "ownerAccountID": unless_empty(owner),
                "vpcOriginID": id,
            };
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
        "failoverCriteria": fields! {"statusCodes": collection(status_codes.iter())},
        "id": id,
        "members": collection(members.iter().map(|member| fields! {"originID": member})),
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
        .map(|(event, arn)| fields! {"eventType": event, "functionARN": arn});
    let lambdas = lambda_function_associations
        .iter()
        .map(|(event, lambda)| lambda_association(event, lambda));
    let legacy = legacy.as_ref();
    fields! {
        "allowedMethods": fields! {
            "cachedMethods": fields! {"items": list_or_null(methods(cached_methods))},
            "items": list_or_null(methods(allowed_methods)),
        },
        "cachePolicyID": unless_empty(cache_policy),
        "compress": compress,
        "defaultTTL": legacy.map(|legacy| legacy.default_ttl),
        "fieldLevelEncryptionID": field_level_encryption,
        "forwardedValues": legacy.map(|legacy| forwarded(&legacy.forwarded)),
        "functionAssociations": collection(functions),
        "grpcConfig": if *grpc { json!({"enabled": true}) } else { Value::Null },
        "lambdaFunctionAssociations": collection(lambdas),
        "maxTTL": legacy.map(|legacy| legacy.max_ttl),
        "minTTL": legacy.map(|legacy| legacy.min_ttl),
        "originRequestPolicyID": unless_empty(origin_request_policy),
        "pathPattern": unless_empty(path_pattern.as_str()),
        "realtimeLogConfigARN": unless_empty(realtime_log_config),
        "responseHeadersPolicyID": unless_empty(response_headers_policy),
        "smoothStreaming": smooth_streaming,
        "targetOriginID": target,
        "trustedKeyGroups": trusted(trusted_key_groups),
        "trustedSigners": trusted(trusted_signers),
        "viewerProtocolPolicy": viewer_protocol_policy.as_str(),
    }
}

fn lambda_association(event: &str, lambda: &Lambda) -> Value {
    let Lambda { arn, include_body } = lambda;
    fields! {"eventType": event, "includeBody": include_body, "lambdaFunctionARN": arn}
}

fn trusted(signers: &Set) -> Value {
    fields! {"enabled": !signers.is_empty(), "items": list_or_null(signers)}
}

fn forwarded(forwarded: &Forwarded) -> Value {
    let Forwarded {
        query_string,
        query_string_cache_keys,
        headers,
        cookies,
        cookie_names,
    } = forwarded;
    let cookie_names = if cookie_names.is_empty() {
        Value::Null
    } else {
        collection(cookie_names)
    };
    fields! {
        "cookies": fields! {"forward": cookies.as_str(), "whitelistedNames": cookie_names},
        "headers": collection(headers),
        "queryString": query_string,
        "queryStringCacheKeys": collection(query_string_cache_keys),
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
        "errorCachingMinTTL": min_ttl,
        "errorCode": error_code,
        "responseCode": response_code.map(|code| code.to_string()).unwrap_or_default(),
        "responsePagePath": response_page_path,
    }
}
