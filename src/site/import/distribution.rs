//! The way back: the smallest parameters that give a configuration.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::behaviors::{self, ROOT_OBJECT};
use super::bypass::{self, Guard};
use super::origins::{FAILOVER_CODES, ORIGIN_TLS, Origins, Role, default_protocol};
use super::settings::{MINIMUM_TLS, MTLS_MODE, PRICE_CLASS, default_http_version};
use super::shared_pages::default_forwarding;
use crate::api::parameters;
use crate::api::words::NONE;
use crate::cloudfront::managed_policies::{self, Catalog};
use crate::cloudfront::*;
use crate::cloudfront::{ForwardedCookies, GeoRule};
use crate::document::{Diagnostics, object};

/// Null, which `object` leaves out, for a value that equals its default.
fn unless<T: serde::Serialize + PartialEq + ?Sized>(value: &T, default: &T) -> Value {
    if value == default { Value::Null } else { json!(value) }
}

fn unless_empty(value: Value) -> Value {
    let is_empty =
        value == "" || value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(Map::is_empty);
    if is_empty { Value::Null } else { value }
}

/// `region` is that of buckets which name none.
pub fn describe(config: &Config, region: &str) -> Value {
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
    let serves_bucket = Origins::default().role(config, &default_cache_behavior.target) == Role::Bucket;
    let geo = geo_restriction
        .as_ref()
        .map(|geo| json!({if geo.kind == GeoRule::Allow { "allow" } else { "deny" }: geo.countries}));
    let logging = logging.as_ref().map(
        |Logging {
             bucket,
             prefix,
             include_cookies,
         }| {
            let name = bucket.strip_suffix(".s3.amazonaws.com").unwrap_or(bucket);
            object([
                ("bucket", name.into()),
                ("prefix", unless(prefix.as_str(), "")),
                ("includeCookies", unless(include_cookies, &false)),
            ])
        },
    );
    let group = |OriginGroup {
                     id,
                     members,
                     status_codes,
                 }: &OriginGroup| {
        object([
            ("id", json!(id)),
            ("primary", json!(members.first())),
            ("fallback", json!(members.get(1))),
            ("statusCodes", unless(status_codes, &FAILOVER_CODES.into())),
        ])
    };
    let error_response = |ErrorResponse {
                              error_code,
                              response_code,
                              response_page_path,
                              min_ttl,
                          }: &ErrorResponse| {
        let page = unless(response_page_path.as_str(), "");
        object([
            ("errorCode", json!(error_code)),
            ("responseCode", json!(response_code)),
            ("responsePagePath", page),
            ("errorCachingMinTTL", unless(min_ttl, &values::ERROR_TTL)),
        ])
    };
    object([
        if aliases.len() == 1 {
            ("domain", json!(aliases.first()))
        } else {
            ("aliases", unless_empty(json!(aliases)))
        },
        (
            "certificateARN",
            json!(certificate.as_ref().map(|certificate| &certificate.arn)),
        ),
        (
            "minimumProtocolVersion",
            certificate
                .as_ref()
                .map(|certificate| unless(certificate.minimum_protocol_version.as_str(), MINIMUM_TLS))
                .into(),
        ),
        ("description", unless(description.as_str(), "")),
        ("enabled", unless(enabled, &true)),
        (
            "defaultRootObject",
            unless(
                default_root_object.as_str(),
                if serves_bucket { ROOT_OBJECT } else { "" },
            ),
        ),
        (
            "httpVersion",
            unless(http_version.as_str(), default_http_version(viewer_mtls.is_some())),
        ),
        ("viewerMTLS", viewer_mtls.as_ref().map(mtls).into()),
        ("anycastIPListID", unless(anycast_ip_list_id.as_str(), "")),
        ("ipv6", unless(ipv6, &true)),
        ("priceClass", unless(price_class.as_str(), PRICE_CLASS)),
        ("webACLID", unless(web_acl_id.as_str(), "")),
        ("geoRestriction", geo.into()),
        ("logging", logging.into()),
        ("origins", origins.iter().map(|one| origin(one, region)).collect()),
        ("originGroups", unless_empty(origin_groups.iter().map(group).collect())),
        (
            "defaultCacheBehavior",
            unless_empty(behavior(config, default_cache_behavior, None)),
        ),
        (
            "cacheBehaviors",
            unless_empty(
                cache_behaviors
                    .iter()
                    .zip(bypass::waivers(&config.to_refs()))
                    .map(|(one, waivers)| behavior(config, one, Some(waivers)))
                    .collect(),
            ),
        ),
        (
            "customErrorResponses",
            unless_empty(custom_error_responses.iter().map(error_response).collect()),
        ),
        ("tags", unless_empty(json!(tags))),
    ])
}

