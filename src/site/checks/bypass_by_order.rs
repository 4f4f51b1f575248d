//! The first behavior that matches wins, so an earlier one can serve a later one's files without its guard.
//!
//! That is refused, unless the earlier behavior shows that it is meant: it states the guard's list itself.

use std::collections::BTreeSet;

use super::targets::Targets;
use crate::cloudfront::pattern::Comparer;
use crate::cloudfront::{Behavior, Config, Place, Ref, Text};
use crate::document::{Code, Diagnostic, Diagnostics, quoted};
use crate::site::behaviors::{BehaviorNotes, StatedList, StatedLists};

/// What can keep a visitor from a file. Each comes in two lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GuardKind {
    Signing,
    EdgeCode,
}

/// Refuses each earlier behavior that bypasses a guard of the one at `position`.
pub fn check(
    config: &Config<Ref>,
    position: usize,
    notes: &[BehaviorNotes],
    targets: &Targets,
    comparer: &mut Comparer,
    diagnostics: &mut Diagnostics,
) {
    let later = config
        .cache_behaviors
        .get(position)
        .unwrap_or(&config.default_cache_behavior);
    if !is_guarded(later) {
        return;
    }
    for (index, (earlier, notes)) in config.cache_behaviors.iter().zip(notes).take(position).enumerate() {
        // An earlier behavior without a pattern is refused for that.
        if !diagnostics.is_full()
            && !earlier.is_default()
            && targets.share_files(index, position)
            && let Some((guard, list)) = unwaived(earlier, &notes.lists, later)
            && comparer.overlap(&earlier.path_pattern, &later.path_pattern)
        {
            diagnostics.add(refusal(index, earlier, later, guard, list));
        }
    }
}

pub fn is_guarded(behavior: &Behavior<Ref>) -> bool {
    GuardKind::ALL
        .iter()
        .any(|guard| lists_in_use(behavior, *guard) != [false; 2])
}

/// A guard of `guarded` that `open` neither has nor waives, and the list that it would have to state.
pub fn unwaived(
    open: &Behavior<Ref>,
    lists: &StatedLists,
    guarded: &Behavior<Ref>,
) -> Option<(GuardKind, &'static str)> {
    missing_guards(open, guarded).find_map(|guard| {
        let list = list_to_state(lists_in_use(guarded, guard), lists_stated(lists, guard))?;
        Some((guard, guard.fields()[list]))
    })
}

/// For each ordered behavior, the guards whose lists it must state to stand where it does.
pub fn waivers(config: &Config<Ref>) -> Vec<BTreeSet<GuardKind>> {
    let (mut comparer, targets) = (Comparer::default(), Targets::of(config));
    let mut all = Vec::new();
    for (index, earlier) in config.cache_behaviors.iter().enumerate() {
        let mut waived = BTreeSet::new();
        for (position, later) in config.behaviors().enumerate().skip(index + 1) {
            let missing: Vec<_> = missing_guards(earlier, later).collect();
            if !missing.is_empty()
                && targets.share_files(index, position)
                && comparer.overlap(&earlier.path_pattern, &later.path_pattern)
            {
                waived.extend(missing);
            }
        }
        all.push(waived);
    }
    all
}

impl GuardKind {
    const ALL: [Self; 2] = [Self::Signing, Self::EdgeCode];

    pub fn name(self) -> &'static str {
        match self {
            Self::Signing => "signing",
            Self::EdgeCode => "edge code",
        }
    }

    fn fields(self) -> [&'static str; 2] {
        match self {
            Self::Signing => ["trustedKeyGroups", "trustedSigners"],
            Self::EdgeCode => ["functionAssociations", "lambdaFunctionAssociations"],
        }
    }
}

/// What a behavior states for both lists of a guard, in the order of `GuardKind::fields`.
fn lists_stated(lists: &StatedLists, guard: GuardKind) -> [StatedList; 2] {
    match guard {
        GuardKind::Signing => [lists.trusted_key_groups, lists.trusted_signers],
        GuardKind::EdgeCode => [lists.function_associations, lists.lambda_function_associations],
    }
}

/// The events on which it runs a function that may guard. Routing does not.
fn guarded_events(behavior: &Behavior<Ref>) -> impl Iterator<Item = &Text> {
    behavior
        .function_associations
        .iter()
        .filter(|(_, function)| function.may_guard())
        .map(|(event, _)| event)
}

fn lists_in_use(behavior: &Behavior<Ref>, guard: GuardKind) -> [bool; 2] {
    match guard {
        GuardKind::Signing => [
            !behavior.trusted_key_groups.is_empty(),
            !behavior.trusted_signers.is_empty(),
        ],
        GuardKind::EdgeCode => [
            guarded_events(behavior).next().is_some(),
            !behavior.lambda_function_associations.is_empty(),
        ],
    }
}

