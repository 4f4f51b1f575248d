//! A response headers policy. An edit replaces the policy, since ACK cannot update one.

use super::digest_key;
use crate::cloudfront::{HeadersPolicy, Slot, Text};
use crate::plan::kind::{Content, KeyMatch, Kind, Quota, Size};

const PREFIX: &str = "headers-policy-";

pub static KIND: Kind = Kind {
    name: "response headers policy",
    recognise_key: |key| KeyMatch::certain_if(digest_key::matches(PREFIX, key)),
    fits_slot: |slot| slot == Slot::ResponseHeadersPolicy,
    slowness: 50,
    quota: Some(Quota {
        most: 20,
        plural: "response headers policies",
        fix: "let them share one of the input's policies",
    }),
    is_replaced_on_edit: true,
    ..Kind::USUAL
};

pub fn key(policy: &HeadersPolicy) -> Text {
    digest_key::build(PREFIX, &[&to_json(policy)])
}

fn to_json(policy: &HeadersPolicy) -> String {
    serde_json::to_string(policy).unwrap_or_default()
}

impl Content for HeadersPolicy {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn size(&self) -> Size {
        // The spec and the status each hold the policy.
        Size {
            objects: 2,
            has_tags: false,
            extra_bytes: 2 * to_json(self).len(),
        }
    }
}
