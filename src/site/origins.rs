//! Origins and origin groups, with their defaults.

use super::{Bucket, Site, filled, set_of, text_or};
use crate::api::input::Input;
use crate::api::parameters::{self, Common, Custom, Parameters};
use crate::cloudfront::names::{bucket_host, is_bucket_name, is_region, is_website_endpoint, parse_bucket_host};
use crate::cloudfront::values::{self, IDENTITY_PREFIX};
use crate::cloudfront::{Config, HOME_REGION, Origin, OriginGroup, OriginKind, Place, Secret};
use crate::document::{Code, Diagnostics, Path, digest, quoted};

pub const BUCKET: &str = "s3Origin";
pub const LOAD_BALANCER: &str = "albOrigin";
pub const FAILOVER_CODES: [i64; 4] = [500, 502, 503, 504];
pub const ORIGIN_TLS: &str = "TLSv1.2";

/// What a target is, which decides a behavior's defaults.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Bucket,
    WebsiteEndpoint,
    LoadBalancer,
    Other,
}

/// Where the parameters state each of the configuration's origins.
#[derive(Default)]
pub struct Origins {
    paths: Vec<Path>,
    has_load_balancer: bool,
}

impl Origins {
    /// Turns a path in the configuration into the one in the parameters.
    pub fn as_stated(&self, path: &Path) -> Path {
        match Place::of(path) {
            (Place::Origin(0), field) if self.has_load_balancer && field == "domainName".into() => {
                "loadBalancer.endpoint".into()
            }
            (Place::Origin(index), field) if let Some(origin) = self.paths.get(index) => origin.join(field),
            _ => path.clone(),
        }
    }

    /// A group takes the role of its primary.
    pub fn role(&self, config: &Config, target: &str) -> Role {
        match config.origins_behind(target).next() {
            Some(origin) if origin.is_bucket() => Role::Bucket,
            Some(origin) if is_website_endpoint(&origin.domain_name) => Role::WebsiteEndpoint,
            Some(origin) if self.has_load_balancer && origin.id == LOAD_BALANCER => Role::LoadBalancer,
            _ => Role::Other,
        }
    }
}

/// The load balancer comes first and the bucket next, so the first origin is the default target.
pub fn resolve(stated: &mut Parameters, input: &Input, site: &mut Site, found: &mut Diagnostics) -> Origins {
    let mut origins = Origins { has_load_balancer: stated.load_balancer.is_some(), ..Origins::default() };
    let region = input.region.as_ref().map_or(HOME_REGION, |region| &region.0);
    let mut add = |path: Path, (origin, bucket): (Origin, Option<Bucket>)| {
        origins.paths.push(path);
        site.config.origins.push(origin);
        site.buckets.extend(bucket);
    };
    if let Some(parameters::LoadBalancer { endpoint, custom, common }) = stated.load_balancer.take() {
        let origin = custom_origin(
            LOAD_BALANCER.to_owned(),
            text_or(endpoint, ""),
            custom,
            common,
            &"loadBalancer".into(),
            found,
        );
        add("loadBalancer".into(), (origin, None));
    }
    if let Some(parameters::BucketOrigin { bucket, common }) = stated.bucket.take() {
        add("bucket".into(), bucket_origin(BUCKET.to_owned(), bucket, common, region, "bucket".into(), found));
    }
    for (index, origin) in stated.origins.take().into_iter().flatten().enumerate() {
        let parameters::Origin { id, bucket, domain_name, custom, common } = origin;
        let (path, id) = (Path::from("origins").index(index), id.unwrap_or_default());
        let resolved = match bucket {
            Some(bucket) => {
                for field in stated_fields(&custom).chain(domain_name.map(|_| "domainName")) {
                    found.error(
                        Code::Conflict,
                        path.join(field),
                        "is for custom origins, and this one is a bucket",
                        "remove it, or remove bucket",
                    );
                }
                bucket_origin(id, bucket, common, region, path.join("bucket"), found)
            }
            None => (custom_origin(id, text_or(domain_name, ""), custom, common, &path, found), None),
        };
        add(path, resolved);
    }
    site.config.origin_groups = stated.origin_groups.take().into_iter().flatten().map(group).collect();
    origins
}

fn group(stated: parameters::OriginGroup) -> OriginGroup {
    let parameters::OriginGroup { id, primary, fallback, status_codes } = stated;
    OriginGroup {
        id: id.unwrap_or_default(),
        members: vec![primary.unwrap_or_default(), fallback.unwrap_or_default()],
        status_codes: status_codes.unwrap_or_else(|| FAILOVER_CODES.into()),
    }
}

fn origin(id: String, domain_name: String, kind: OriginKind, common: Common) -> Origin {
    let Common { path, headers, connection_attempts, connection_timeout, shield_region, access_control } = common;
    Origin {
        id,
        domain_name,
        kind,
        path: path.unwrap_or_default(),
        headers: headers.into_iter().flatten().map(|(name, value)| (name, Secret(value))).collect(),
        connection_attempts: connection_attempts.unwrap_or(values::CONNECTION_ATTEMPTS),
        connection_timeout: connection_timeout.unwrap_or(values::CONNECTION_TIMEOUT),
        shield_region: text_or(shield_region, ""),
        access_control_id: access_control.unwrap_or_default(),
    }
}

