//! Holds (keeps at their old values) the settings that provider-aws cannot change.

use super::rekey;
use crate::cloudfront::names::is_resource_id;
use crate::cloudfront::{Config, PathPattern};
use crate::document::{Code, Diagnostic, Path};
use crate::plan::{DistributionFacts, Quirk};
use crate::provider::annotations::EXTERNAL_NAME;
use crate::provider::common::holding::{StuckBehavior, hold_legacy_caching};
use crate::provider::common::managed;

const NEVER_READ: Quirk = Quirk {
    code: Code::Held,
    reason: "it was added outside the cluster and provider-aws does not read it, so it stays until the next update removes it",
    fix: "remove it in the CloudFront console, or move to a provider that supports it",
};
const LEGACY_STAYS: Quirk = Quirk {
    code: Code::Held,
    reason: "provider-aws refills legacy cache settings beside a policy, which CloudFront refuses, so legacy caching is kept",
    fix: "state the legacy settings; or set managementPolicies: [Observe], switch it in the CloudFront console, and set them back",
};

pub fn hold(wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic> {
    let mut stuck = Vec::new();
    for behavior in wanted.behaviors() {
        let pattern = &behavior.path_pattern;
        // A behavior can leave legacy caching only if `rekey.rs` can change its pattern.
        if behavior.legacy.is_none()
            && !rekey::can_toggle(pattern.as_str())
            && let Some(source) = source_of_legacy_caching(pattern, facts)
        {
            stuck.push(StuckBehavior {
                pattern: pattern.clone(),
                source,
            });
        }
    }
    let mut held = hold_legacy_caching(wanted, &stuck, &LEGACY_STAYS);
    if let Some(accepted) = &facts.accepted {
        held.extend(report_console_additions(accepted, wanted));
    }
    held
}

/// The configuration to take this behavior's legacy settings from, if CloudFront may have such settings for it.
fn source_of_legacy_caching<'a>(pattern: &PathPattern, facts: &'a DistributionFacts) -> Option<&'a Config> {
    let has_legacy = |config: &&Config| {
        config
            .behaviors()
            .any(|old| old.has_pattern(pattern) && old.legacy.is_some())
    };
    let sent = if facts.is_controlled {
        facts.sent.as_ref().filter(has_legacy)
    } else {
        None
    };
    if let Some(accepted) = facts.accepted.as_ref().filter(has_legacy) {
        return Some(sent.unwrap_or(accepted));
    }
    // A status that says Deployed may be from just before an update, so the spec counts too.
    let may_spec_be_live = is_created(facts) && (facts.accepted.is_none() || says_deployed(facts));
    if may_spec_be_live { sent } else { None }
}

fn says_deployed(facts: &DistributionFacts) -> bool {
    managed::status(facts.object).at(&["distribution", "status"]).text() == "Deployed"
}

/// Whether CloudFront has the distribution. Until then, the external name is the object's name and no id.
fn is_created(facts: &DistributionFacts) -> bool {
    facts.id.is_some() || EXTERNAL_NAME.read(facts.object).is_some_and(is_resource_id)
}

/// Reports the settings that are live and not wanted, and will stay since the provider does not read them.
fn report_console_additions(accepted: &Config, wanted: &Config) -> Vec<Diagnostic> {
    let mut held = Vec::new();
    for live in &accepted.origins {
        if !live.access_control_id.is_empty()
            && let Some(new) = wanted.origin(&live.id)
            && new.access_control_id.is_empty()
        {
            let origin = Path::from("origins").named(live.id.as_str());
            held.push(NEVER_READ.at(origin.field("originAccessControlID")));
        }
    }
    for live in &accepted.cache_behaviors {
        if !live.function_associations.is_empty()
            && let Some(new) = wanted
                .cache_behaviors
                .iter()
                .find(|new| new.has_pattern(&live.path_pattern))
            && new.function_associations.is_empty()
        {
            held.push(NEVER_READ.in_behavior(&live.path_pattern, "functionAssociations"));
        }
    }
    held
}
