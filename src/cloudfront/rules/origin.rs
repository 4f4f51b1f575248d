//! CloudFront's rules for origins and origin groups.

use std::collections::BTreeSet;

use super::reporter::Reporter;
use super::settings::HOST_FIX;
use crate::cloudfront::config::{Config, Origin, OriginGroup, OriginKind, OriginProtocolPolicy, Place, Ref, Reference};
use crate::cloudfront::names::host::is_host;
use crate::cloudfront::names::{Service, is_region, is_resource_id, is_website_endpoint};
use crate::cloudfront::policies::headers::{is_listed, is_token};
use crate::cloudfront::values::{FAILOVER_CODES, MAX_HEADER_VALUE};
use crate::document::{Code, Diagnostic, one_of, quoted};

const FORBIDDEN_HEADERS: &str = "cache-control connection content-length cookie host if-match if-modified-since \
    if-none-match if-range if-unmodified-since max-forwards pragma proxy-authorization proxy-connection range \
    request-range te trailer transfer-encoding upgrade via x-amz-* x-edge-* x-real-ip";
/// The limit for the names and values of one origin's headers together.
const MAX_HEADER_BYTES: usize = 10_240;

pub fn check(config: &Config<Ref>, diagnostics: &mut Vec<Diagnostic>) {
    if config.origins.is_empty() {
        let fix = "add bucket, loadBalancer or origins";
        diagnostics.push(Place::Top.refusal(Code::Missing, "origins", "the site has no origin", fix));
    }

    let mut earlier_ids = BTreeSet::new();
    for (index, origin) in config.origins.iter().enumerate() {
        let report = &mut Reporter::new(Place::Origin(index), diagnostics);
        check_id(&origin.id, &mut earlier_ids, report);
    }
    for (index, group) in config.origin_groups.iter().enumerate() {
        let report = &mut Reporter::new(Place::Group(index), diagnostics);
        check_id(&group.id, &mut earlier_ids, report);
    }

    for (index, origin) in config.origins.iter().enumerate() {
        let report = &mut Reporter::new(Place::Origin(index), diagnostics);
        check_host(origin, report);
        check_path(&origin.path, report);
        check_shield_region(&origin.shield_region, report);
        check_access(origin, report);
        check_timeouts(origin, report);
        check_protocols(origin, report);
        check_headers(origin, report);
    }
    for (index, group) in config.origin_groups.iter().enumerate() {
        check_group(config, group, &mut Reporter::new(Place::Group(index), diagnostics));
    }
}

fn check_id<'a>(id: &'a str, earlier: &mut BTreeSet<&'a str>, report: &mut Reporter) {
    if id.is_empty() {
        let fix = "give a name that behaviors can target";
        report.refuse(Code::Missing, "id", "is missing", fix);
    } else if !earlier.insert(id) {
        let fault = format!("{} is taken", quoted(id));
        report.refuse(Code::Duplicate, "id", fault, "give each origin and group its own id");
    }
}

fn check_group(config: &Config<Ref>, group: &OriginGroup, report: &mut Reporter) {
    for (field, member) in ["primary", "fallback"].into_iter().zip(&group.members) {
        if config.origin(member).is_none() {
            let fault = format!("no origin is named {}", quoted(member));
            let ids = config.origins.iter().map(|origin| origin.id.as_str());
            report.refuse(Code::Undefined, field, fault, format!("use {}", one_of(ids)));
        }
    }
    let has_two_origins = matches!(&group.members[..], [primary, fallback] if primary != fallback);
    if !has_two_origins {
        let fault = "a group needs two different origins";
        report.refuse(Code::Conflict, "fallback", fault, "name a primary and a fallback");
    }
    let statuses = &group.status_codes;
    if statuses.is_empty() || !statuses.iter().all(|status| FAILOVER_CODES.contains(status)) {
        let fault = "CloudFront cannot fail over on these";
        let fix = format!("use some of {FAILOVER_CODES:?}");
        report.refuse(Code::NotAllowed, "statusCodes", fault, fix);
    }
}

fn check_host(origin: &Origin<Ref>, report: &mut Reporter) {
    let Ref::Given(host) = &origin.domain_name else { return };
    if host.is_empty() {
        report.refuse(Code::Missing, "domainName", "is missing", HOST_FIX);
    } else if !is_host(host) {
        // A URL may carry a password before its `@`.
        let shown = host.rsplit('@').next().unwrap_or_default();
        let fault = format!("{} is not a host name", quoted(shown));
        report.refuse(Code::Malformed, "domainName", fault, HOST_FIX);
    } else if origin.is_bucket() && !matches!(Service::at(host), Service::Bucket | Service::Unknown) {
        let fault = format!("{} is not the REST endpoint of a bucket", quoted(host));
        report.refuse(Code::Conflict, "domainName", fault, "make it a custom origin");
    }
}

fn check_path(path: &str, report: &mut Reporter) {
    let is_well_formed = path.starts_with('/') && !path.ends_with('/') && path.len() <= 255;
    if !path.is_empty() && !is_well_formed {
        let fault = format!("{} is not an origin path", quoted(path));
        let fix = "start it with a slash and end it without one";
        report.refuse(Code::Malformed, "path", fault, fix);
    }
}

