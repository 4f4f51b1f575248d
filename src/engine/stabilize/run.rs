//! Picks the Distributions of a call that are to be stabilized, and makes an answer of their stable forms.

use super::budget::Budget;
use super::form::{Stabilized, stabilize};
use crate::document::{Diagnostic, Diagnostics, Node, Object, Path, Segment};
use crate::engine::answer::{Answer, Desired};
use crate::engine::call::Call;
use crate::engine::conditions;
use crate::plan::Opened;
use crate::provider::annotations::stabilized;
use crate::provider::{self, Provider};

/// `diagnostics` are those of the input.
pub fn run(call: &Call, diagnostics: Diagnostics) -> Answer {
    let mut answer = Answer {
        diagnostics,
        ..Answer::default()
    };
    let mut budget = Budget::default();
    let mut follows_our_step = false;
    for (key, desired) in &call.desired {
        let Some(provider) = provider::of_distribution(desired.root()) else {
            continue;
        };
        let desired = provider.open(desired.root());
        if provider::is_ours(&desired) || stabilized::is_on(&desired) {
            follows_our_step = true;
            continue;
        }
        let observed = provider.open(observed_distribution(provider, call, key));
        if is_adopted_and_unread(provider, &desired, &observed) {
            continue;
        }
        if let Some(stabilized) = stabilize(provider, &desired, &observed, &mut budget) {
            add_to_answer(&mut answer, key, stabilized, &observed);
        }
    }

    // An earlier step of this function has set the conditions. They are overwritten only to report trouble.
    if !follows_our_step {
        answer.conditions.push(conditions::valid(&answer.diagnostics.warnings));
    }
    if !follows_our_step || !answer.instability.is_empty() {
        answer.conditions.push(conditions::stable(&answer.instability));
    }
    answer
}

/// The observed Distribution under this key, unless it is another provider's.
fn observed_distribution<'a>(provider: &Provider, call: &'a Call, key: &str) -> Node<'a> {
    let observed = call.observed.get(key).map_or_else(Node::absent, Object::root);
    match provider::of_distribution(observed) {
        Some(other) if other.capabilities().name == provider.capabilities().name => observed,
        _ => Node::absent(),
    }
}

/// Whether the provider has yet to read an adopted distribution. Until then, filling in defaults would overwrite its
/// live values.
fn is_adopted_and_unread(provider: &Provider, desired: &Opened, observed: &Opened) -> bool {
    provider.adopts(desired) && !stabilized::is_on(observed) && !provider::has_been_read(provider, observed)
}

fn add_to_answer(answer: &mut Answer, key: &str, stabilized: Stabilized, observed: &Opened) {
    let resource = Path::default().with(Segment::Resource(key.to_owned()));
    let in_resource = |diagnostic: Diagnostic| diagnostic.moved(|path| resource.join(path.clone()));
    let instability = &mut answer.instability;
    match stabilized {
        // The Distribution was stabilized before. Passing it on as written would drop its inherited fields, so the call
        // is refused.
        Stabilized::TooLarge(errors) if stabilized::is_on(observed) => {
            for error in errors {
                answer.diagnostics.add(in_resource(error));
            }
        }
        Stabilized::TooLarge(errors) => instability.held.extend(errors.into_iter().map(in_resource)),
        Stabilized::Form(form) => {
            instability.held.extend(form.diagnostics.into_iter().map(in_resource));
            let foreign_writes = form.foreign_writes.into_iter().map(in_resource);
            instability.rewritten.extend(foreign_writes);
            answer.resources.push(Desired {
                key: key.to_owned(),
                object: Object::from(&form.object),
                ready: None,
            });
        }
    }
}
