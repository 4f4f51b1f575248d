//! What the order of behaviors does to them: one that is never reached, or one that is bypassed.

use super::behaviors::BehaviorNotes;
use crate::cloudfront::pattern::Comparer;
use crate::cloudfront::{Behavior, Config, Place};
use crate::document::{Code, Diagnostics, quoted};

pub fn check(config: &Config, stated: &[BehaviorNotes], found: &mut Diagnostics) {
    let mut comparer = Comparer::default();
    for (index, ((place, later), notes)) in config.placed_behaviors().zip(stated).enumerate() {
        let earlier = &config.cache_behaviors[..index];
        let pattern = if later.is_default() { "*" } else { &later.path_pattern };
        let covering =
            earlier.iter().find(|earlier| !later.is_default() && comparer.covers(&earlier.path_pattern, pattern));
        if let Some(covering) = covering.filter(|covering| !covering.has_pattern(pattern)) {
            let fault = format!("is never reached, since {} comes first", quoted(&covering.path_pattern));
            found.warn(Code::Unreachable, place.path("pathPattern"), fault, "move it up, or remove it");
        }
        let (signing, code) =
            (signing_lists(later), [!notes.functions.is_empty(), !later.lambda_function_associations.is_empty()]);
        if signing == [false; 2] && code == [false; 2] {
            continue;
        }
        for (index, (earlier, own)) in earlier.iter().zip(stated).enumerate() {
            let (lacks, waiver) =
                if let Some(list) = unwaived(signing, own.signing).filter(|_| !signs_like(earlier, later)) {
                    ("signing", ["trustedKeyGroups", "trustedSigners"][list])
                } else if let Some(list) =
                    unwaived(code, own.code).filter(|_| !runs_code_of(earlier, later, stated_events(notes)))
                {
                    ("edge code", ["functionAssociations", "lambdaFunctionAssociations"][list])
                } else {
                    continue;
                };
            if !earlier.is_default()
                && comparer.overlap(&earlier.path_pattern, pattern)
                && share_content(config, earlier, later)
            {
                let fault = format!(
                    "{} comes first and serves paths of {} without its {lacks}",
                    quoted(&earlier.path_pattern),
                    quoted(pattern)
                );
                let reorder = if later.is_default() { "" } else { "move it below, " };
                let fix = format!("{reorder}give it the same {lacks}, or state `{waiver}: []` on it to allow this");
                found.error(Code::Bypassed, Place::Behavior(index).path("pathPattern"), fault, fix);
            }
        }
    }
    if comparer.is_exhausted() {
        found.error(
            Code::OverLimit,
            "cacheBehaviors",
            "the patterns are over the limit of work for comparing them",
            "use fewer or shorter wildcard patterns",
        );
    }
}

fn signing_lists(behavior: &Behavior) -> [bool; 2] {
    [!behavior.trusted_key_groups.is_empty(), !behavior.trusted_signers.is_empty()]
}

/// Which of a pair of lists an earlier behavior has yet to state, given the ones that protect a later one.
/// It must state that very list as `[]`, or, where it has entries of its own there, the other list.
fn unwaived(protecting: [bool; 2], stated: [Option<usize>; 2]) -> Option<usize> {
    (0..2).filter(|list| protecting[*list]).find_map(|list| match stated[list] {
        None => Some(list),
        Some(0) => None,
        Some(_) => stated[1 - list].is_none().then_some(1 - list),
    })
}

fn signs_like(earlier: &Behavior, later: &Behavior) -> bool {
    earlier.is_signed()
        && earlier.trusted_key_groups.is_subset(&later.trusted_key_groups)
        && earlier.trusted_signers.is_subset(&later.trusted_signers)
}

/// Generated routing code guards nothing, so only the events that the user stated count.
fn stated_events(notes: &BehaviorNotes) -> impl Iterator<Item = &String> {
    notes.functions.iter().filter_map(|association| Some(&association.event_type.as_ref()?.0))
}

fn runs_code_of<'a>(earlier: &Behavior, later: &Behavior, mut events: impl Iterator<Item = &'a String>) -> bool {
    events.all(|event| earlier.function_associations.get(event) == later.function_associations.get(event))
        && later
            .lambda_function_associations
            .iter()
            .all(|(event, lambda)| earlier.lambda_function_associations.get(event) == Some(lambda))
}

/// Two ids may lead to the same files.
fn share_content(config: &Config, earlier: &Behavior, later: &Behavior) -> bool {
    config.origins_behind(&earlier.target).any(|one| {
        config
            .origins_behind(&later.target)
            .any(|other| (&one.domain_name, &one.path) == (&other.domain_name, &other.path))
    })
}

/// What an ordered behavior must state as `[]` to stand where it does.
#[derive(Clone, Copy, Default)]
pub struct Waivers {
    pub signing: bool,
    pub code: bool,
}

pub fn waivers(config: &Config) -> Vec<Waivers> {
    let mut comparer = Comparer::default();
    let needs = |(index, earlier): (usize, &Behavior)| {
        let mut waivers = Waivers::default();
        for later in config.behaviors().skip(index + 1) {
            let (signing, code) = (
                later.is_signed() && !signs_like(earlier, later),
                !runs_code_of(earlier, later, later.function_associations.keys()),
            );
            let pattern = if later.is_default() { "*" } else { &later.path_pattern };
            if (signing || code)
                && comparer.overlap(&earlier.path_pattern, pattern)
                && share_content(config, earlier, later)
            {
                waivers = Waivers { signing: waivers.signing || signing, code: waivers.code || code };
            }
        }
        waivers
    };
    config.cache_behaviors.iter().enumerate().map(needs).collect()
}
