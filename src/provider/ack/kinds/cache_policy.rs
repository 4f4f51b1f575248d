//! A cache policy on ACK.

use super::shared;
use crate::cloudfront::CachePolicy;
use crate::plan::kinds::cache_policy;
use crate::provider::dialect::policies::{self, PolicyDialect};
use crate::provider::interface::{Codec, Writer};
use crate::provider::json::fields;
use crate::provider::object::Manifest;

const CONFIG: &str = "cachePolicyConfig";

pub static CODEC: Codec<CachePolicy> = Codec {
    kind: &cache_policy::KIND,
    object: shared::object("cloudfront", "CachePolicy", |observed| {
        shared::read_name_and_id(observed.object, CONFIG)
    }),
    encode,
    unsupported: |_| None,
};

fn encode(policy: &CachePolicy, writer: &Writer) -> Vec<Manifest> {
    let config = policies::cache_policy(writer.name, policy, PolicyDialect::Ack);
    vec![writer.manifest(fields! {CONFIG: config})]
}
