//! CloudFront's rules for viewer mTLS, gRPC and the other newer settings.

use super::reporter::Reporter;
use crate::cloudfront::config::{
    Behavior, Config, Origin, OriginKind, OriginProtocolPolicy, Place, Ref, ViewerMtls, ViewerMtlsMode,
};
use crate::cloudfront::names::{is_account, is_alphanumeric_or};
use crate::document::{Code, Diagnostic, quoted};

pub fn check(config: &Config<Ref>, diagnostics: &mut Vec<Diagnostic>) {
    if let Some(mtls) = &config.viewer_mtls {
        check_viewer_mtls(config, mtls, diagnostics);
    }
    let report = &mut Reporter::new(Place::Top, diagnostics);
    check_id("anycastIPListID", &config.anycast_ip_list_id, report);
    for (index, origin) in config.origins.iter().enumerate() {
        check_origin(origin, &mut Reporter::new(Place::Origin(index), diagnostics));
    }
    for (place, behavior) in config.behaviors_with_places() {
        if behavior.grpc {
            check_grpc(config, behavior, &mut Reporter::new(place, diagnostics));
        }
    }
}

fn check_id(field: &'static str, id: &str, report: &mut Reporter) {
    if !is_alphanumeric_or(id, "_-") {
        report.refuse(Code::Malformed, field, "is not an id", "give the id, not the ARN");
    }
}

fn check_viewer_mtls(config: &Config<Ref>, mtls: &ViewerMtls, diagnostics: &mut Vec<Diagnostic>) {
    const TRUST_STORE: &str = "viewerMTLS.trustStoreID";
    let report = &mut Reporter::new(Place::Top, diagnostics);
    if mtls.trust_store_id.is_empty() && mtls.mode != ViewerMtlsMode::Passthrough {
        let fix = "give the id of an existing trust store";
        report.refuse(Code::Missing, TRUST_STORE, "is missing", fix);
    }
    check_id(TRUST_STORE, &mtls.trust_store_id, report);
    if config.supports_http3() {
        let fault = "viewer mTLS excludes HTTP/3";
        report.refuse(Code::Conflict, "httpVersion", fault, "use http2");
    }
    for (place, behavior) in config.behaviors_with_places() {
        if behavior.allows_http() {
            let fault = "viewer mTLS excludes plain HTTP";
            let fix = "use redirect-to-https or https-only";
            diagnostics.push(place.refusal(Code::Conflict, "viewerProtocolPolicy", fault, fix));
        }
    }
}

fn check_origin(origin: &Origin<Ref>, report: &mut Reporter) {
    // A completion timeout of zero means no limit.
    if let Some(read_timeout) = origin.kind.read_timeout()
        && (1..read_timeout).contains(&origin.response_completion_timeout)
    {
        let fault = format!("is shorter than the readTimeout of {read_timeout} s");
        let fix = "raise it, or lower that";
        report.refuse(Code::Conflict, "responseCompletionTimeout", fault, fix);
    }
    if let OriginKind::Vpc { owner, .. } = &origin.kind
        && !owner.is_empty()
        && !is_account(owner)
    {
        let fault = format!("{} is not an account", quoted(owner));
        let fix = "give twelve digits in quotes";
        report.refuse(Code::Malformed, "vpcOriginOwnerID", fault, fix);
    }
}

/// Reports the first thing that keeps gRPC from working.
fn check_grpc(config: &Config<Ref>, behavior: &Behavior<Ref>, report: &mut Reporter) {
    let mut refuse = |fault: &str, fix: &str| report.refuse(Code::Conflict, "grpc", fault, fix);
    let origin = config.origin(&behavior.target);
    if config.group(&behavior.target).is_some() {
        refuse("gRPC has no failover", "target one origin");
    } else if origin.is_some_and(|origin| !is_public_with_https(origin)) {
        let fix = "target one that is no bucket and no VPC origin";
        refuse("gRPC needs a public origin that speaks HTTPS", fix);
    } else if !behavior.allowed_methods.contains("POST") {
        refuse("gRPC needs POST", "allow all seven methods");
    } else if !config.supports_http2() {
        refuse("gRPC needs HTTP/2", "set httpVersion to http2 or http2and3");
    } else if !behavior.lambda_function_associations.is_empty() {
        let fix = "remove one of the two from this behavior";
        refuse("gRPC does not go with Lambda@Edge", fix);
    }
}

fn is_public_with_https(origin: &Origin<Ref>) -> bool {
    match &origin.kind {
        OriginKind::Custom { protocol_policy, .. } => *protocol_policy != OriginProtocolPolicy::HttpOnly,
        OriginKind::S3 { .. } | OriginKind::Vpc { .. } => false,
    }
}
