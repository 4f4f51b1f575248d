//! An origin access control on upjet.

use super::shared;
use crate::plan::kinds::access::{self, AccessControl};
use crate::provider::common::managed::for_provider;
use crate::provider::interface::{Codec, Writer};
use crate::provider::json::fields;
use crate::provider::object::{Manifest, ObjectKind};

const OBJECT: ObjectKind = ObjectKind::new("cloudfront", "v1beta1", "OriginAccessControl");

pub static CODEC: Codec<AccessControl> = Codec {
    kind: &access::CONTROL,
    object: shared::object(OBJECT, shared::read_name_and_id),
    encode,
    unsupported: |_| None,
};

fn encode(control: &AccessControl, writer: &Writer) -> Vec<Manifest> {
    let settings = fields! {
        "description": writer.name,
        "name": writer.name,
        "originAccessControlOriginType": control.origin_type(),
        "signingBehavior": "always",
        "signingProtocol": "sigv4",
    };
    vec![writer.manifest(for_provider(settings))]
}
