//! What ACK cannot do quietly, and what it cannot change.

use crate::cloudfront::{Config, PathPattern, Place};
use crate::document::{Code, Diagnostic, Diagnostics};
use crate::plan::{DistributionFacts, Management, ProviderConfig, Quirk};
use crate::provider::dialect::items::COOKIE_NAMES;
use crate::provider::holding::hold_legacy_caching;
use crate::provider::is_ours;
use crate::provider::ownership::is_foreign;

/// CloudFront's order of origins has been seen for this many.
pub const KNOWN_ORDER: usize = 12;

const UNKNOWN_ORDER: Quirk = Quirk {
    code: Code::ListOrder,
    reason: "ACK compares this list by position and CloudFront may reorder it, so after an edit it may redeploy on every resync (10 hours)",
    fix: "use fewer entries, a Website, or another provider",
};
pub const RESTLESS: Quirk = Quirk {
    code: Code::ReadBackDiffers,
    reason: "ACK updated it twice for one edit, so it never finds the spec equal to what CloudFront returns, and redeploys on every resync (10 hours)",
    fix: "find the field in the controller's log, under desired resource state has changed, and state its live value",
};
pub const ONLY_ON_UPJET: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "ACK has no such field",
    fix: "remove it, or use upjet",
};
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

/// The lists whose order in CloudFront cannot be foretold.
pub fn lists_in_unknown_order(config: &Config) -> Vec<Diagnostic> {
    let mut lists = vec![
        (Place::Top, "originGroups", config.origin_groups.len() > 1),
        (Place::Top, "origins", config.origins.len() > KNOWN_ORDER),
    ];
    lists.extend(
        config
            .origins
            .iter()
            .enumerate()
            .map(|(index, origin)| (Place::Origin(index), "headers", origin.headers.len() > 1)),
    );
    for (place, behavior) in config.placed_behaviors() {
        lists.push((place, "functionAssociations", behavior.function_associations.len() > 1));
        lists.push((
            place,
            "lambdaFunctionAssociations",
            behavior.lambda_function_associations.len() > 1,
        ));
        // The default behavior's lists of text are compared as sets.
        if place != Place::DefaultBehavior {
            let forwards_several = behavior.legacy.iter().map(|legacy| &legacy.forwarded).any(|forwarded| {
                [
                    &forwarded.headers,
                    &forwarded.query_string_cache_keys,
                    &forwarded.cookie_names,
                ]
                .iter()
                .any(|list| list.len() > 1)
            });
            lists.push((place, "forwardedValues", forwards_several));
            lists.push((place, "trustedKeyGroups", behavior.trusted_key_groups.len() > 1));
            lists.push((place, "trustedSigners", behavior.trusted_signers.len() > 1));
        }
    }
    let unknown = lists.into_iter().filter(|(_, _, is_unknown)| *is_unknown);
    unknown
        .map(|(place, field, _)| UNKNOWN_ORDER.at(place.path(field)))
        .collect()
}

pub fn check_management(management: Management, config: Option<&ProviderConfig>, found: &mut Diagnostics) {
    if !management.observe || (!management.update && (management.create || management.delete)) {
        let fix = "use Observe alone, or Observe and Update with or without Create and Delete";
        found.error(
            Code::Unsupported,
            "managementPolicies",
            "ACK has no equivalent of this set",
            fix,
        );
    }
    if config.is_some() {
        found.error(
            Code::Unsupported,
            "providerConfigRef",
            "ACK has no provider configurations",
            "remove it; the namespace decides the account, and dns.externalDNS writes records elsewhere",
        );
    }
}

pub fn hold_foreign(wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic> {
    let mut held = Vec::new();
    if let Some(sent) = &facts.sent
        && sent.viewer_mtls.is_some()
        && wanted.viewer_mtls.is_none()
        && is_ours(facts.object)
        && is_foreign(facts.object, &["spec", "distributionConfig", "viewerMtlsConfig"])
    {
        wanted.take_mtls(sent);
        held.push(MTLS_STAYS.at("viewerMTLS"));
    }
    held
}

pub fn hold(wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic> {
    let owns = |inner: &[&str]| {
        is_foreign(
            facts.object,
            &[&["spec", "distributionConfig", "defaultCacheBehavior"], inner].concat(),
        )
    };
    let Some(source) = facts
        .sent
        .as_ref()
        .filter(|spec| spec.default_cache_behavior.legacy.is_some())
    else {
        return Vec::new();
    };
    match (
        &mut wanted.default_cache_behavior.legacy,
        &source.default_cache_behavior.legacy,
    ) {
        (None, _)
            if ["forwardedValues", "minTTL", "defaultTTL", "maxTTL"]
                .iter()
                .any(|field| owns(&[field])) =>
        {
            hold_legacy_caching(wanted, &[(PathPattern::default(), source)], &LEGACY_STAYS)
        }
        (Some(new), Some(old))
            if new.forwarded.cookie_names.is_empty()
                && !old.forwarded.cookie_names.is_empty()
                && owns(COOKIE_NAMES) =>
        {
            (new.forwarded.cookies, new.forwarded.cookie_names) =
                (old.forwarded.cookies.clone(), old.forwarded.cookie_names.clone());
            vec![LEGACY_STAYS.in_behavior(&PathPattern::default(), "forwardedValues.cookies")]
        }
        _ => Vec::new(),
    }
}
