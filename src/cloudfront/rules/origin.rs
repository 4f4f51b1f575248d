//! CloudFront's rules for origins and origin groups.

use std::collections::BTreeSet;

use super::HOST_FIX;
use crate::cloudfront::host::is_host;
use crate::cloudfront::names::{is_region, is_resource_id, made_of};
use crate::cloudfront::values::{FAILOVER_CODES, MAX_HEADER_VALUE};
use crate::cloudfront::{
    Config, Origin, OriginKind, OriginProtocolPolicy, Place, Ref, Reference, Service, is_website_endpoint,
};
use crate::document::{Code, Diagnostic, one_of, quoted};

const FORBIDDEN_HEADERS: &str = "cache-control connection content-length cookie host if-match if-modified-since \
    if-none-match if-range if-unmodified-since max-forwards pragma proxy-authorization proxy-connection range \
    request-range te trailer transfer-encoding upgrade via x-real-ip";

pub fn check(config: &Config<Ref>, found: &mut Vec<Diagnostic>) {
    if config.origins.is_empty() {
        found.push(Place::Top.refusal(
            Code::Missing,
            "origins",
            "the site has no origin",
            "add bucket, loadBalancer or origins",
        ));
    }
    let origins = config
        .origins
        .iter()
        .enumerate()
        .map(|(index, origin)| (Place::Origin(index), &origin.id));
    let groups = config
        .origin_groups
        .iter()
        .enumerate()
        .map(|(index, group)| (Place::Group(index), &group.id));
    let mut ids = BTreeSet::new();
    for (place, id) in origins.chain(groups) {
        if id.is_empty() {
            found.push(place.refusal(
                Code::Missing,
                "id",
                "is missing",
                "give a name that behaviors can target",
            ));
        } else if !ids.insert(id) {
            found.push(place.refusal(
                Code::Duplicate,
                "id",
                format!("{} is taken", quoted(id)),
                "give each origin and group its own id",
            ));
        }
    }
    for (index, origin) in config.origins.iter().enumerate() {
        let mut refuse =
            |code, field, fault: String, fix: &str| found.push(Place::Origin(index).refusal(code, field, fault, fix));
        host(origin, &mut refuse);
        address(origin, &mut refuse);
        connection(origin, &mut refuse);
        headers(origin, &mut refuse);
    }
    for (index, group) in config.origin_groups.iter().enumerate() {
        let mut refuse =
            |code, field, fault: String, fix: &str| found.push(Place::Group(index).refusal(code, field, fault, fix));
        for (field, member) in ["primary", "fallback"].into_iter().zip(&group.members) {
            if config.origin(member).is_none() {
                let fix = format!("use {}", one_of(config.origins.iter().map(|origin| origin.id.as_str())));
                refuse(
                    Code::Undefined,
                    field,
                    format!("no origin is named {}", quoted(member)),
                    &fix,
                );
            }
        }
        if !matches!(&group.members[..], [primary, fallback] if primary != fallback) {
            refuse(
                Code::Conflict,
                "fallback",
                "a group needs two different origins".into(),
                "name a primary and a fallback",
            );
        }
        if group.status_codes.is_empty() || !group.status_codes.iter().all(|code| FAILOVER_CODES.contains(code)) {
            refuse(
                Code::NotAllowed,
                "statusCodes",
                "CloudFront cannot fail over on these".into(),
                &format!("use some of {FAILOVER_CODES:?}"),
            );
        }
    }
}

