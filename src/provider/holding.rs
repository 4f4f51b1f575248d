//! Keeps the legacy caching of a behavior that a provider cannot move to a cache policy.

use super::Quirk;
use crate::cloudfront::Config;
use crate::plan::Held;

pub fn hold_legacy_caching(wanted: &mut Config, pattern: &str, source: &Config, quirk: &Quirk) -> Option<Held> {
    let old = source.behaviors().find(|old| old.has_pattern(pattern))?;
    let behavior = wanted.behaviors_mut().find(|behavior| behavior.has_pattern(pattern))?;
    // One origin's cache settings could make another's private pages public, so they stay together.
    let is_retargeted = behavior.target != old.target;
    if is_retargeted {
        behavior.clone_from(old);
    }
    behavior.legacy.clone_from(&old.legacy);
    behavior.cache_policy.clear();
    behavior.origin_request_policy.clear();
    wanted.restore_targets(source);
    Some(quirk.holds_in(pattern, if is_retargeted { "targetOriginID" } else { "cachePolicy" }))
}
