//! Keeps what a provider cannot change, without leaving the rest half changed.

use std::collections::BTreeSet;

use super::Quirk;
use crate::cloudfront::Config;
use crate::plan::Held;

/// Keeps the origins and behaviors of `source` whole.
pub fn hold_content(wanted: &mut Config, source: &Config, quirk: &Quirk) -> Vec<Held> {
    let asked = wanted.clone().sorted();
    wanted.take_content(source);
    let changes = wanted.changes_to(&asked);
    let fields: BTreeSet<_> = changes.iter().filter_map(|change| change.fields().next()).collect();
    fields.into_iter().map(|field| quirk.holds(field)).collect()
}

/// For a behavior that the provider cannot move to a cache policy.
pub fn hold_legacy_caching(wanted: &mut Config, pattern: &str, source: &Config, quirk: &Quirk) -> Vec<Held> {
    let old = source.behaviors().find(|old| old.has_pattern(pattern));
    let Some((old, behavior)) = old.zip(wanted.behaviors_mut().find(|behavior| behavior.has_pattern(pattern))) else {
        return Vec::new();
    };
    // One origin's cache settings could make another's private pages public.
    if behavior.target != old.target {
        return hold_content(wanted, source, quirk);
    }
    behavior.legacy.clone_from(&old.legacy);
    behavior.cache_policy.clear();
    behavior.origin_request_policy.clear();
    vec![quirk.holds_in(pattern, "cachePolicy")]
}
