//! The VPC origin through which a site reaches a private load balancer.

use super::{OwnResource, Site};
use crate::cloudfront::names::{made_of, parse_arn};
use crate::cloudfront::{Origin, OriginKind, OriginProtocolPolicy, Ref, Text};
use crate::document::{Code, Diagnostics, Path};
use crate::plan::kinds::vpc_origin::VpcOrigin;

fn is_load_balancer(arn: &str) -> bool {
    let is_of_a_kind = |resource: &str| {
        ["loadbalancer/app/", "loadbalancer/net/"]
            .iter()
            .any(|kind| resource.starts_with(kind))
    };
    made_of(arn, ":/-") && parse_arn(arn, "elasticloadbalancing").is_some_and(|(_, resource)| is_of_a_kind(resource))
}

/// Moves the protocol and the ports of `origin` into a VPC origin for the load balancer with this ARN.
pub fn put_before(origin: &mut Origin<Ref>, arn: Text, site: &mut Site, found: &mut Diagnostics) {
    let path = Path::from("loadBalancer.arn");
    let OriginKind::Custom {
        protocol_policy,
        http_port,
        https_port,
        ssl_protocols,
        read_timeout,
        keepalive_timeout,
        ip_address_type,
    } = origin.kind.clone()
    else {
        return found.error(
            Code::Conflict,
            path,
            "makes a VPC origin, and vpcOriginID names one",
            "keep one of the two",
        );
    };
    if !is_load_balancer(&arn) {
        let fix = "give arn:aws:elasticloadbalancing:REGION:ACCOUNT:loadbalancer/app/NAME/ID, or net in place of app";
        found.error(
            Code::Malformed,
            path.clone(),
            "is not the ARN of an application or network load balancer",
            fix,
        );
    }
    if !ip_address_type.is_empty() {
        found.error(
            Code::Conflict,
            "loadBalancer.ipAddressType",
            "no provider can set it on a VPC origin",
            "remove it",
        );
    }
    if ssl_protocols.is_empty() {
        found.error(Code::Missing, "loadBalancer.sslProtocols", "is empty", "list TLSv1.2");
    }
    let tags = site.tags.clone();
    let vpc_origin = VpcOrigin {
        arn,
        protocol_policy,
        http_port,
        https_port,
        ssl_protocols,
        tags,
    };
    let key = vpc_origin.key();
    site.resources.push(OwnResource::new(key.clone(), path, vpc_origin));
    // Without an id, CloudFront takes no such origin.
    let id = Ref::Own { key, guards: true };
    origin.kind = OriginKind::Vpc {
        id,
        read_timeout,
        keepalive_timeout,
        owner: Text::default(),
    };
}

impl Site {
    /// How CloudFront speaks to an origin that is no bucket, if the site says so.
    pub fn protocol_of<'a>(&'a self, origin: &'a Origin<Ref>) -> Option<&'a OriginProtocolPolicy> {
        match &origin.kind {
            OriginKind::S3 { .. } => None,
            OriginKind::Custom { protocol_policy, .. } => Some(protocol_policy),
            OriginKind::Vpc { id, .. } => Some(&self.own(id)?.content.downcast::<VpcOrigin>()?.protocol_policy),
        }
    }
}
