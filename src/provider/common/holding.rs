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

/// For the behaviors that the provider cannot move to a cache policy: each pattern, and where its settings are.
pub fn hold_legacy_caching(wanted: &mut Config, stuck: &[(PathPattern, &Config)], quirk: &Quirk) -> Vec<Diagnostic> {
    let olds = stuck
        .iter()
        .filter_map(|(pattern, source)| Some((source.behaviors().find(|old| old.has_pattern(pattern))?, *source)));
    // One origin's cache settings could make another's private pages public.
    let is_retargeted = |old: &Behavior| {
        wanted
            .behaviors()
            .any(|new| new.has_pattern(&old.path_pattern) && new.target != old.target)
    };
    if let Some((_, source)) = olds.clone().find(|(old, _)| is_retargeted(old)) {
        return hold_content(wanted, source, quirk);
    }
    let hold = |(old, _): (&Behavior, _)| {
        let new = wanted.behaviors_mut().find(|new| new.has_pattern(&old.path_pattern))?;
        new.legacy.clone_from(&old.legacy);
        new.cache_policy.clear();
        new.origin_request_policy.clear();
        Some(quirk.in_behavior(&old.path_pattern, "cachePolicy"))
    };
    olds.filter_map(hold).collect()
}
