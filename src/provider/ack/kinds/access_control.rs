//! An origin access control on ACK.

use super::shared;
use crate::plan::kinds::access::{self, AccessControl};
use crate::provider::interface::{Codec, Writer};
use crate::provider::json::fields;
use crate::provider::object::Manifest;

const CONFIG: &str = "originAccessControlConfig";

pub static CODEC: Codec<AccessControl> = Codec {
    kind: &access::CONTROL,
    object: shared::object("cloudfront", "OriginAccessControl", |observed| {
        shared::read_name_and_id(observed.object, CONFIG)
    }),
    encode,
    unsupported: |_| None,
};

fn encode(control: &AccessControl, writer: &Writer) -> Vec<Manifest> {
    let config = fields! {
        "description": writer.name,
        "name": writer.name,
        "originAccessControlOriginType": control.origin_type(),
        "signingBehavior": "always",
        "signingProtocol": "sigv4",
    };
    vec![writer.manifest(fields! {CONFIG: config})]
}