fn stated_fields(custom: &Custom) -> impl Iterator<Item = &'static str> + use<> {
    let Custom {
        protocol_policy,
        http_port,
        https_port,
        ssl_protocols,
        read_timeout,
        keepalive_timeout,
        vpc_origin_id,
    } = custom;
    let fields = [
        ("protocolPolicy", protocol_policy.is_some()),
        ("httpPort", http_port.is_some()),
        ("httpsPort", https_port.is_some()),
        ("sslProtocols", ssl_protocols.is_some()),
        ("readTimeout", read_timeout.is_some()),
        ("keepaliveTimeout", keepalive_timeout.is_some()),
        ("vpcOriginID", vpc_origin_id.is_some()),
    ];
    fields.into_iter().filter_map(|(field, is_stated)| is_stated.then_some(field))
}

pub fn default_protocol(host: &str) -> &'static str {
    if is_website_endpoint(host) { "http-only" } else { "https-only" }
}

fn custom_origin(
    id: String,
    host: String,
    custom: Custom,
    common: Common,
    path: &Path,
    found: &mut Diagnostics,
) -> Origin {
    let read_timeout = custom.read_timeout.unwrap_or(values::READ_TIMEOUT);
    let keepalive_timeout = custom.keepalive_timeout.unwrap_or(values::KEEPALIVE_TIMEOUT);
    let kind = if let Some(id) = filled(custom.vpc_origin_id.clone()) {
        for field in
            stated_fields(&custom).filter(|field| !matches!(*field, "readTimeout" | "keepaliveTimeout" | "vpcOriginID"))
        {
            found.error(Code::Conflict, path.join(field), "a VPC origin sets this itself", "remove it");
        }
        OriginKind::Vpc { id, read_timeout, keepalive_timeout }
    } else {
        OriginKind::Custom {
            protocol_policy: text_or(custom.protocol_policy, default_protocol(&host)),
            http_port: custom.http_port.unwrap_or(80),
            https_port: custom.https_port.unwrap_or(443),
            ssl_protocols: custom
                .ssl_protocols
                .map_or_else(|| values::set(&[ORIGIN_TLS]), |stated| set_of(Some(stated))),
            read_timeout,
            keepalive_timeout,
        }
    };
    origin(id, host, kind, common)
}

fn bucket_origin(
    id: String,
    stated: parameters::Bucket,
    common: Common,
    region: &str,
    path: Path,
    found: &mut Diagnostics,
) -> (Origin, Option<Bucket>) {
    let parameters::Bucket { name, region: own_region, create, deletion_policy, domain_name, access, identity } =
        stated;
    let mut refuse =
        |code, field: &'static str, fault: String, fix: &str| found.error(code, path.join(field), fault, fix);
    let (name, host) = (filled(name), filled(domain_name));
    let in_host = host.as_deref().and_then(parse_bucket_host);
    let region = text_or(own_region, in_host.and_then(|(_, region)| region).unwrap_or(region));
    let create = create.unwrap_or(name.is_none() && host.is_none());
    match (&name, in_host) {
        (Some(name), _) if !is_bucket_name(name) => {
            refuse(
                Code::Malformed,
                "name",
                format!("{} is not a bucket's name", quoted(name)),
                "use 3 to 63 lower-case letters, digits, dots and dashes",
            );
        }
        (Some(name), Some((other, _))) if name != other => {
            refuse(Code::Conflict, "domainName", "belongs to another bucket than name".into(), "remove one of the two")
        }
        (_, None) if host.as_ref().is_some_and(|host| !host.contains(".s3")) => {
            refuse(Code::Malformed, "domainName", "is not a bucket's endpoint".into(), "make it a custom origin")
        }
        (None, _) if create && host.is_some() => {
            refuse(Code::Missing, "name", "is missing".into(), "name the bucket that domainName belongs to")
        }
        (None, _) if !create && host.is_none() => {
            refuse(Code::Missing, "name", "is missing".into(), "name the bucket, or let it be created")
        }
        _ => {}
    }
    let is_known_region = is_region(&region);
    if !is_known_region {
        refuse(Code::Malformed, "region", format!("{} is not a region", quoted(&region)), "give one such as us-east-1");
    }
    if region.starts_with("cn-") || region.starts_with("us-gov-") {
        refuse(
            Code::Unsupported,
            "region",
            format!("{} is in another partition than CloudFront", quoted(&region)),
            "use a commercial region",
        );
    }
    let identity = filled(identity).map(|id| id.trim_start_matches(IDENTITY_PREFIX).to_owned()).unwrap_or_default();
    let has_given_access = !identity.is_empty() || common.access_control.as_ref().is_some_and(|id| !id.is_empty());
    if access.is_some() && (create || has_given_access) {
        refuse(
            Code::Conflict,
            "access",
            "None is for an existing public bucket, with no access id".into(),
            "remove it",
        );
    }
    let name = name.or_else(|| host.as_ref().map(|host| in_host.map_or(host.as_str(), |(name, _)| name).to_owned()));
    let valid_name =
        name.clone().filter(|name| is_bucket_name(name)).unwrap_or_else(|| format!("pending-{}", digest(&[&id], 12)));
    let host = host.unwrap_or_else(|| bucket_host(&valid_name, if is_known_region { &region } else { HOME_REGION }));
    if deletion_policy.is_some() && !create {
        found.warn(
            Code::NoEffect,
            path.join("deletionPolicy"),
            "has no effect: the site does not manage this bucket",
            "remove it, or set create: true",
        );
    }
    let orphan = deletion_policy.is_none_or(|policy| policy.0 == "Orphan");
    let bucket = Bucket {
        origin_id: id.clone(),
        path,
        name,
        region,
        create,
        orphan,
        needs_access: access.is_none() && !has_given_access,
    };
    (origin(id, host, OriginKind::S3 { identity }, common), Some(bucket))
}
