//! What asks for a password is never left open: not for want of its Secret, and not by a provider that holds an edit.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::state::Rollout;
use crate::cloudfront::values::VIEWER_REQUEST;
use crate::cloudfront::{Behavior, Config, PathPattern, Ref, Text};
use crate::document::quoted;
use crate::plan::kinds::function::Function;
use crate::plan::kinds::function::is_arn_of;
use crate::plan::{Facts, LinkFacts};
use crate::site::{Admits, AwaitedLogin, OwnResource};

/// What becomes of a function whose login cannot be read.
#[derive(Clone, Copy, PartialEq)]
pub enum WithoutLogin {
    /// It stays as it is, or is not made, and the edit that needs it waits. That leaves nothing open.
    Wait,
    /// It has a password that is live, which now guards the rest of what the function is for.
    SpreadLivePassword,
    /// It is published with no login.
    AdmitNobody,
}

/// `None` for a resource that needs no login, or whose login has been read.
pub fn without_login(rollout: &Rollout, own: &OwnResource) -> Option<WithoutLogin> {
    own.awaited_login.as_ref().map(|login| decide(rollout, own, login))
}

fn decide(rollout: &Rollout, own: &OwnResource, login: &AwaitedLogin) -> WithoutLogin {
    let Some(current) = rollout.current() else {
        return WithoutLogin::Wait;
    };
    if !login.was_looked_for || !would_waiting_leave_it_open(rollout, current) {
        return WithoutLogin::Wait;
    }
    let is_live = match rollout.observed.facts(&own.key) {
        Some(Facts::Link(function)) => {
            admits(function) != Some(Admits::Nobody) && current.behaviors().any(|behavior| runs(behavior, function))
        }
        _ => false,
    };
    if is_live {
        WithoutLogin::SpreadLivePassword
    } else {
        WithoutLogin::AdmitNobody
    }
}

/// Whether a behavior that has no working password now serves a URL that is to have one.
fn would_waiting_leave_it_open(rollout: &Rollout, current: &Config) -> bool {
    let wanted = &rollout.site.config;
    let open: Vec<&Behavior> = current
        .behaviors()
        .filter(|behavior| !has_a_live_password(rollout, behavior))
        .collect();
    let is_to_stay_open = |old: &&Behavior| {
        let mut successors = wanted.behaviors().filter(|new| new.has_pattern(&old.path_pattern));
        successors.any(|new| !asks_for_a_password(rollout, new))
    };
    if !open.iter().all(is_to_stay_open) {
        return true;
    }
    // A new pattern takes its URLs from the others, which may be the open ones.
    let mut with_a_new_pattern = wanted
        .behaviors()
        .filter(|new| !current.behaviors().any(|old| old.has_pattern(&new.path_pattern)));
    !open.is_empty() && with_a_new_pattern.any(|new| asks_for_a_password(rollout, new))
}

fn asks_for_a_password(rollout: &Rollout, behavior: &Behavior<Ref>) -> bool {
    let own = behavior
        .function_associations
        .get(VIEWER_REQUEST)
        .and_then(|function| rollout.site.own(function));
    own.and_then(|own| own.content.downcast::<Function>())
        .is_some_and(Function::holds_a_password)
}

fn has_a_live_password(rollout: &Rollout, behavior: &Behavior) -> bool {
    rollout
        .observed
        .companions
        .values()
        .any(|companion| match &companion.facts {
            Facts::Link(function) => runs(behavior, function) && admits(function) == Some(Admits::OneLogin),
            _ => false,
        })
}

fn runs(behavior: &Behavior, function: &LinkFacts) -> bool {
    behavior
        .function_associations
        .get(VIEWER_REQUEST)
        .is_some_and(|arn| is_arn_of(arn, function.name))
}

/// `None` if its code has no password, or is not known.
fn admits(function: &LinkFacts) -> Option<Admits> {
    let code = BASE64_STANDARD.decode(function.sent_code?.base64).ok()?;
    Admits::by_code(str::from_utf8(&code).ok()?)
}

/// A behavior that asks for a password, with the ARN of the function that does.
pub struct Attached {
    pattern: PathPattern,
    function_arn: Text,
}

/// `linked` is the site's own configuration, with ids in place of its references.
pub fn attached(rollout: &Rollout, linked: &Config) -> Vec<Attached> {
    let mut attached = Vec::new();
    for (wanted, linked) in rollout.site.config.behaviors().zip(linked.behaviors()) {
        if asks_for_a_password(rollout, wanted)
            && let Some(arn) = linked.function_associations.get(VIEWER_REQUEST)
        {
            attached.push(Attached {
                pattern: linked.path_pattern.clone(),
                function_arn: arn.clone(),
            });
        }
    }
    attached
}

/// A site whose edit is held back is Ready, but not if a password is part of that edit.
pub fn report_held(rollout: &mut Rollout, passwords: &[Attached], to_send: &Config) {
    for Attached { pattern, function_arn } in passwords {
        let behavior = to_send.behaviors().find(|behavior| behavior.has_pattern(pattern));
        let function = behavior.and_then(|behavior| behavior.function_associations.get(VIEWER_REQUEST));
        if function != Some(function_arn) {
            let fault = format!("the password of {} is held back with its edit", quoted(pattern.label()));
            rollout.fail(fault, "see Stable");
        }
    }
}