fn check_shield_region(region: &str, report: &mut Reporter) {
    if !region.is_empty() && !is_region(region) {
        let fault = format!("{} is not a region", quoted(region));
        report.refuse(Code::Malformed, "shieldRegion", fault, "give one such as us-east-1");
    }
}

/// Checks the references through which CloudFront reaches a private origin: an access control, an identity or a VPC
/// origin.
fn check_access(origin: &Origin<Ref>, report: &mut Reporter) {
    check_resource_id("originAccessControlID", &origin.access_control_id, report);
    if let Some(identity) = origin.identity() {
        check_resource_id("originAccessIdentityID", identity, report);
        if !origin.access_control_id.is_empty() {
            let fault = "an origin cannot have an access control and an identity";
            report.refuse(Code::Conflict, "originAccessIdentityID", fault, "keep one");
        }
    }
    if let OriginKind::Vpc { id: Ref::Given(id), .. } = &origin.kind
        && id.starts_with("arn:")
    {
        let fix = "create a VPC origin for the load balancer, and give its id, which starts with vo_";
        report.refuse(Code::Malformed, "vpcOriginID", "is an ARN, not a VPC origin's id", fix);
    }
}

fn check_resource_id(field: &'static str, reference: &Ref, report: &mut Reporter) {
    if let Ref::Given(id) = reference
        && !id.is_empty()
        && !is_resource_id(id)
    {
        let fault = format!("{} is not an id", quoted(id));
        report.refuse(Code::Malformed, field, fault, "give one such as E2QWRUHEXAMPLE");
    }
}

fn check_timeouts(origin: &Origin<Ref>, report: &mut Reporter) {
    check_range("connectionAttempts", origin.connection_attempts, 3, report);
    check_range("connectionTimeout", origin.connection_timeout, 10, report);
    if let Some(seconds) = origin.kind.read_timeout() {
        check_range("readTimeout", seconds, 3600, report);
    }
    if let Some(seconds) = origin.kind.keepalive_timeout() {
        check_range("keepaliveTimeout", seconds, 3600, report);
    }
}

fn check_range(field: &'static str, value: i64, max: i64, report: &mut Reporter) {
    if !(1..=max).contains(&value) {
        let fault = format!("{value} is out of range");
        report.refuse(Code::NotAllowed, field, fault, format!("use 1 to {max}"));
    }
}

fn check_protocols(origin: &Origin<Ref>, report: &mut Reporter) {
    let OriginKind::Custom {
        http_port,
        https_port,
        ssl_protocols,
        protocol_policy,
        ..
    } = &origin.kind
    else {
        return;
    };
    check_port("httpPort", *http_port, report);
    check_port("httpsPort", *https_port, report);
    if ssl_protocols.is_empty() {
        report.refuse(Code::Missing, "sslProtocols", "is empty", "list TLSv1.2");
    }
    if is_website_endpoint(origin.host()) && *protocol_policy != OriginProtocolPolicy::HttpOnly {
        let fault = "an S3 website endpoint does not speak HTTPS";
        report.refuse(Code::Conflict, "protocolPolicy", fault, "use http-only");
    }
}

fn check_port(field: &'static str, port: i64, report: &mut Reporter) {
    if !matches!(port, 80 | 443 | 1024..=65535) {
        let fault = format!("CloudFront cannot connect to port {port}");
        report.refuse(Code::NotAllowed, field, fault, "use 80, 443, or 1024 to 65535");
    }
}

fn check_headers(origin: &Origin<Ref>, report: &mut Reporter) {
    let mut earlier_names = BTreeSet::new();
    let mut total_bytes = 0;
    for (name, secret) in &origin.headers {
        let value = secret.0.known_id().unwrap_or_default();
        total_bytes += name.len() + value.len();
        if name.len() > 256 || !is_token(name) {
            // The key may be a whole `Name: value` line, so it is not shown.
            let fix = "use up to 256 letters, digits and dashes";
            report.refuse(Code::Malformed, "headers", "a key is not a header name", fix);
        } else if is_listed(FORBIDDEN_HEADERS, name) {
            let fault = format!("CloudFront does not let an origin set {}", quoted(name));
            report.refuse(Code::NotAllowed, "headers", fault, "remove it");
        } else if !earlier_names.insert(name.to_ascii_lowercase()) {
            let fault = format!("{} is given twice", quoted(name));
            report.refuse(Code::Duplicate, "headers", fault, "keep one spelling");
        } else if value.len() > MAX_HEADER_VALUE || value.contains(char::is_control) {
            let name = quoted(name);
            let fault = format!("the value of {name} is over {MAX_HEADER_VALUE} characters or has a line break");
            report.refuse(Code::OverLimit, "headers", fault, "give one short line");
        }
    }
    if total_bytes > MAX_HEADER_BYTES {
        let fault = format!("names and values are over {MAX_HEADER_BYTES} characters together");
        report.refuse(Code::OverLimit, "headers", fault, "shorten them");
    }
}