fn mtls(
    ViewerMtls {
        mode, trust_store_id, ..
    }: &ViewerMtls,
) -> Value {
    object([
        ("mode", unless(mode, &MTLS_MODE)),
        ("trustStoreID", unless(trust_store_id.as_str(), "")),
    ])
}

fn origin(origin: &Origin, default_region: &str) -> Value {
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
    let timeouts = |read, keepalive| {
        [
            ("readTimeout", unless(read, &values::READ_TIMEOUT)),
            ("keepaliveTimeout", unless(keepalive, &values::KEEPALIVE_TIMEOUT)),
            ("responseCompletionTimeout", unless(response_completion_timeout, &0)),
        ]
    };
    let mut fields = vec![
        ("id", json!(id)),
        ("path", unless(path.as_str(), "")),
        ("headers", unless_empty(json!(headers))),
        (
            "connectionAttempts",
            unless(connection_attempts, &values::CONNECTION_ATTEMPTS),
        ),
        (
            "connectionTimeout",
            unless(connection_timeout, &values::CONNECTION_TIMEOUT),
        ),
        ("shieldRegion", unless(shield_region.as_str(), "")),
        ("originAccessControlID", unless(access_control_id.as_str(), "")),
    ];
    match kind {
        OriginKind::S3 { identity } => {
            let regional =
                S3Bucket::behind(domain_name).filter(|bucket| bucket.region.is_some() && bucket.host() == *domain_name);
            let bucket = object([
                regional.map_or(("domainName", json!(domain_name)), |bucket| {
                    ("name", bucket.name.into())
                }),
                (
                    "region",
                    regional
                        .and_then(|bucket| bucket.region)
                        .map(|region| unless(region, default_region))
                        .into(),
                ),
                ("originAccessIdentityID", unless(identity.as_str(), "")),
                (
                    "access",
                    (identity.is_empty() && access_control_id.is_empty())
                        .then_some(NONE)
                        .into(),
                ),
            ]);
            fields.push(("bucket", bucket));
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
            fields.extend(timeouts(read_timeout, keepalive_timeout));
            fields.extend([
                ("domainName", json!(domain_name)),
                (
                    "protocolPolicy",
                    unless(protocol_policy, &default_protocol(domain_name)),
                ),
                ("httpPort", unless(http_port, &80)),
                ("httpsPort", unless(https_port, &443)),
                ("sslProtocols", unless(ssl_protocols, &values::set(&[ORIGIN_TLS]))),
                ("ipAddressType", unless(ip_address_type.as_str(), "")),
            ]);
        }
        OriginKind::Vpc {
            id,
            read_timeout,
            keepalive_timeout,
            owner,
        } => {
            fields.extend(timeouts(read_timeout, keepalive_timeout));
            fields.extend([
                ("domainName", json!(domain_name)),
                ("vpcOriginID", json!(id)),
                ("vpcOriginOwnerID", unless(owner.as_str(), "")),
            ]);
        }
    }
    fields.into_iter().filter(|(_, value)| !value.is_null()).collect()
}

