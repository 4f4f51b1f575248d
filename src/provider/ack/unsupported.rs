//! Reports the fields of a `Config` that ACK's CRD lacks. Every field is named, and `_` means that the CRD has it.
//!
//! ACK shares `dialect/items.rs` with provider-aws, and the API server would prune a field that is written but not in
//! the CRD.

use crate::cloudfront::{Behavior, Config, Origin, OriginKind, Place, Ref};
use crate::document::{Code, Diagnostic};
use crate::plan::Quirk;

const ONLY_ON_UPJET: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "ACK has no such field",
    fix: "remove it, or use upjet",
};

pub fn in_config(config: &Config<Ref>) -> Vec<Diagnostic> {
    let Config {
        description: _,
        enabled: _,
        aliases: _,
        certificate: _,
        default_root_object: _,
        http_version: _,
        ipv6: _,
        price_class: _,
        web_acl_id: _,
        geo_restriction: _,
        logging: _,
        origins,
        origin_groups: _,
        default_cache_behavior: _,
        cache_behaviors: _,
        custom_error_responses: _,
        // The tags stand beside the configuration.
        tags: _,
        viewer_mtls: _,
        anycast_ip_list_id,
    } = config;
    let mut refused = Vec::new();
    for origin in origins {
        refused.extend(in_origin(origin));
    }
    for (place, behavior) in config.behaviors_with_places() {
        refused.extend(in_behavior(behavior, place));
    }
    if !anycast_ip_list_id.is_empty() {
        refused.push(ONLY_ON_UPJET.at("anycastIPListID"));
    }
    refused
}

/// ACK has every field of an origin. The fields are named so that a new field is a compile error here.
fn in_origin(origin: &Origin<Ref>) -> Vec<Diagnostic> {
    let Origin {
        id: _,
        domain_name: _,
        path: _,
        headers: _,
        connection_attempts: _,
        connection_timeout: _,
        shield_region: _,
        access_control_id: _,
        response_completion_timeout: _,
        kind,
    } = origin;
    match kind {
        OriginKind::S3 { identity: _ }
        | OriginKind::Custom {
            protocol_policy: _,
            http_port: _,
            https_port: _,
            ssl_protocols: _,
            read_timeout: _,
            keepalive_timeout: _,
            ip_address_type: _,
        }
        | OriginKind::Vpc {
            id: _,
            read_timeout: _,
            keepalive_timeout: _,
            owner: _,
        } => Vec::new(),
    }
}

fn in_behavior(behavior: &Behavior<Ref>, place: Place) -> Vec<Diagnostic> {
    let Behavior {
        path_pattern: _,
        target: _,
        viewer_protocol_policy: _,
        allowed_methods: _,
        cached_methods: _,
        compress: _,
        smooth_streaming: _,
        cache_policy: _,
        origin_request_policy: _,
        response_headers_policy: _,
        legacy: _,
        function_associations: _,
        lambda_function_associations: _,
        trusted_key_groups: _,
        trusted_signers: _,
        realtime_log_config: _,
        field_level_encryption: _,
        grpc,
    } = behavior;
    if *grpc {
        vec![ONLY_ON_UPJET.at(place.path("grpc"))]
    } else {
        Vec::new()
    }
}
