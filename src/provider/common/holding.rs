//! Holds settings that a provider cannot change: the wanted configuration gets their old values, so that no edit is
//! made by half.

use std::collections::BTreeSet;

use crate::cloudfront::{Behavior, Config, PathPattern};
use crate::document::{Diagnostic, Path};
use crate::plan::Quirk;

/// Replaces all origins and behaviors of `wanted` with those of `source`. Returns a diagnostic for each top-level field
/// that this changes.
pub fn hold_origins_and_behaviors(wanted: &mut Config, source: &Config, quirk: &Quirk) -> Vec<Diagnostic> {
    let asked = wanted.clone().sorted();
    wanted.copy_routing_from(source);
    let changes = wanted.changes_to(&asked);
    let fields: BTreeSet<_> = changes.iter().filter_map(|change| change.fields().next()).collect();
    fields
        .into_iter()
        .map(|field| quirk.at(Path::of_fields(&[field])))
        .collect()
}

/// A behavior that the provider cannot move from legacy caching to a cache policy.
pub struct StuckBehavior<'a> {
    pub pattern: PathPattern,
    /// The configuration to take the behavior's legacy settings from.
    pub source: &'a Config,
}

impl StuckBehavior<'_> {
    fn old_behavior(&self) -> Option<&Behavior> {
        self.source.behaviors().find(|old| old.has_pattern(&self.pattern))
    }

    fn changes_origin(&self, wanted: &Config) -> bool {
        let Some(old) = self.old_behavior() else { return false };
        wanted
            .behaviors()
            .any(|new| new.has_pattern(&old.path_pattern) && new.target != old.target)
    }
}

/// Gives the `stuck` behaviors of `wanted` their legacy cache settings back. Returns a diagnostic for each edit that is
/// held back.
pub fn hold_legacy_caching(wanted: &mut Config, stuck: &[StuckBehavior], quirk: &Quirk) -> Vec<Diagnostic> {
    // A behavior with a new origin and the old origin's cache settings could make private pages public.
    if let Some(retargeted) = stuck.iter().find(|behavior| behavior.changes_origin(wanted)) {
        return hold_origins_and_behaviors(wanted, retargeted.source, quirk);
    }
    let mut held = Vec::new();
    for old in stuck.iter().filter_map(StuckBehavior::old_behavior) {
        if let Some(new) = wanted.behaviors_mut().find(|new| new.has_pattern(&old.path_pattern)) {
            new.legacy.clone_from(&old.legacy);
            new.cache_policy.clear();
            new.origin_request_policy.clear();
            held.push(quirk.in_behavior(&old.path_pattern, "cachePolicy"));
        }
    }
    held
}
