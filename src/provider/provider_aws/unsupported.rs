//! Reports the fields of a `Config` that provider-aws cannot handle. Every field is named, and `_` means that it is
//! supported.
//!
//! provider-aws shares `dialect/items.rs` with ACK, and the API server would prune a field that is written but not in
//! the CRD.

use super::rekey::RevisedId;
use crate::cloudfront::{Behavior, Config, Origin, OriginKind, Place, Ref, Reference};
use crate::document::{Code, Diagnostic};
use crate::plan::Quirk;

/// Since v0.38.0.
pub const ACCESS_CONTROL: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "provider-aws never reads an origin access control back, so it would update for ever",
    fix: "use an origin access identity, or another provider",
};
/// Since v0.25.0: https://github.com/crossplane-contrib/provider-aws/issues/1359
const ORDERED_FUNCTION: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "provider-aws never reads functions back from an ordered behavior, so it would update for ever",
    fix: "attach it to the default behavior, use Lambda@Edge, or move to upjet (aws.upbound.io)",
};
pub const VPC_ORIGIN: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "provider-aws has no VPC origins",
    fix: "use a public endpoint, or another provider",
};
const TOO_NEW: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "provider-aws has no such field",
    fix: "remove it, or use upjet or ACK",
};
const ONLY_ON_UPJET: Quirk = Quirk {
    fix: "remove it, or use upjet",
    ..TOO_NEW
};
const RESERVED_ID: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "on provider-aws, ids that end in -- and a number are used to get edits through",
    fix: "choose another id",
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
        // `Capabilities::tags_distributions` keeps the tags out, with a warning.
        tags: _,
        viewer_mtls,
        anycast_ip_list_id,
    } = config;
    let mut refused = Vec::new();
    for (index, origin) in origins.iter().enumerate() {
        refused.extend(in_origin(origin, Place::Origin(index)));
    }
    for (place, behavior) in config.behaviors_with_places() {
        refused.extend(in_behavior(behavior, place));
    }
    if viewer_mtls.is_some() {
        refused.push(TOO_NEW.at("viewerMTLS"));
    }
    if !anycast_ip_list_id.is_empty() {
        refused.push(ONLY_ON_UPJET.at("anycastIPListID"));
    }
    refused
}

fn in_origin(origin: &Origin<Ref>, place: Place) -> Vec<Diagnostic> {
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
    if RevisedId::parse(id).revision > 0 {
        refused.push(RESERVED_ID.at(place.path("id")));
    }
    refused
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
