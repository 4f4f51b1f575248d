//! Keeps what a provider cannot change, without leaving the rest half changed.

use std::collections::BTreeSet;

use crate::cloudfront::{Behavior, Config, PathPattern};
use crate::document::{Diagnostic, Path};
use crate::plan::Quirk;

/// Keeps the origins and behaviors of `source` whole.
pub fn hold_content(wanted: &mut Config, source: &Config, quirk: &Quirk) -> Vec<Diagnostic> {
    let asked = wanted.clone().sorted();
    wanted.take_content(source);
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
    /// The configuration that has its legacy settings.
    pub source: &'a Config,
}

impl StuckBehavior<'_> {
    fn in_source(&self) -> Option<&Behavior> {
        self.source.behaviors().find(|old| old.has_pattern(&self.pattern))
    }

    fn gets_another_origin(&self, wanted: &Config) -> bool {
        let Some(old) = self.in_source() else { return false };
        wanted
            .behaviors()
            .any(|new| new.has_pattern(&old.path_pattern) && new.target != old.target)
    }
}

pub fn hold_legacy_caching(wanted: &mut Config, stuck: &[StuckBehavior], quirk: &Quirk) -> Vec<Diagnostic> {
    // One origin's cache settings could make another's private pages public.
    if let Some(retargeted) = stuck.iter().find(|behavior| behavior.gets_another_origin(wanted)) {
        return hold_content(wanted, retargeted.source, quirk);
    }
    let mut held = Vec::new();
    for old in stuck.iter().filter_map(StuckBehavior::in_source) {
        if let Some(new) = wanted.behaviors_mut().find(|new| new.has_pattern(&old.path_pattern)) {
            new.legacy.clone_from(&old.legacy);
            new.cache_policy.clear();
            new.origin_request_policy.clear();
            held.push(quirk.in_behavior(&old.path_pattern, "cachePolicy"));
        }
    }
    held
}
