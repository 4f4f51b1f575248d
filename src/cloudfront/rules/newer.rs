//! CloudFront's rules for viewer mTLS, gRPC and the other newer settings.

use crate::cloudfront::names::{is_account, made_of};
use crate::cloudfront::{
    Behavior, Config, Origin, OriginKind, OriginProtocolPolicy, Place, Ref, ViewerMtls, ViewerMtlsMode,
};
use crate::document::{Code, Diagnostic, quoted};

pub fn check(config: &Config<Ref>, found: &mut Vec<Diagnostic>) {
    if let Some(mtls) = &config.viewer_mtls {
        viewer_mtls(config, mtls, found);
    }
    if !made_of(&config.anycast_ip_list_id, "_-") {
        found.push(Place::Top.refusal(
            Code::Malformed,
            "anycastIPListID",
            "is not an id",
            "give the id, not the ARN",
        ));
    }
    for (index, one) in config.origins.iter().enumerate() {
        origin(one, Place::Origin(index), found);
    }
    for (place, behavior) in config.placed_behaviors().filter(|(_, behavior)| behavior.grpc) {
        if let Some((fault, fix)) = against_grpc(config, behavior) {
            found.push(place.refusal(Code::Conflict, "grpc", fault, fix));
        }
    }
}

fn viewer_mtls(config: &Config<Ref>, mtls: &ViewerMtls, found: &mut Vec<Diagnostic>) {
    let field = "viewerMTLS.trustStoreID";
    if mtls.trust_store_id.is_empty() && mtls.mode != ViewerMtlsMode::Passthrough {
        found.push(Place::Top.refusal(
            Code::Missing,
            field,
            "is missing",
            "give the id of an existing trust store",
        ));
    } else if !made_of(&mtls.trust_store_id, "_-") {
        found.push(Place::Top.refusal(Code::Malformed, field, "is not an id", "give the id, not the ARN"));
    }
    if config.http_version.contains('3') {
        found.push(Place::Top.refusal(
            Code::Conflict,
            "httpVersion",
            "viewer mTLS excludes HTTP/3",
            "use http2",
        ));
    }
    for (place, _) in config.placed_behaviors().filter(|(_, behavior)| behavior.allows_http()) {
        let fix = "use redirect-to-https or https-only";
        found.push(place.refusal(
            Code::Conflict,
            "viewerProtocolPolicy",
            "viewer mTLS excludes plain HTTP",
            fix,
        ));
    }
}

fn origin(origin: &Origin<Ref>, place: Place, found: &mut Vec<Diagnostic>) {
    if let OriginKind::Custom { read_timeout, .. } | OriginKind::Vpc { read_timeout, .. } = origin.kind
        && (1..read_timeout).contains(&origin.response_completion_timeout)
    {
        let fault = format!("is shorter than the readTimeout of {read_timeout} s");
        found.push(place.refusal(
            Code::Conflict,
            "responseCompletionTimeout",
            fault,
            "raise it, or lower that",
        ));
    }
    if let OriginKind::Vpc { owner, .. } = &origin.kind
        && !owner.is_empty()
        && !is_account(owner)
    {
        let fault = format!("{} is not an account", quoted(owner));
        found.push(place.refusal(
            Code::Malformed,
            "vpcOriginOwnerID",
            fault,
            "give twelve digits in quotes",
        ));
    }
}

/// The fault and its fix.
fn against_grpc(config: &Config<Ref>, behavior: &Behavior<Ref>) -> Option<(&'static str, &'static str)> {
    let speaks_https = |origin: &Origin<Ref>| matches!(&origin.kind, OriginKind::Custom { protocol_policy, .. } if *protocol_policy != OriginProtocolPolicy::HttpOnly);
    if config.group(&behavior.target).is_some() {
        Some(("gRPC has no failover", "target one origin"))
    } else if config
        .origin(&behavior.target)
        .is_some_and(|origin| !speaks_https(origin))
    {
        Some((
            "gRPC needs a public origin that speaks HTTPS",
            "target one that is no bucket and no VPC origin",
        ))
    } else if !behavior.allowed_methods.contains("POST") {
        Some(("gRPC needs POST", "allow all seven methods"))
    } else if !config.http_version.starts_with("http2") {
        Some(("gRPC needs HTTP/2", "set httpVersion to http2 or http2and3"))
    } else if !behavior.lambda_function_associations.is_empty() {
        Some((
            "gRPC does not go with Lambda@Edge",
            "remove one of the two from this behavior",
        ))
    } else {
        None
    }
}
