//! What provider-aws cannot do quietly, and what it cannot change.

use super::rekey;
use crate::cloudfront::Config;
use crate::cloudfront::names::is_resource_id;
use crate::document::{Code, Diagnostic, Path};
use crate::plan::{DistributionFacts, Quirk};
use crate::provider::holding::hold_legacy_caching;
use crate::provider::managed;

/// On an ordered behavior. The default behavior is not affected.
pub const UNREAD_WHEN_EMPTY: [&str; 3] = ["functionAssociations", "trustedKeyGroups", "trustedSigners"];

/// Since v0.38.0.
pub const ACCESS_CONTROL: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "provider-aws never reads an origin access control back, so it would update for ever",
    fix: "use an origin access identity, or another provider",
};
/// Since v0.25.0: https://github.com/crossplane-contrib/provider-aws/issues/1359
pub const ORDERED_FUNCTION: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "provider-aws never reads functions back from an ordered behavior, so it would update for ever",
    fix: "attach it to the default behavior, use Lambda@Edge, or move to upjet (aws.upbound.io)",
};
pub const VPC_ORIGIN: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "provider-aws has no VPC origins",
    fix: "use a public endpoint, or another provider",
};
pub const TOO_NEW: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "provider-aws has no such field",
    fix: "remove it, or use upjet or ACK",
};
pub const ONLY_ON_UPJET: Quirk = Quirk {
    fix: "remove it, or use upjet",
    ..TOO_NEW
};
pub const RESERVED_ID: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "on provider-aws, ids that end in -- and a number are used to get edits through",
    fix: "choose another id",
};
const UNSEEN: Quirk = Quirk {
    code: Code::Held,
    reason: "it was added outside the cluster and provider-aws does not read it, so it stays until the next update removes it",
    fix: "remove it in the CloudFront console, or move to a provider that supports it",
};
const LEGACY_STAYS: Quirk = Quirk {
    code: Code::Held,
    reason: "provider-aws refills legacy cache settings beside a policy, which CloudFront refuses, so legacy caching is kept",
    fix: "state the legacy settings; or set managementPolicies: [Observe], switch it in the CloudFront console, and set them back",
};

/// A behavior that cannot get a new key cannot leave legacy caching.
pub fn hold(wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic> {
    let fixed = wanted
        .behaviors()
        .filter(|behavior| behavior.legacy.is_none() && !rekey::can_toggle(behavior.path_pattern.as_str()));
    let stuck = fixed.filter_map(|behavior| {
        let is_legacy = |config: &&Config| {
            config
                .behaviors()
                .any(|old| old.has_pattern(&behavior.path_pattern) && old.legacy.is_some())
        };
        // A status that says Deployed may be from just before an update, so the spec counts too.
        let sent = if facts.is_controlled {
            facts.sent.as_ref().filter(is_legacy)
        } else {
            None
        };
        let may_be_live = facts.accepted.is_none() || says_deployed(facts);
        let accepted = facts.accepted.as_ref().filter(is_legacy);
        let is_sent_stuck = accepted.is_some() || (may_be_live && is_created(facts));
        let source = if is_sent_stuck { sent.or(accepted) } else { accepted }?;
        Some((behavior.path_pattern.clone(), source))
    });
    let stuck: Vec<_> = stuck.collect();
    let mut held = hold_legacy_caching(wanted, &stuck, &LEGACY_STAYS);
    held.extend(
        facts
            .accepted
            .iter()
            .flat_map(|accepted| added_unseen(accepted, wanted)),
    );
    held
}

/// What is live and not wanted, and will stay since the provider does not read it.
fn added_unseen(accepted: &Config, wanted: &Config) -> Vec<Diagnostic> {
    let mut held = Vec::new();
    for origin in accepted
        .origins
        .iter()
        .filter(|origin| !origin.access_control_id.is_empty())
    {
        if wanted
            .origin(&origin.id)
            .is_some_and(|new| new.access_control_id.is_empty())
        {
            held.push(
                UNSEEN.at(Path::from("origins")
                    .named(origin.id.as_str())
                    .field("originAccessControlID")),
            );
        }
    }
    for behavior in accepted
        .cache_behaviors
        .iter()
        .filter(|behavior| !behavior.function_associations.is_empty())
    {
        let new = wanted
            .cache_behaviors
            .iter()
            .find(|new| new.has_pattern(&behavior.path_pattern));
        if new.is_some_and(|new| new.function_associations.is_empty()) {
            held.push(UNSEEN.in_behavior(&behavior.path_pattern, "functionAssociations"));
        }
    }
    held
}

fn says_deployed(facts: &DistributionFacts) -> bool {
    managed::status(facts.object).at(&["distribution", "status"]).text() == "Deployed"
}

/// The external name is the object's own until then.
fn is_created(facts: &DistributionFacts) -> bool {
    let external_name = facts.object.annotation(managed::EXTERNAL_NAME);
    facts.id.is_some() || external_name.is_some_and(is_resource_id)
}