fn host(origin: &Origin<Ref>, refuse: &mut impl FnMut(Code, &'static str, String, &str)) {
    let Ref::Given(host) = &origin.domain_name else { return };
    if host.is_empty() {
        refuse(Code::Missing, "domainName", "is missing".into(), HOST_FIX);
    } else if !is_host(host) {
        // A URL may carry a password.
        let shown = host.rsplit('@').next().unwrap_or_default();
        refuse(
            Code::Malformed,
            "domainName",
            format!("{} is not a host name", quoted(shown)),
            HOST_FIX,
        );
    } else if origin.is_bucket() && !matches!(Service::at(host), Service::Bucket | Service::Unknown) {
        let fault = format!("{} is not the REST endpoint of a bucket", quoted(host));
        refuse(Code::Conflict, "domainName", fault, "make it a custom origin");
    }
}

fn address(origin: &Origin<Ref>, refuse: &mut impl FnMut(Code, &'static str, String, &str)) {
    let Origin {
        path,
        shield_region,
        access_control_id,
        ..
    } = origin;
    if !path.is_empty() && (!path.starts_with('/') || path.ends_with('/') || path.len() > 255) {
        refuse(
            Code::Malformed,
            "path",
            format!("{} is not an origin path", quoted(path)),
            "start it with a slash and end it without one",
        );
    }
    if !shield_region.is_empty() && !is_region(shield_region) {
        refuse(
            Code::Malformed,
            "shieldRegion",
            format!("{} is not a region", quoted(shield_region)),
            "give one such as us-east-1",
        );
    }
    for (field, id) in [
        ("originAccessControlID", Some(access_control_id)),
        ("originAccessIdentityID", origin.identity()),
    ] {
        if let Some(Ref::Given(id)) = id
            && !id.is_empty()
            && !is_resource_id(id)
        {
            refuse(
                Code::Malformed,
                field,
                format!("{} is not an id", quoted(id)),
                "give one such as E2QWRUHEXAMPLE",
            );
        }
    }
    if let OriginKind::Vpc { id: Ref::Given(id), .. } = &origin.kind
        && id.starts_with("arn:")
    {
        let fix = "create a VPC origin for the load balancer, and give its id, which starts with vo_";
        refuse(
            Code::Malformed,
            "vpcOriginID",
            "is an ARN, not a VPC origin's id".into(),
            fix,
        );
    }
    if !access_control_id.is_empty() && origin.identity().is_some() {
        refuse(
            Code::Conflict,
            "originAccessIdentityID",
            "an origin cannot have an access control and an identity".into(),
            "keep one",
        );
    }
}

fn connection(origin: &Origin<Ref>, refuse: &mut impl FnMut(Code, &'static str, String, &str)) {
    let mut ranges = vec![
        ("connectionAttempts", origin.connection_attempts, 3),
        ("connectionTimeout", origin.connection_timeout, 10),
    ];
    if let OriginKind::Custom {
        read_timeout,
        keepalive_timeout,
        ..
    }
    | OriginKind::Vpc {
        read_timeout,
        keepalive_timeout,
        ..
    } = origin.kind
    {
        ranges.extend([
            ("readTimeout", read_timeout, 3600),
            ("keepaliveTimeout", keepalive_timeout, 3600),
        ]);
    }
    for (field, value, most) in ranges
        .into_iter()
        .filter(|(_, value, most)| !(1..=*most).contains(value))
    {
        refuse(
            Code::NotAllowed,
            field,
            format!("{value} is out of range"),
            &format!("use 1 to {most}"),
        );
    }
    if let OriginKind::Custom {
        http_port,
        https_port,
        ssl_protocols,
        protocol_policy,
        ..
    } = &origin.kind
    {
        for (field, port) in [("httpPort", http_port), ("httpsPort", https_port)] {
            if !matches!(port, 80 | 443 | 1024..=65535) {
                refuse(
                    Code::NotAllowed,
                    field,
                    format!("CloudFront cannot connect to port {port}"),
                    "use 80, 443, or 1024 to 65535",
                );
            }
        }
        if ssl_protocols.is_empty() {
            refuse(Code::Missing, "sslProtocols", "is empty".into(), "list TLSv1.2");
        }
        if is_website_endpoint(origin.host()) && *protocol_policy != OriginProtocolPolicy::HttpOnly {
            refuse(
                Code::Conflict,
                "protocolPolicy",
                "an S3 website endpoint does not speak HTTPS".into(),
                "use http-only",
            );
        }
    }
}

fn headers(origin: &Origin<Ref>, refuse: &mut impl FnMut(Code, &'static str, String, &str)) {
    let mut seen = BTreeSet::new();
    for (name, value) in &origin.headers {
        let value = value.0.known().unwrap_or_default();
        let lower = name.to_ascii_lowercase();
        let is_reserved = lower.starts_with("x-amz-") || lower.starts_with("x-edge-");
        if !(1..=256).contains(&name.len()) || !made_of(name, "!#$%&'*+-.^_`|~") {
            // It may be a whole `Name: value` line, so it is not shown.
            refuse(
                Code::Malformed,
                "headers",
                "a key is not a header name".into(),
                "use up to 256 letters, digits and dashes",
            );
        } else if is_reserved || FORBIDDEN_HEADERS.split(' ').any(|forbidden| forbidden == lower) {
            refuse(
                Code::NotAllowed,
                "headers",
                format!("CloudFront does not let an origin set {}", quoted(name)),
                "remove it",
            );
        } else if !seen.insert(lower) {
            refuse(
                Code::Duplicate,
                "headers",
                format!("{} is given twice", quoted(name)),
                "keep one spelling",
            );
        } else if value.len() > MAX_HEADER_VALUE || value.contains(char::is_control) {
            let fault = format!(
                "the value of {} is over {MAX_HEADER_VALUE} characters or has a line break",
                quoted(name)
            );
            refuse(Code::OverLimit, "headers", fault, "give one short line");
        }
    }
    if origin
        .headers
        .iter()
        .map(|(name, value)| name.len() + value.0.known().map_or(0, str::len))
        .sum::<usize>()
        > 10_240
    {
        refuse(
            Code::OverLimit,
            "headers",
            "names and values are over 10240 characters together".into(),
            "shorten them",
        );
    }
}
