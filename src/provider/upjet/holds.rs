//! What upjet cannot do quietly, and what it cannot change.

use crate::cloudfront::{Behavior, Config, Forwarded, PathPattern, Set};
use crate::document::{Code, Diagnostic};
use crate::plan::{DistributionFacts, Quirk};
use crate::provider::holding::hold_content;
use crate::provider::is_ours;
use crate::provider::ownership::is_foreign;

pub const MERGES_STATE: Quirk = Quirk {
    code: Code::Refilled,
    reason: "with LateInitialize, upjet merges AWS's state into the spec, which undoes removals",
    fix: "leave LateInitialize out; it is added for as long as a new resource needs it",
};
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
const SET_BY_ANOTHER: Quirk = Quirk {
    code: Code::Held,
    reason: "something else has set it on the Distribution, so leaving it out does not remove it",
    fix: "state it, or remove it from the Distribution with kubectl",
};

type ListOf = fn(&mut Forwarded) -> &mut Set;

/// The lists that Terraform computes, and so takes from the old state when they are left out.
const COMPUTED: [(&str, ListOf); 2] = [
    ("forwardedValues.headers", |forwarded| &mut forwarded.headers),
    ("forwardedValues.queryStringCacheKeys", |forwarded| {
        &mut forwarded.query_string_cache_keys
    }),
];

/// What is live decides whether a value sticks. The value itself is taken from the spec where it has
/// one, since following a status that lags behind would swap two values for ever.
pub fn hold(wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic> {
    let is_created = facts.id.is_some() || facts.object.has_annotation(super::EXTERNAL_NAME);
    let may_be_accepted = if is_created { facts.sent.as_ref() } else { None };
    let (Some(accepted), Some(current)) = (facts.accepted.as_ref().or(may_be_accepted), facts.current()) else {
        return Vec::new();
    };
    let mut held = Vec::new();
    if wanted.geo_restriction.is_none() && accepted.geo_restriction.is_some() {
        wanted.geo_restriction = current
            .geo_restriction
            .clone()
            .or_else(|| accepted.geo_restriction.clone());
        held.push(COUNTRIES_STAY.at("geoRestriction"));
    }
    // Behaviors are paired by position. One that serves something else must not get the old one's lists.
    let takes_over = |new: &Behavior, old: &Behavior| {
        (!new.has_pattern(&old.path_pattern) || new.target != old.target) && inherits(new, old)
    };
    let mut pairs = wanted.cache_behaviors.iter().zip(&accepted.cache_behaviors);
    if takes_over(&wanted.default_cache_behavior, &accepted.default_cache_behavior)
        || pairs.any(|(new, old)| takes_over(new, old))
    {
        held.extend(hold_content(wanted, current, &LIST_MOVES));
    }
    let (default, olds) = (
        &mut wanted.default_cache_behavior,
        [current, accepted].map(|config| &config.default_cache_behavior),
    );
    for (field, list, olds) in [
        (
            "trustedKeyGroups",
            &mut default.trusted_key_groups,
            olds.map(|old| old.trusted_key_groups.clone()),
        ),
        (
            "trustedSigners",
            &mut default.trusted_signers,
            olds.map(|old| old.trusted_signers.clone()),
        ),
    ] {
        if keep(list, olds) {
            held.push(LIST_STAYS.in_behavior(&PathPattern::default(), field));
        }
    }

    let ordered = wanted.cache_behaviors.iter_mut().zip(&accepted.cache_behaviors);
    for (new, old) in ordered.chain([(&mut wanted.default_cache_behavior, &accepted.default_cache_behavior)]) {
        let (Some(legacy), Some(_)) = (&mut new.legacy, &old.legacy) else {
            continue;
        };
        let sent = current
            .behaviors()
            .find(|sent| sent.has_pattern(&new.path_pattern))
            .unwrap_or(old);
        for (field, list) in COMPUTED {
            let olds = [sent, old].map(|old| list(&mut forwarded(old)).clone());
            if keep(list(&mut legacy.forwarded), olds) {
                held.push(LIST_STAYS.in_behavior(&new.path_pattern, field));
            }
        }
    }
    held
}

/// Until a Website could state these, patching the Distribution was the only way to have them.
pub fn hold_foreign(wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic> {
    let mut held = Vec::new();
    let Some(sent) = &facts.sent else { return held };
    let is_anothers =
        |path: &[&str]| is_ours(facts.object) && is_foreign(facts.object, &[&["spec", "forProvider"], path].concat());
    if wanted.anycast_ip_list_id.is_empty() && !sent.anycast_ip_list_id.is_empty() && is_anothers(&["anycastIpListId"])
    {
        wanted.anycast_ip_list_id.clone_from(&sent.anycast_ip_list_id);
        held.push(SET_BY_ANOTHER.at("anycastIPListID"));
    }
    if wanted.viewer_mtls.is_none() && sent.viewer_mtls.is_some() && is_anothers(&["viewerMtlsConfig"]) {
        wanted.take_mtls(sent);
        held.push(SET_BY_ANOTHER.at("viewerMTLS"));
    }
    let default = &mut wanted.default_cache_behavior;
    if !default.grpc
        && sent.default_cache_behavior.grpc
        && is_anothers(&["defaultCacheBehavior", "grpcConfig", "enabled"])
    {
        default.grpc = true;
        held.push(SET_BY_ANOTHER.in_behavior(&PathPattern::default(), "grpc"));
    }
    held
}

fn forwarded(behavior: &Behavior) -> Forwarded {
    behavior
        .legacy
        .as_ref()
        .map(|legacy| legacy.forwarded.clone())
        .unwrap_or_default()
}

fn inherits(new: &Behavior, old: &Behavior) -> bool {
    new.legacy.is_some()
        && COMPUTED
            .iter()
            .any(|(_, list)| list(&mut forwarded(new)).is_empty() && !list(&mut forwarded(old)).is_empty())
}

/// Refills a list that was emptied and has accepted entries, and returns whether it did.
fn keep(list: &mut Set, [sent, accepted]: [Set; 2]) -> bool {
    let sticks = list.is_empty() && !accepted.is_empty();
    if sticks {
        *list = if sent.is_empty() { accepted } else { sent };
    }
    sticks
}
