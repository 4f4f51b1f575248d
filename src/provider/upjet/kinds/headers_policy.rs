//! A response headers policy on upjet.

use super::shared;
use crate::cloudfront::HeadersPolicy;
use crate::cloudfront::headers::SecurityHeader;
use crate::document::Code;
use crate::plan::Quirk;
use crate::plan::kinds::headers_policy;
use crate::provider::common::managed::for_provider;
use crate::provider::dialect::policies::{self, PolicyDialect};
use crate::provider::interface::{Codec, Writer};
use crate::provider::object::{Manifest, ObjectKind};
use crate::provider::upjet::templates;

const OBJECT: ObjectKind = ObjectKind::new("cloudfront", "v1beta2", "ResponseHeadersPolicy");

pub static CODEC: Codec<HeadersPolicy> = Codec {
    kind: &headers_policy::KIND,
    object: shared::object(OBJECT, shared::read_name_and_id),
    encode,
    unsupported,
};

/// Terraform takes 0 for unset, and leaves the field out.
const ZERO_AGE: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "upjet cannot send a max-age of 0",
    fix: "use 1",
};

fn encode(policy: &HeadersPolicy, writer: &Writer) -> Vec<Manifest> {
    let settings = policies::headers_policy(writer.name, policy, PolicyDialect::Upjet);
    vec![writer.manifest(for_provider(settings))]
}

fn unsupported(policy: &HeadersPolicy) -> Option<&'static Quirk> {
    for (header, _) in policy.security.values() {
        if matches!(header, SecurityHeader::StrictTransportSecurity { max_age: 0, .. }) {
            return Some(&ZERO_AGE);
        }
    }
    if policy.cors.as_ref().is_some_and(|cors| cors.max_age == Some(0)) {
        return Some(&ZERO_AGE);
    }
    templates::in_content(policy)
}
