//! Origins and origin groups, with their defaults.

use super::{Site, buckets, filled, private_functions, set_of, text_or, vpc_origin};
use crate::api::input::Input;
use crate::api::parameters::{self, Common, Custom, Parameters};
use crate::api::words::Host;
use crate::cloudfront::values::{self};
use crate::cloudfront::{
    Config, HOME_REGION, Origin, OriginGroup, OriginKind, OriginProtocolPolicy, Place, Ref, Reference, Secret, Text,
    is_website_endpoint,
};
use crate::document::{Code, Diagnostics, Path};
use crate::plan::Capabilities;

pub const BUCKET: &str = "s3Origin";
pub const LOAD_BALANCER: &str = "albOrigin";
/// CloudFront needs an origin, also for a site that only redirects. Nobody can have this name.
const NOWHERE: (&str, &str) = ("nowhere", "redirects-only.invalid");
pub const FAILOVER_CODES: [i64; 4] = [500, 502, 503, 504];
pub const ORIGIN_TLS: &str = "TLSv1.2";
const SET_BY_A_VPC_ORIGIN: [&str; 5] = [
    "protocolPolicy",
    "httpPort",
    "httpsPort",
    "sslProtocols",
    "ipAddressType",
];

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
    composes_a_vpc_origin: bool,
    /// The field that gives the load balancer's host.
    endpoint: &'static str,
    /// The positions of those whose headers all come from Secrets.
    with_only_secret_headers: Vec<usize>,
}

impl Origins {
    /// Turns a path in the configuration into the one in the parameters.
    pub fn as_stated(&self, path: &Path) -> Path {
        match Place::of(path) {
            (Place::Origin(0), field) if self.has_load_balancer && field == "domainName".into() => {
                Path::from("loadBalancer").field(self.endpoint)
            }
            (Place::Origin(0), field) if self.composes_a_vpc_origin && field == "vpcOriginID".into() => {
                "loadBalancer.arn".into()
            }
            (Place::Origin(index), field)
                if self.with_only_secret_headers.contains(&index) && field == "headers".into() =>
            {
                self.paths[index].join("secretHeaders")
            }
            (Place::Origin(index), field) if let Some(origin) = self.paths.get(index) => origin.join(field),
            _ => path.clone(),
        }
    }

    /// Notes the next origin, before it is added to `paths`.
    fn note_headers(
        &mut self,
        Common {
            headers,
            secret_headers,
            ..
        }: &Common,
    ) {
        if let (Some(all), Some(secret)) = (headers, secret_headers)
            && all.len() == secret.len()
        {
            self.with_only_secret_headers.push(self.paths.len());
        }
    }

    /// A group takes the role of its primary.
    pub fn role(&self, config: &Config<impl Reference>, target: &str) -> Role {
        match config.origins_behind(target).next() {
            Some(origin) if origin.is_bucket() => Role::Bucket,
            Some(origin) if is_website_endpoint(origin.host()) => Role::WebsiteEndpoint,
            Some(origin) if self.has_load_balancer && origin.id == LOAD_BALANCER => Role::LoadBalancer,
            _ => Role::Other,
        }
    }
}

/// The load balancer comes first and the bucket next, so the first origin is the default target.
pub fn resolve(
    stated: &mut Parameters,
    input: &Input,
    site: &mut Site,
    provider: &Capabilities,
    found: &mut Diagnostics,
) -> Origins {
    let mut origins = Origins {
        has_load_balancer: stated.load_balancer.is_some(),
        ..Origins::default()
    };
    let region = input.region.as_ref().map_or(HOME_REGION, |region| &region.0);
    if let Some(load_balancer) = stated.load_balancer.take() {
        let parameters::LoadBalancer {
            endpoint,
            ingress_name,
            service_name,
            arn,
            custom,
            common,
        } = load_balancer;
        origins.endpoint = match (filled(ingress_name), filled(service_name)) {
            (_, Some(_)) => "serviceName",
            (Some(_), None) => "ingressName",
            (None, None) => "endpoint",
        };
        origins.note_headers(&common);
        let (id, path) = (LOAD_BALANCER.to_owned(), Path::from("loadBalancer"));
        let mut origin = custom_origin(id.into(), text_or(endpoint, ""), custom, common, &path, found);
        if let Some(arn) = filled(arn) {
            vpc_origin::put_before(&mut origin, arn, site, found);
            origins.composes_a_vpc_origin = true;
        }
        site.config.origins.push(origin);
        origins.paths.push(path);
    }
    if let Some(parameters::BucketOrigin { bucket, common }) = stated.bucket.take() {
        origins.note_headers(&common);
        let (origin, bucket) = buckets::resolve(BUCKET.into(), bucket, common, region, "bucket".into(), found);
        site.config.origins.push(origin);
        site.buckets.push(bucket);
        origins.paths.push("bucket".into());
    }
    for (index, origin) in stated.origins.take().into_iter().flatten().enumerate() {
        let parameters::Origin {
            id,
            bucket,
            domain_name,
            lambda_function,
            custom,
            common,
        } = origin;
        origins.note_headers(&common);
        let (path, id) = (Path::from("origins").index(index), id.unwrap_or_default());
        let mut origin = if let Some(bucket) = bucket {
            for field in stated_fields(&custom).chain(domain_name.map(|_| "domainName")) {
                let fault = "is for custom origins, and this one is a bucket";
                found.error(Code::Conflict, path.join(field), fault, "remove it, or remove bucket");
            }
            let (origin, bucket) = buckets::resolve(id.into(), bucket, common, region, path.join("bucket"), found);
            site.buckets.push(bucket);
            origin
        } else {
            custom_origin(id.into(), text_or(domain_name, ""), custom, common, &path, found)
        };
        if let Some(function) = filled(lambda_function) {
            private_functions::resolve(&mut origin, (&function, &path), site, provider, found);
        }
        site.config.origins.push(origin);
        origins.paths.push(path);
    }
    site.config.origin_groups = stated.origin_groups.take().into_iter().flatten().map(group).collect();
    origins
}

