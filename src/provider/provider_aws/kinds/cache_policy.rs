//! The cache policies that provider-aws cannot make, or cannot keep quiet.

use crate::cloudfront::CachePolicy;
use crate::document::Code;
use crate::plan::Quirk;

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

pub fn in_cache_policy(policy: &CachePolicy) -> Option<&'static Quirk> {
    if !policy.headers.is_empty() {
        Some(&NO_HEADERS)
    } else if policy.cookies.len() > 1 || policy.query.len() > 1 {
        Some(&BY_POSITION)
    } else {
        None
    }
}
