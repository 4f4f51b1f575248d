//! A cache policy. An edit replaces the policy, since ACK cannot update one.

use super::digest_key;
use crate::cloudfront::{CachePolicy, Slot, Text};
use crate::plan::kind::{Content, KeyMatch, Kind, Quota, Size};

const PREFIX: &str = "cache-policy-";

pub static KIND: Kind = Kind {
    name: "cache policy",
    recognise_key: |key| KeyMatch::certain_if(digest_key::matches(PREFIX, key)),
    fits_slot: |slot| slot == Slot::CachePolicy,
    slowness: 40,
    quota: Some(Quota {
        most: 20,
        plural: "cache policies",
        fix: "let them share one of the input's policies",
    }),
    is_replaced_on_edit: true,
    ..Kind::USUAL
};

pub fn key(policy: &CachePolicy) -> Text {
    digest_key::build(PREFIX, &[&to_json(policy)])
}

fn to_json(policy: &CachePolicy) -> String {
    serde_json::to_string(policy).unwrap_or_default()
}

impl Content for CachePolicy {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn size(&self) -> Size {
        // The spec and the status each hold the policy.
        Size {
            objects: 1,
            has_tags: false,
            extra_bytes: 2 * to_json(self).len(),
        }
    }
}
