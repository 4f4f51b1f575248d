//! A cache policy on upjet.

use super::shared;
use crate::cloudfront::CachePolicy;
use crate::plan::kinds::cache_policy;
use crate::provider::common::managed::for_provider;
use crate::provider::dialect::policies::{self, PolicyDialect};
use crate::provider::interface::{Codec, Writer};
use crate::provider::object::{Manifest, ObjectKind};
use crate::provider::upjet::templates;

const OBJECT: ObjectKind = ObjectKind::new("cloudfront", "v1beta2", "CachePolicy");

pub static CODEC: Codec<CachePolicy> = Codec {
    kind: &cache_policy::KIND,
    object: shared::object(OBJECT, shared::read_name_and_id),
    encode,
    unsupported: templates::in_content,
};

fn encode(policy: &CachePolicy, writer: &Writer) -> Vec<Manifest> {
    let settings = policies::cache_policy(writer.name, policy, PolicyDialect::Upjet);
    vec![writer.manifest(for_provider(settings))]
}
