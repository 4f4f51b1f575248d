//! Origins that are not buckets: any public host, or a host behind a VPC origin that is given by its id.

use super::common;
use crate::api::parameters::{Common, Custom};
use crate::cloudfront::{Origin, OriginKind, OriginProtocolPolicy, Ref, Reference, Text, is_website_endpoint, values};
use crate::document::{Code, Diagnostics, Path};
use crate::site::optional::{non_empty, set_or, text_or};

pub const ORIGIN_TLS: &str = "TLSv1.2";
const SET_BY_A_VPC_ORIGIN: [&str; 5] = [
    "protocolPolicy",
    "httpPort",
    "httpsPort",
    "sslProtocols",
    "ipAddressType",
];

/// A bucket's website endpoint does not speak HTTPS.
pub fn default_protocol(host: &str) -> OriginProtocolPolicy {
    if is_website_endpoint(host) {
        OriginProtocolPolicy::HttpOnly
    } else {
        OriginProtocolPolicy::HttpsOnly
    }
}

pub fn resolve(
    id: Text,
    host: Ref,
    custom: Custom,
    common: Common,
    path: &Path,
    diagnostics: &mut Diagnostics,
) -> Origin<Ref> {
    let response_completion_timeout = custom.response_completion_timeout.unwrap_or_default();
    let kind = match non_empty(custom.vpc_origin_id.as_deref()) {
        Some(vpc_origin_id) => vpc_kind(vpc_origin_id, custom, path, diagnostics),
        None => custom_kind(host.known_id().unwrap_or_default(), custom, path, diagnostics),
    };
    Origin {
        response_completion_timeout,
        ..common::origin(id, host, kind, common)
    }
}

fn vpc_kind(id: Text, stated: Custom, path: &Path, diagnostics: &mut Diagnostics) -> OriginKind<Ref> {
    for field in stated_fields(&stated).filter(|field| SET_BY_A_VPC_ORIGIN.contains(field)) {
        let fault = "a VPC origin sets this itself";
        diagnostics.error(Code::Conflict, path.join(field), fault, "remove it");
    }
    OriginKind::Vpc {
        id: Ref::Given(id),
        read_timeout: stated.read_timeout.unwrap_or(values::DEFAULT_READ_TIMEOUT),
        keepalive_timeout: stated.keepalive_timeout.unwrap_or(values::DEFAULT_KEEPALIVE_TIMEOUT),
        owner: text_or(stated.vpc_origin_owner_id, ""),
    }
}

fn custom_kind(host: &str, stated: Custom, path: &Path, diagnostics: &mut Diagnostics) -> OriginKind<Ref> {
    if non_empty(stated.vpc_origin_owner_id).is_some() {
        let path = path.join("vpcOriginOwnerID");
        diagnostics.error(Code::Conflict, path, "goes with vpcOriginID", "give both or neither");
    }
    let non_default_ip_type = stated.ip_address_type.filter(|word| word.0 != values::IPV4);
    OriginKind::Custom {
        protocol_policy: stated
            .protocol_policy
            .map_or_else(|| default_protocol(host), |word| word.0.into()),
        http_port: stated.http_port.unwrap_or(80),
        https_port: stated.https_port.unwrap_or(443),
        ssl_protocols: set_or(stated.ssl_protocols, &[ORIGIN_TLS]),
        read_timeout: stated.read_timeout.unwrap_or(values::DEFAULT_READ_TIMEOUT),
        keepalive_timeout: stated.keepalive_timeout.unwrap_or(values::DEFAULT_KEEPALIVE_TIMEOUT),
        ip_address_type: text_or(non_default_ip_type, ""),
    }
}

pub fn stated_fields(custom: &Custom) -> impl Iterator<Item = &'static str> + use<> {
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
        .filter(|(_, is_stated)| *is_stated)
        .map(|(field, _)| field)
}