/// The guards of `later` that `earlier` lacks.
fn missing_guards(earlier: &Behavior<Ref>, later: &Behavior<Ref>) -> impl Iterator<Item = GuardKind> {
    GuardKind::ALL.into_iter().filter(|guard| match guard {
        GuardKind::Signing => later.is_signed() && !admits_no_more_signers(earlier, later),
        GuardKind::EdgeCode => !earlier.runs_code_of(later, guarded_events(later)),
    })
}

fn admits_no_more_signers(earlier: &Behavior<Ref>, later: &Behavior<Ref>) -> bool {
    earlier.is_signed()
        && earlier.trusted_key_groups.is_subset(&later.trusted_key_groups)
        && earlier.trusted_signers.is_subset(&later.trusted_signers)
}

/// Which of a guard's two lists an earlier behavior has yet to state, given those that a later one uses.
///
/// It must state a list in use as `[]`. Where it has entries of its own there, it states the other list instead.
fn list_to_state(in_use: [bool; 2], own: [StatedList; 2]) -> Option<usize> {
    for (list, other) in [(0, 1), (1, 0)] {
        match (in_use[list], own[list], own[other]) {
            (true, StatedList::Unstated, _) => return Some(list),
            (true, StatedList::Filled, StatedList::Unstated) => return Some(other),
            _ => {}
        }
    }
    None
}

fn refusal(index: usize, earlier: &Behavior<Ref>, later: &Behavior<Ref>, guard: GuardKind, list: &str) -> Diagnostic {
    let [first, guarded] = [earlier, later].map(|behavior| quoted(behavior.path_pattern.label()));
    let (guard, reorder) = (guard.name(), if later.is_default() { "" } else { "move it below, " });
    Place::Behavior(index).refusal(
        Code::Bypassed,
        "pathPattern",
        format!("{first} comes first and serves paths of {guarded} without its {guard}"),
        format!("{reorder}give it the same {guard}, or state `{list}: []` on it to allow this"),
    )
}

#[cfg(test)]
mod tests {
    use super::StatedList::*;
    use super::*;
    use crate::cloudfront::values::set;

    #[test]
    fn a_bypass_is_allowed_only_by_stating_the_list() {
        for (why, in_use, own, want) in [
            ("silence allows nothing", [true, false], [Unstated, Unstated], Some(0)),
            ("the list in use, emptied", [true, false], [Empty, Unstated], None),
            (
                "the other list says nothing of this one",
                [true, false],
                [Unstated, Empty],
                Some(0),
            ),
            (
                "other entries may be a slip",
                [true, false],
                [Filled, Unstated],
                Some(1),
            ),
            ("other entries, confirmed", [true, false], [Filled, Empty], None),
            ("both lists are in use", [true, true], [Empty, Unstated], Some(1)),
            ("nothing to bypass", [false, false], [Unstated, Unstated], None),
        ] {
            assert_eq!(list_to_state(in_use, own), want, "{why}");
        }
    }

    #[test]
    fn signing_is_missing_where_more_signers_are_admitted() {
        let signed = |groups: &[&str]| Behavior {
            trusted_key_groups: set(groups).into_iter().map(Ref::Given).collect(),
            ..Behavior::default()
        };
        for (why, earlier, later, is_missing) in [
            ("not signed at all", signed(&[]), signed(&["a"]), true),
            ("the same signers", signed(&["a"]), signed(&["a"]), false),
            ("fewer signers", signed(&["a"]), signed(&["a", "b"]), false),
            ("one signer more", signed(&["a", "b"]), signed(&["a"]), true),
            ("the later one is public", signed(&["a"]), signed(&[]), false),
        ] {
            assert_eq!(
                missing_guards(&earlier, &later).next(),
                is_missing.then_some(GuardKind::Signing),
                "{why}"
            );
        }
    }

    #[test]
    fn edge_code_is_missing_where_another_function_or_none_runs() {
        let running = |function| Behavior {
            function_associations: [("viewer-request".into(), function)].into(),
            ..Behavior::default()
        };
        let given = |arn: &str| running(Ref::Given(arn.into()));
        let own = |is_required| {
            running(Ref::Own {
                key: "own".into(),
                is_required,
            })
        };
        for (why, earlier, later, is_missing) in [
            ("no function", Behavior::default(), given("login"), true),
            ("another function", given("other"), given("login"), true),
            ("the same function", given("login"), given("login"), false),
            ("the site's own code", Behavior::default(), own(true), true),
            ("routing guards nothing", Behavior::default(), own(false), false),
        ] {
            assert_eq!(
                missing_guards(&earlier, &later).next(),
                is_missing.then_some(GuardKind::EdgeCode),
                "{why}"
            );
        }
    }
}