pub fn nowhere() -> parameters::Origin {
    let (id, host) = NOWHERE;
    parameters::Origin {
        id: Some(id.to_owned()),
        domain_name: Some(Host(host.into())),
        ..Default::default()
    }
}

fn group(stated: parameters::OriginGroup) -> OriginGroup {
    let parameters::OriginGroup {
        id,
        primary,
        fallback,
        status_codes,
    } = stated;
    OriginGroup {
        id: id.unwrap_or_default().into(),
        members: vec![primary.unwrap_or_default().into(), fallback.unwrap_or_default().into()],
        status_codes: status_codes.unwrap_or_else(|| FAILOVER_CODES.into()),
    }
}

pub fn origin(id: Text, domain_name: Ref, kind: OriginKind<Ref>, common: Common) -> Origin<Ref> {
    // `origin_sources` has put the secret headers among the others.
    let Common {
        path,
        headers,
        secret_headers: _,
        connection_attempts,
        connection_timeout,
        shield_region,
        access_control,
    } = common;
    Origin {
        id,
        domain_name,
        kind,
        path: path.unwrap_or_default().into(),
        headers: headers
            .into_iter()
            .flatten()
            .map(|(name, value)| (name.into(), Secret(Ref::Given(value.into()))))
            .collect(),
        connection_attempts: connection_attempts.unwrap_or(values::CONNECTION_ATTEMPTS),
        connection_timeout: connection_timeout.unwrap_or(values::CONNECTION_TIMEOUT),
        shield_region: text_or(shield_region, ""),
        access_control_id: text_or(access_control, "").into(),
        response_completion_timeout: 0,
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
        response_completion_timeout,
        ip_address_type,
        vpc_origin_id,
        vpc_origin_owner_id,
    } = custom;
    let fields = [
        ("protocolPolicy", protocol_policy.is_some()),
        ("httpPort", http_port.is_some()),
        ("httpsPort", https_port.is_some()),
        ("sslProtocols", ssl_protocols.is_some()),
        ("readTimeout", read_timeout.is_some()),
        ("keepaliveTimeout", keepalive_timeout.is_some()),
        ("responseCompletionTimeout", response_completion_timeout.is_some()),
        ("ipAddressType", ip_address_type.is_some()),
        ("vpcOriginID", vpc_origin_id.is_some()),
        ("vpcOriginOwnerID", vpc_origin_owner_id.is_some()),
    ];
    fields
        .into_iter()
        .filter_map(|(field, is_stated)| is_stated.then_some(field))
}

pub fn default_protocol(host: &str) -> OriginProtocolPolicy {
    if is_website_endpoint(host) {
        OriginProtocolPolicy::HttpOnly
    } else {
        OriginProtocolPolicy::HttpsOnly
    }
}

fn custom_origin(
    id: Text,
    host: Text,
    custom: Custom,
    common: Common,
    path: &Path,
    found: &mut Diagnostics,
) -> Origin<Ref> {
    let read_timeout = custom.read_timeout.unwrap_or(values::READ_TIMEOUT);
    let keepalive_timeout = custom.keepalive_timeout.unwrap_or(values::KEEPALIVE_TIMEOUT);
    let response_completion_timeout = custom.response_completion_timeout.unwrap_or_default();
    let owner = text_or(custom.vpc_origin_owner_id.as_deref(), "");
    let kind = if let Some(id) = filled(custom.vpc_origin_id.clone()) {
        for field in stated_fields(&custom).filter(|field| SET_BY_A_VPC_ORIGIN.contains(field)) {
            found.error(
                Code::Conflict,
                path.join(field),
                "a VPC origin sets this itself",
                "remove it",
            );
        }
        OriginKind::Vpc {
            id: id.into(),
            read_timeout,
            keepalive_timeout,
            owner,
        }
    } else {
        if !owner.is_empty() {
            found.error(
                Code::Conflict,
                path.join("vpcOriginOwnerID"),
                "goes with vpcOriginID",
                "give both or neither",
            );
        }
        OriginKind::Custom {
            protocol_policy: text_or(custom.protocol_policy, default_protocol(&host).as_str()).into(),
            http_port: custom.http_port.unwrap_or(80),
            https_port: custom.https_port.unwrap_or(443),
            ssl_protocols: custom
                .ssl_protocols
                .map_or_else(|| values::set(&[ORIGIN_TLS]), |stated| set_of(Some(stated))),
            read_timeout,
            keepalive_timeout,
            ip_address_type: text_or(custom.ip_address_type.filter(|kind| kind.0 != values::IPV4), ""),
        }
    };
    Origin {
        response_completion_timeout,
        ..origin(id, host.into(), kind, common)
    }
}
