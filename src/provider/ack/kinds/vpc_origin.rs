//! A VPC origin on ACK.

use serde_json::json;

use super::shared;
use crate::plan::kinds::vpc_origin::{self, VpcOrigin};
use crate::plan::{Facts, LinkFacts};
use crate::provider::dialect::lists::tag_list;
use crate::provider::interface::{Codec, ObjectCodec, ObservedCompanion, Reading, Writer};
use crate::provider::json::fields;
use crate::provider::object::Manifest;

const CONFIG: &str = "vpcOriginEndpointConfig";

pub static CODEC: Codec<VpcOrigin> = Codec {
    kind: &vpc_origin::KIND,
    object: ObjectCodec {
        fake_status: |_, ids| json!({"id": ids.id, "status": "Deployed"}),
        ..shared::object("cloudfront", "VPCOrigin", read)
    },
    encode,
    unsupported: |_| None,
};

fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let object = observed.object;
    let mut facts = LinkFacts::new(object.spec.at(&[CONFIG, "name"]), object.status.get("id"));
    if object.status.get("status").text() == "Deployed" {
        facts.version = Some(vpc_origin::DEPLOYED);
    }
    Reading::of(object, Facts::Link(facts))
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
    let config = fields! {
        "arn": arn,
        "httpPort": http_port,
        "httpsPort": https_port,
        "name": writer.name,
        "originProtocolPolicy": protocol_policy.as_str(),
        "originSSLProtocols": json!({"items": ssl_protocols}),
    };
    vec![writer.manifest(fields! {"tags": tag_list(tags), CONFIG: config})]
}
