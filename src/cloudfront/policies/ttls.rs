//! The rule for TTLs, which a cache policy and legacy caching share.

use crate::document::{Code, Diagnostic};

/// Refuses TTLs that are out of order. The diagnostic's path is relative to a behavior.
pub fn check_ttl_order(min_ttl: i64, default_ttl: i64, max_ttl: i64) -> Option<Diagnostic> {
    let field = if min_ttl > default_ttl {
        "minTTL"
    } else if default_ttl > max_ttl {
        "maxTTL"
    } else {
        return None;
    };
    let fault = format!("the TTLs {min_ttl}, {default_ttl} and {max_ttl} are out of order");
    let fix = "keep minTTL <= defaultTTL <= maxTTL";
    Some(Diagnostic::refusal(Code::Conflict, field, fault, fix))
}
