//! A VPC origin on upjet.

use super::shared;
use crate::plan::kinds::vpc_origin::{self, VpcOrigin};
use crate::plan::{Facts, LinkFacts};
use crate::provider::common::managed::{self, for_provider};
use crate::provider::dialect::lists::tag_map;
use crate::provider::interface::{Codec, ObservedCompanion, Reading, Writer};
use crate::provider::json::{fields, list_or_null};
use crate::provider::object::{Manifest, ObjectKind};

const ENDPOINT: &str = "vpcOriginEndpointConfig";

pub static CODEC: Codec<VpcOrigin> = Codec {
    kind: &vpc_origin::KIND,
    object: shared::object(ObjectKind::new("cloudfront", "v1beta1", "VPCOrigin"), read),
    encode,
    unsupported: |_| None,
};

fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let object = observed.object;
    let mut facts = LinkFacts::new(
        managed::spec(object).at(&[ENDPOINT, "name"]),
        managed::status(object).get("id"),
    );
    // upjet finishes creating a VPC origin only once it is deployed.
    if object.health.exists {
        facts.version = Some(vpc_origin::DEPLOYED);
    }
    Reading {
        health: shared::health_with_lost_id_hint(object),
        facts: Facts::Link(facts),
    }
}

fn encode(origin: &VpcOrigin, writer: &Writer) -> Vec<Manifest> {
    let VpcOrigin {
        arn,
        protocol_policy,
        http_port,
        https_port,
        ssl_protocols,
        tags,
    } = origin;
    let endpoint = fields! {
        "arn": arn,
        "httpPort": *http_port,
        "httpsPort": *https_port,
        "name": writer.name,
        "originProtocolPolicy": protocol_policy.as_str(),
        // Here alone Terraform asks for the quantity.
        "originSslProtocols": fields! {"items": list_or_null(ssl_protocols), "quantity": ssl_protocols.len() as i64},
    };
    vec![writer.manifest(for_provider(fields! {"tags": tag_map(tags), ENDPOINT: endpoint}))]
}
