//! The functions and policies that upjet has kinds for, and still cannot send.

use super::templates::{self, TEMPLATE};
use crate::cloudfront::headers::SecurityHeader;
use crate::cloudfront::{CachePolicy, HeadersPolicy};
use crate::document::Code;
use crate::plan::Quirk;

/// Terraform takes 0 for unset, and leaves the field out.
const ZERO_AGE: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "upjet cannot send a max-age of 0",
    fix: "use 1",
};

pub fn in_cache_policy(policy: &CachePolicy) -> Option<&'static Quirk> {
    templates::is_in(policy).then_some(&TEMPLATE)
}

pub fn in_headers_policy(policy: &HeadersPolicy) -> Option<&'static Quirk> {
    if has_zero_age(policy) {
        return Some(&ZERO_AGE);
    }
    templates::is_in(policy).then_some(&TEMPLATE)
}

fn has_zero_age(policy: &HeadersPolicy) -> bool {
    let mut headers = policy.security.values();
    headers.any(|(header, _)| matches!(header, SecurityHeader::StrictTransportSecurity { max_age: 0, .. }))
        || policy.cors.as_ref().is_some_and(|cors| cors.max_age == Some(0))
}
