//! What provider-aws does with each field: `_` means that its CRD has it, and the rest is refused.
//!
//! It shares its writer with ACK, and the API server would prune a field that only the other has.

use super::quirks::{ACCESS_CONTROL, ONLY_ON_UPJET, ORDERED_FUNCTION, RESERVED_ID, TOO_NEW, VPC_ORIGIN};
use super::rekey;
use crate::cloudfront::{Behavior, Config, Origin, OriginKind, Place, Ref, Reference};
use crate::document::Diagnostic;

pub fn unsupported_in(config: &Config<Ref>) -> Vec<Diagnostic> {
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
        // `Capabilities::tags_distributions` keeps them out, with a warning.
        tags: _,
        viewer_mtls,
        anycast_ip_list_id,
    } = config;
    let origins = origins
        .iter()
        .enumerate()
        .flat_map(|(index, one)| origin(one, Place::Origin(index)));
    let behaviors = config.placed_behaviors().flat_map(|(place, one)| behavior(one, place));
    let mut refused: Vec<_> = origins.chain(behaviors).collect();
    if viewer_mtls.is_some() {
        refused.push(TOO_NEW.at("viewerMTLS"));
    }
    if !anycast_ip_list_id.is_empty() {
        refused.push(ONLY_ON_UPJET.at("anycastIPListID"));
    }
    refused
}

fn origin(origin: &Origin<Ref>, place: Place) -> Vec<Diagnostic> {
    let Origin {
        id,
        domain_name: _,
        path: _,
        headers: _,
        connection_attempts: _,
        connection_timeout: _,
        shield_region: _,
        access_control_id,
        response_completion_timeout,
        kind,
    } = origin;
    let mut refused = Vec::new();
    if !access_control_id.is_empty() {
        refused.push(ACCESS_CONTROL.at(place.path("originAccessControlID")));
    }
    match kind {
        OriginKind::S3 { identity: _ } => {}
        OriginKind::Custom {
            protocol_policy: _,
            http_port: _,
            https_port: _,
            ssl_protocols: _,
            read_timeout: _,
            keepalive_timeout: _,
            ip_address_type,
        } => {
            if !ip_address_type.is_empty() {
                refused.push(TOO_NEW.at(place.path("ipAddressType")));
            }
        }
        OriginKind::Vpc { .. } => refused.push(VPC_ORIGIN.at(place.path("vpcOriginID"))),
    }
    if *response_completion_timeout != 0 {
        refused.push(TOO_NEW.at(place.path("responseCompletionTimeout")));
    }
    if rekey::split(id).1 > 0 {
        refused.push(RESERVED_ID.at(place.path("id")));
    }
    refused
}

fn behavior(behavior: &Behavior<Ref>, place: Place) -> Vec<Diagnostic> {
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
        function_associations,
        lambda_function_associations: _,
        trusted_key_groups: _,
        trusted_signers: _,
        realtime_log_config: _,
        field_level_encryption: _,
        grpc,
    } = behavior;
    let mut refused = Vec::new();
    if place != Place::DefaultBehavior && !function_associations.is_empty() {
        refused.push(ORDERED_FUNCTION.at(place.path("functionAssociations")));
    }
    if *grpc {
        refused.push(ONLY_ON_UPJET.at(place.path("grpc")));
    }
    refused
}
