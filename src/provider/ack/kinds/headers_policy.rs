//! A response headers policy on ACK.

use super::shared;
use crate::cloudfront::HeadersPolicy;
use crate::plan::kinds::headers_policy;
use crate::provider::dialect::policies::{self, PolicyDialect};
use crate::provider::interface::{Codec, Writer};
use crate::provider::json::fields;
use crate::provider::object::Manifest;

const CONFIG: &str = "responseHeadersPolicyConfig";

pub static CODEC: Codec<HeadersPolicy> = Codec {
    kind: &headers_policy::KIND,
    object: shared::object("cloudfront", "ResponseHeadersPolicy", |observed| {
        shared::read_name_and_id(observed.object, CONFIG)
    }),
    encode,
    unsupported: |_| None,
};

fn encode(policy: &HeadersPolicy, writer: &Writer) -> Vec<Manifest> {
    let config = policies::headers_policy(writer.name, policy, PolicyDialect::Ack);
    vec![writer.manifest(fields! {CONFIG: config})]
}
