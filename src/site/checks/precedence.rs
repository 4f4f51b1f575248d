//! What the order of behaviors does to them: one that is never reached, or one that is bypassed.

use super::targets::Targets;
use super::{bypass_by_order, bypass_by_routing, bypass_of_passwords};
use crate::cloudfront::pattern::Comparer;
use crate::cloudfront::{Behavior, Config, Ref};
use crate::document::{Code, Diagnostics, quoted};
use crate::site::behaviors::BehaviorNotes;
use crate::site::edge::BehaviorChoice;

/// `notes` and `choices` have one entry for each of `Config::behaviors`.
pub fn check(
    config: &Config<Ref>,
    notes: &[BehaviorNotes],
    choices: &[BehaviorChoice],
    targets: &Targets,
    diagnostics: &mut Diagnostics,
) {
    let mut comparer = Comparer::default();
    for (position, (place, behavior)) in config.behaviors_with_places().enumerate() {
        if let Some(covering) = covering(&config.cache_behaviors[..position], behavior, &mut comparer) {
            let fault = format!(
                "is never reached, since {} comes first",
                quoted(covering.path_pattern.as_str())
            );
            diagnostics.warn(
                Code::Unreachable,
                place.path("pathPattern"),
                fault,
                "move it up, or remove it",
            );
        }
        bypass_by_order::check(config, position, notes, targets, &mut comparer, diagnostics);
    }
    bypass_by_routing::check(config, notes, choices, targets, &mut comparer, diagnostics);
    bypass_of_passwords::check(config, notes, choices, targets, &mut comparer, diagnostics);
    if comparer.is_exhausted() {
        let fault = "the patterns are over the limit of work for comparing them";
        diagnostics.error(
            Code::OverLimit,
            "cacheBehaviors",
            fault,
            "use fewer or shorter wildcard patterns",
        );
    }
}

/// The first earlier behavior that takes all of this one's requests. One with the same pattern is refused elsewhere.
fn covering<'a>(
    earlier: &'a [Behavior<Ref>],
    behavior: &Behavior<Ref>,
    comparer: &mut Comparer,
) -> Option<&'a Behavior<Ref>> {
    if behavior.is_default() {
        return None;
    }
    let first = earlier
        .iter()
        .find(|earlier| comparer.covers(&earlier.path_pattern, &behavior.path_pattern))?;
    if first.has_pattern(&behavior.path_pattern) {
        None
    } else {
        Some(first)
    }
}