/// `waivers` is `None` for the default behavior.
fn behavior(config: &Config, behavior: &Behavior, waivers: Option<BTreeSet<Guard>>) -> Value {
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
    // TTLs default within the stated ones, so each is compared with what the others leave.
    let role = Origins::default().role(config, target);
    let stated = |[min_ttl, max_ttl]: [Option<i64>; 2]| parameters::Behavior {
        min_ttl,
        max_ttl,
        ..parameters::Behavior::default()
    };
    let limits = legacy
        .as_ref()
        .map_or([None; 2], |legacy| [Some(legacy.min_ttl), Some(legacy.max_ttl)]);
    let mut default: Behavior = behaviors::complete(
        stated(limits),
        role,
        config.group(target).is_some(),
        Place::DefaultBehavior,
        &mut Diagnostics::default(),
    );
    if legacy.is_none() && !role.is_static() {
        let key = CachePolicy::managed(cache_policy);
        default.origin_request_policy = default_forwarding(role, key.as_ref(), false).into();
    }
    let policy = |id: &Text, default: &Text, catalog: &Catalog| {
        (id != default)
            .then(|| {
                if id.is_empty() {
                    NONE
                } else {
                    catalog.name(id).unwrap_or(id)
                }
                .to_owned()
            })
            .into()
    };
    let [signing, code] =
        [Guard::Signing, Guard::EdgeCode].map(|guard| waivers.as_ref().is_some_and(|waived| waived.contains(&guard)));
    let waived = |list: Value, is_waived: bool| if is_waived { list } else { unless_empty(list) };
    let lambda = |(event, Lambda { arn, include_body }): (&Text, &Lambda)| {
        object([
            ("eventType", json!(event)),
            ("lambdaFunctionARN", json!(arn)),
            ("includeBody", unless(include_body, &false)),
        ])
    };
    let is_implied = waivers.is_none() && behaviors::default_target(config).as_ref() == Some(target);
    let mut fields = object([
        ("pathPattern", unless(path_pattern.as_str(), "")),
        ("targetOriginID", (!is_implied).then_some(target.as_str()).into()),
        (
            "viewerProtocolPolicy",
            unless(viewer_protocol_policy, &default.viewer_protocol_policy),
        ),
        ("allowedMethods", unless(allowed_methods, &default.allowed_methods)),
        ("cachedMethods", unless(cached_methods, &default.cached_methods)),
        ("compress", unless(compress, &default.compress)),
        ("smoothStreaming", unless(smooth_streaming, &default.smooth_streaming)),
        (
            "cachePolicy",
            policy(cache_policy, &default.cache_policy, &managed_policies::CACHE),
        ),
        (
            "originRequestPolicy",
            policy(
                origin_request_policy,
                &default.origin_request_policy,
                &managed_policies::ORIGIN_REQUEST,
            ),
        ),
        (
            "responseHeadersPolicy",
            policy(
                response_headers_policy,
                &default.response_headers_policy,
                &managed_policies::RESPONSE_HEADERS,
            ),
        ),
        (
            "functionAssociations",
            waived(
                function_associations
                    .iter()
                    .map(|(event, arn)| json!({"eventType": event, "functionARN": arn}))
                    .collect(),
                code,
            ),
        ),
        (
            "lambdaFunctionAssociations",
            waived(lambda_function_associations.iter().map(lambda).collect(), code),
        ),
        ("trustedKeyGroups", waived(json!(trusted_key_groups), signing)),
        ("trustedSigners", waived(json!(trusted_signers), signing)),
        ("realtimeLogConfigARN", unless(realtime_log_config.as_str(), "")),
        ("fieldLevelEncryptionID", unless(field_level_encryption.as_str(), "")),
        ("grpc", unless(grpc, &false)),
    ]);
    if let (Some(legacy), Some(default), Value::Object(fields)) = (legacy, &default.legacy, &mut fields) {
        fields.extend(legacy_caching(legacy, default));
    }
    fields
}

fn legacy_caching(
    LegacyCaching {
        min_ttl,
        default_ttl,
        max_ttl,
        forwarded,
    }: &LegacyCaching,
    default: &LegacyCaching,
) -> Map<String, Value> {
    let Forwarded {
        query_string,
        query_string_cache_keys,
        headers,
        cookies,
        cookie_names,
    } = forwarded;
    let cookies = object([
        ("forward", (*cookies == ForwardedCookies::All).then_some("all").into()),
        ("whitelistedNames", unless_empty(json!(cookie_names))),
    ]);
    let stated = object([
        ("queryString", json!(query_string)),
        ("queryStringCacheKeys", unless_empty(json!(query_string_cache_keys))),
        ("headers", unless_empty(json!(headers))),
        ("cookies", unless_empty(cookies)),
    ]);
    let fields = [
        ("minTTL", unless(min_ttl, &0)),
        ("defaultTTL", unless(default_ttl, &default.default_ttl)),
        ("maxTTL", unless(max_ttl, &values::MAX_TTL)),
        (
            "forwardedValues",
            (*forwarded != default.forwarded).then_some(stated).into(),
        ),
    ];
    let mut fields: Map<_, _> = fields
        .into_iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(name, value)| (name.to_owned(), value))
        .collect();
    if fields.is_empty() {
        // Something has to select legacy caching.
        fields.insert("minTTL".to_owned(), 0.into());
    }
    fields
}
