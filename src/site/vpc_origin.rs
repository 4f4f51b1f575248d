//! The VPC origin through which a site reaches a private load balancer.
//!
//! CloudFront refuses to edit one that is attached. So its content is in its key, and a change makes another.

use super::{Own, Owner, Site};
use crate::cloudfront::names::{made_of, parse_arn};
use crate::cloudfront::{Origin, OriginKind, Ref, Text};
use crate::document::{Code, Diagnostics, Path, digest};
use crate::plan::{Attachment, VPC_ORIGIN_PREFIX, VpcOrigin};

fn is_load_balancer(arn: &str) -> bool {
    let is_of_a_kind = |resource: &str| {
        ["loadbalancer/app/", "loadbalancer/net/"]
            .iter()
            .any(|kind| resource.starts_with(kind))
    };
    made_of(arn, ":/-") && parse_arn(arn, "elasticloadbalancing").is_some_and(|(_, resource)| is_of_a_kind(resource))
}

/// Moves the protocol and the ports of `origin` into a VPC origin for the load balancer with this ARN.
pub fn put_before(origin: &mut Origin<Ref>, arn: Text, site: &mut Site, owner: &Owner, found: &mut Diagnostics) {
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
    let protocols: Vec<_> = ssl_protocols.iter().map(Text::as_str).collect();
    let content = digest(
        &[
            &arn,
            &protocol_policy,
            &format!("{http_port} {https_port}"),
            &protocols.join(" "),
        ],
        8,
    );
    let key = Text::from([VPC_ORIGIN_PREFIX, &content].concat());
    let (name, tags) = (owner.generate_name(&key), site.tags.clone());
    let attachment = VpcOrigin {
        name,
        arn,
        protocol_policy,
        http_port,
        https_port,
        ssl_protocols,
        tags,
    };
    site.attachments
        .push(Own::new(key.clone(), path, Attachment::VpcOrigin(attachment.into())));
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
    pub fn protocol_of<'a>(&'a self, origin: &'a Origin<Ref>) -> Option<&'a str> {
        match &origin.kind {
            OriginKind::S3 { .. } => None,
            OriginKind::Custom { protocol_policy, .. } => Some(protocol_policy),
            OriginKind::Vpc { id, .. } => match &self.own(id)?.attachment {
                Attachment::VpcOrigin(own) => Some(&own.protocol_policy),
                _ => None,
            },
        }
    }
}
