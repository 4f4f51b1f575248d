//! Holds (keeps at their old values) the settings that upjet cannot change. Terraform takes some values from the old
//! state when a spec leaves them out, so those values stick.
//!
//! What is live decides whether a value sticks. The value itself is taken from the spec if the spec has it, since
//! following a status that lags behind would swap two values for ever.

use crate::cloudfront::{Behavior, Config, Forwarded, PathPattern, Set};
use crate::document::{Code, Diagnostic};
use crate::plan::{DistributionFacts, Quirk};
use crate::provider::annotations::EXTERNAL_NAME;
use crate::provider::common::holding::hold_origins_and_behaviors;
use crate::provider::interface::{ForeignSetting, NewerSetting};

/// https://github.com/hashicorp/terraform-provider-aws/issues/19243
const COUNTRIES_STAY: Quirk = Quirk {
    code: Code::Held,
    reason: "upjet sends the old countries when the restriction is lifted, which CloudFront refuses, so it is kept",
    fix: "deny only an uninhabited territory such as BV; or set managementPolicies: [Observe], lift it in the CloudFront console, and set them back",
};
const LIST_STAYS: Quirk = Quirk {
    code: Code::Held,
    reason: "upjet keeps the live entries of this list when it is emptied",
    fix: "set managementPolicies: [Observe], empty it in the CloudFront console, and set them back",
};
const LIST_MOVES: Quirk = Quirk {
    code: Code::Held,
    reason: "upjet would give a legacy behavior the forwarded headers or query keys of the one that had its place, so origins and behaviors are kept",
    fix: "use a cachePolicy on the behaviors that move, or add new ones at the end",
};
const SET_BY_OTHER_MANAGER: Quirk = Quirk {
    code: Code::Held,
    reason: "something else has set it on the Distribution, so leaving it out does not remove it",
    fix: "state it, or remove it from the Distribution with kubectl",
};

pub const FOREIGN_SETTINGS: &[ForeignSetting] = &[
    ForeignSetting {
        setting: NewerSetting::AnycastIpList,
        path: &["spec", "forProvider", "anycastIpListId"],
        quirk: SET_BY_OTHER_MANAGER,
    },
    ForeignSetting {
        setting: NewerSetting::ViewerMtls,
        path: &["spec", "forProvider", "viewerMtlsConfig"],
        quirk: SET_BY_OTHER_MANAGER,
    },
    ForeignSetting {
        setting: NewerSetting::GrpcByDefault,
        path: &["spec", "forProvider", "defaultCacheBehavior", "grpcConfig", "enabled"],
        quirk: SET_BY_OTHER_MANAGER,
    },
];

/// Puts back into `wanted` the values that would stick, and returns a diagnostic for each.
pub fn hold(wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic> {
    let mut held = Vec::new();
    let Some(live) = possibly_live_config(facts) else {
        return held;
    };
    let Some(current) = facts.current() else { return held };

    if wanted.geo_restriction.is_none() && live.geo_restriction.is_some() {
        wanted.geo_restriction = current
            .geo_restriction
            .as_ref()
            .or(live.geo_restriction.as_ref())
            .cloned();
        held.push(COUNTRIES_STAY.at("geoRestriction"));
    }
    if would_inherit_lists(wanted, live) {
        held.extend(hold_origins_and_behaviors(wanted, current, &LIST_MOVES));
    }
    held.extend(hold_signers(&mut wanted.default_cache_behavior, current, live));
    for (new, old) in wanted.cache_behaviors.iter_mut().zip(&live.cache_behaviors) {
        held.extend(hold_forwarded_lists(new, old, current));
    }
    held.extend(hold_forwarded_lists(
        &mut wanted.default_cache_behavior,
        &live.default_cache_behavior,
        current,
    ));
    held
}

/// What was accepted, or what was sent to a distribution that exists and has no status yet.
fn possibly_live_config<'a>(facts: &'a DistributionFacts) -> Option<&'a Config> {
    let is_created = facts.id.is_some() || facts.object.has_annotation(EXTERNAL_NAME.name);
    match &facts.accepted {
        Some(accepted) => Some(accepted),
        None if is_created => facts.sent.as_ref(),
        None => None,
    }
}

/// Whether a behavior would inherit the forwarded headers or query keys of a behavior with another pattern or origin.
/// Terraform pairs behaviors by position.
fn would_inherit_lists(wanted: &Config, live: &Config) -> bool {
    let mut ordered = wanted.cache_behaviors.iter().zip(&live.cache_behaviors);
    inherits_lists(&wanted.default_cache_behavior, &live.default_cache_behavior)
        || ordered.any(|(new, old)| inherits_lists(new, old))
}

fn inherits_lists(new: &Behavior, old: &Behavior) -> bool {
    let Some(new_lists) = forwarded(new) else { return false };
    let Some(old_lists) = forwarded(old) else { return false };
    if new.has_pattern(&old.path_pattern) && new.target == old.target {
        return false;
    }
    would_stick(&new_lists.headers, &old_lists.headers)
        || would_stick(&new_lists.query_string_cache_keys, &old_lists.query_string_cache_keys)
}

/// Keeps the default behavior's trusted key groups and signers. Terraform computes them on no other behavior.
fn hold_signers(new: &mut Behavior, current: &Config, live: &Config) -> Vec<Diagnostic> {
    let sent = &current.default_cache_behavior;
    let old = &live.default_cache_behavior;
    let mut held = Vec::new();
    if refill(
        &mut new.trusted_key_groups,
        &sent.trusted_key_groups,
        &old.trusted_key_groups,
    ) {
        held.push(LIST_STAYS.in_behavior(&PathPattern::default(), "trustedKeyGroups"));
    }
    if refill(&mut new.trusted_signers, &sent.trusted_signers, &old.trusted_signers) {
        held.push(LIST_STAYS.in_behavior(&PathPattern::default(), "trustedSigners"));
    }
    held
}

/// Keeps the forwarded headers and query keys that `new` would empty. `live` is the behavior that has the position of
/// `new`.
fn hold_forwarded_lists(new: &mut Behavior, live: &Behavior, current: &Config) -> Vec<Diagnostic> {
    let mut held = Vec::new();
    let Some(old) = forwarded(live) else { return held };
    let sent = current
        .behaviors()
        .find(|sent| sent.has_pattern(&new.path_pattern))
        .and_then(forwarded)
        .unwrap_or(old);
    let Some(legacy) = &mut new.legacy else { return held };
    let lists = &mut legacy.forwarded;
    if refill(&mut lists.headers, &sent.headers, &old.headers) {
        held.push(LIST_STAYS.in_behavior(&new.path_pattern, "forwardedValues.headers"));
    }
    if refill(
        &mut lists.query_string_cache_keys,
        &sent.query_string_cache_keys,
        &old.query_string_cache_keys,
    ) {
        held.push(LIST_STAYS.in_behavior(&new.path_pattern, "forwardedValues.queryStringCacheKeys"));
    }
    held
}

fn forwarded(behavior: &Behavior) -> Option<&Forwarded> {
    behavior.legacy.as_ref().map(|legacy| &legacy.forwarded)
}

fn would_stick(wanted: &Set, live: &Set) -> bool {
    wanted.is_empty() && !live.is_empty()
}

/// Refills a list whose live entries would stick, and returns whether it did.
fn refill(wanted: &mut Set, sent: &Set, live: &Set) -> bool {
    if !would_stick(wanted, live) {
        return false;
    }
    wanted.clone_from(if sent.is_empty() { live } else { sent });
    true
}
