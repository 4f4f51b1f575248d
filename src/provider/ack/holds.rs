//! The settings that cannot be removed on ACK: it has copied them into the spec, and so is their field manager.

use super::spec::CONFIG;
use crate::cloudfront::{Config, PathPattern};
use crate::document::{Code, Diagnostic};
use crate::plan::{DistributionFacts, Opened, Quirk};
use crate::provider::common::holding::{StuckBehavior, hold_legacy_caching};
use crate::provider::dialect::collections::COOKIE_NAMES;
use crate::provider::interface::{ForeignSetting, NewerSetting};
use crate::provider::object::is_owned_by_other_manager;

pub const FOREIGN_SETTINGS: &[ForeignSetting] = &[ForeignSetting {
    setting: NewerSetting::ViewerMtls,
    path: &["spec", CONFIG, "viewerMtlsConfig"],
    quirk: MTLS_STAYS,
}];

const MTLS_STAYS: Quirk = Quirk {
    code: Code::Held,
    reason: "ACK owns the viewer mTLS settings that it copied into the spec, so leaving them out does not remove them",
    fix: "remove viewerMtlsConfig from the Distribution with kubectl",
};
const LEGACY_STAYS: Quirk = Quirk {
    code: Code::Held,
    reason: "ACK owns the legacy cache settings that it copied into the spec, so leaving them out does not remove them",
    fix: "remove them from the Distribution's defaultCacheBehavior with kubectl",
};

const LEGACY_FIELDS: [&str; 4] = ["forwardedValues", "minTTL", "defaultTTL", "maxTTL"];

/// Puts back into `wanted` the legacy cache settings that ACK owns, and returns a diagnostic for each. Only the default
/// behavior is affected, since the list of other behaviors is owned whole.
pub fn hold(wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic> {
    let Some(sent) = &facts.sent else { return Vec::new() };
    let Some(old) = &sent.default_cache_behavior.legacy else {
        return Vec::new();
    };
    let pattern = PathPattern::default();
    match &mut wanted.default_cache_behavior.legacy {
        None => {
            if LEGACY_FIELDS.iter().any(|field| ack_owns(facts.object, &[field])) {
                return hold_legacy_caching(wanted, &[StuckBehavior { pattern, source: sent }], &LEGACY_STAYS);
            }
        }
        Some(new) => {
            let drops_cookie_names = new.forwarded.cookie_names.is_empty() && !old.forwarded.cookie_names.is_empty();
            if drops_cookie_names && ack_owns(facts.object, COOKIE_NAMES) {
                new.forwarded.cookies.clone_from(&old.forwarded.cookies);
                new.forwarded.cookie_names.clone_from(&old.forwarded.cookie_names);
                return vec![LEGACY_STAYS.in_behavior(&pattern, "forwardedValues.cookies")];
            }
        }
    }
    Vec::new()
}

fn ack_owns(distribution: &Opened, path_in_default_behavior: &[&str]) -> bool {
    is_owned_by_other_manager(
        distribution,
        &[&["spec", CONFIG, "defaultCacheBehavior"], path_in_default_behavior].concat(),
    )
}
