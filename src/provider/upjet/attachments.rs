//! The functions and policies that upjet has kinds for, and still cannot send.

use super::templates::{self, TEMPLATE};
use crate::cloudfront::HeadersPolicy;
use crate::cloudfront::headers::SecurityHeader;
use crate::document::Code;
use crate::plan::{Attachment, Quirk};

/// Terraform takes 0 for unset, and leaves the field out.
const ZERO_AGE: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "upjet cannot send a max-age of 0",
    fix: "use 1",
};

pub fn objection_to(attachment: &Attachment) -> Option<&'static Quirk> {
    let has_template = match attachment {
        Attachment::Access(_) | Attachment::Function(_) | Attachment::VpcOrigin(_) => return None,
        Attachment::HeadersPolicy(policy) if has_zero_age(&policy.content) => return Some(&ZERO_AGE),
        Attachment::HeadersPolicy(policy) => templates::is_in(&policy.content),
        Attachment::CachePolicy(policy) => templates::is_in(&policy.content),
    };
    has_template.then_some(&TEMPLATE)
}

fn has_zero_age(policy: &HeadersPolicy) -> bool {
    let mut headers = policy.security.values();
    headers.any(|(header, _)| matches!(header, SecurityHeader::StrictTransportSecurity { max_age: 0, .. }))
        || policy.cors.as_ref().is_some_and(|cors| cors.max_age == Some(0))
}
