//! An origin access identity on provider-aws. It has no name, so its comment serves as one.

use serde_json::json;

use super::shared;
use crate::cloudfront::HOME_REGION;
use crate::plan::kinds::access::{self, AccessIdentity};
use crate::plan::{Facts, LinkFacts};
use crate::provider::common::managed::{self, for_provider};
use crate::provider::interface::{Codec, ObjectCodec, ObservedCompanion, Reading, Writer};
use crate::provider::object::{Manifest, ObjectKind};

const CONFIG: &str = "cloudFrontOriginAccessIdentityConfig";
const ID_PATH: &[&str] = &["cloudFrontOriginAccessIdentity", "id"];

pub static CODEC: Codec<AccessIdentity> = Codec {
    kind: &access::IDENTITY,
    object: ObjectCodec {
        kind: ObjectKind::new("cloudfront", "v1alpha1", "CloudFrontOriginAccessIdentity"),
        parts: &[],
        is_named_by_us: false,
        read,
        recover: Some(|key, composed| shared::recover_id(composed.get(key), ID_PATH)),
        fake_status: |_, ids| json!({"atProvider": {"cloudFrontOriginAccessIdentity": {"id": ids.id}}}),
    },
    encode,
    unsupported: |_| None,
};

fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let name = managed::spec(observed.object).at(&[CONFIG, "comment"]);
    let id = managed::status(observed.object).at(ID_PATH);
    Reading::of(observed.object, Facts::Link(LinkFacts::new(name, id)))
}

fn encode(_: &AccessIdentity, writer: &Writer) -> Vec<Manifest> {
    let settings = json!({CONFIG: {"comment": writer.name}, "region": HOME_REGION});
    vec![writer.manifest(for_provider(settings))]
}
