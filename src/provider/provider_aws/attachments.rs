//! The cache policies that provider-aws cannot make, or cannot keep quiet.

use crate::document::Code;
use crate::plan::{Attachment, Policy, Quirk};

pub const SHARE_A_POLICY: &str =
    "make the policy elsewhere, name it under the input's policies and give that name; or use upjet or ACK";

/// Its CRD has no quantity for them, and it does not count them.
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

pub fn objection_to(attachment: &Attachment) -> Option<&'static Quirk> {
    match attachment {
        Attachment::CachePolicy(Policy { content, .. }) if !content.headers.is_empty() => Some(&NO_HEADERS),
        Attachment::CachePolicy(Policy { content, .. }) => {
            (content.cookies.len() > 1 || content.query.len() > 1).then_some(&BY_POSITION)
        }
        Attachment::Access(_) | Attachment::Function(_) | Attachment::HeadersPolicy(_) | Attachment::VpcOrigin(_) => {
            None
        }
    }
}
