//! A cache policy on provider-aws.

use serde_json::json;

use super::shared::{self, SHARE_A_POLICY};
use crate::cloudfront::{CachePolicy, HOME_REGION};
use crate::document::Code;
use crate::plan::kinds::cache_policy;
use crate::plan::{Facts, LinkFacts, Quirk};
use crate::provider::common::managed::{self, for_provider};
use crate::provider::dialect::policies::{self, PolicyDialect};
use crate::provider::interface::{Codec, ObjectCodec, ObservedCompanion, Reading, Writer};
use crate::provider::json::fields;
use crate::provider::object::{Manifest, ObjectKind};

const CONFIG: &str = "cachePolicyConfig";
const ID_PATH: &[&str] = &["cachePolicy", "id"];

pub static CODEC: Codec<CachePolicy> = Codec {
    kind: &cache_policy::KIND,
    object: ObjectCodec {
        kind: ObjectKind::new("cloudfront", "v1alpha1", "CachePolicy"),
        parts: &[],
        is_named_by_us: false,
        read,
        recover: Some(|key, composed| shared::recover_id(composed.get(key), ID_PATH)),
        fake_status: |_, ids| json!({"atProvider": {"cachePolicy": {"id": ids.id}}}),
    },
    encode,
    unsupported,
};

/// The CRD has no quantity for headers, and the provider does not count them.
const NO_HEADERS: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "aws.crossplane.io cannot make a cache policy with headers in its key",
    fix: SHARE_A_POLICY,
};
const BY_POSITION: Quirk = Quirk {
    code: Code::ListOrder,
    reason: "aws.crossplane.io compares a policy's cookies and query keys by position, so with several it may update for ever",
    fix: SHARE_A_POLICY,
};

fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let name = managed::spec(observed.object).at(&[CONFIG, "name"]);
    let id = managed::status(observed.object).at(ID_PATH);
    Reading::of(observed.object, Facts::Link(LinkFacts::new(name, id)))
}

fn encode(policy: &CachePolicy, writer: &Writer) -> Vec<Manifest> {
    let config = policies::cache_policy(writer.name, policy, PolicyDialect::ProviderAws);
    vec![writer.manifest(for_provider(fields! {CONFIG: config, "region": HOME_REGION}))]
}

fn unsupported(policy: &CachePolicy) -> Option<&'static Quirk> {
    if !policy.headers.is_empty() {
        Some(&NO_HEADERS)
    } else if policy.cookies.len() > 1 || policy.query.len() > 1 {
        Some(&BY_POSITION)
    } else {
        None
    }
}
