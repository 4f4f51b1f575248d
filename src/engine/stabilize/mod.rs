//! `mode: Stabilize`: rewrites the Distributions of earlier steps to their providers' fixed points.
//!
//! It keeps what each one means and the fields that it does not know, and it never takes a
//! protection away to gain quiet. What cannot be made quiet is reported.

mod allowance;
mod form;

pub use allowance::Allowance;
pub use form::{Form, stable_form};

use super::{Answer, Call, Desired, conditions};
use crate::document::{Diagnostic, Diagnostics, Node, Object, Path, Segment};
use crate::provider;
use crate::provider::Provider;

pub fn run(call: &Call, mut found: Diagnostics) -> Answer {
    let mut answer = Answer::default();
    let (mut stuck, mut rewritten, mut is_spoken_for) = (Vec::new(), Vec::new(), false);
    let mut allowance = Allowance::default();
    for (key, desired) in &call.desired {
        let Some(provider) = provider::of_distribution(desired.root()) else {
            continue;
        };
        let desired = &provider.open(desired.root());
        if provider::is_ours(desired) || form::has_notes(desired) {
            is_spoken_for = true;
            continue;
        }
        let seen = &provider.open(observed_by(provider, call, key));
        // Until the live values can be seen, filling in defaults would overwrite them.
        if provider.adopts(desired) && !form::has_notes(seen) && !provider::has_been_read(provider, seen) {
            continue;
        }
        let form = stable_form(provider, desired, seen, &mut allowance);
        let Some(Form {
            object,
            troubles,
            foreign_writes,
            is_too_large,
        }) = form
        else {
            continue;
        };
        let resource = Path::default().with(Segment::Resource((*key).to_owned()));
        let keyed = |found: Diagnostic| found.moved(|path| resource.join(path.clone()));
        if is_too_large && form::has_notes(seen) {
            troubles.into_iter().for_each(|trouble| found.add(keyed(trouble)));
            continue;
        }
        stuck.extend(troubles.into_iter().map(keyed));
        rewritten.extend(foreign_writes.into_iter().map(keyed));
        if !is_too_large {
            answer.resources.push(Desired {
                key: (*key).to_owned(),
                object: Object::from(&object),
                ready: None,
            });
        }
    }
    // An earlier step of this function has set the conditions. They are overwritten only to report trouble.
    if !is_spoken_for {
        answer.conditions.push(conditions::valid(&found.warnings));
    }
    if !is_spoken_for || !stuck.is_empty() || !rewritten.is_empty() {
        answer.conditions.push(conditions::stable(stuck, rewritten));
    }
    Answer { found, ..answer }
}

/// The observed Distribution under this key, unless it is another provider's.
fn observed_by<'a>(provider: &Provider, call: &'a Call, key: &str) -> Node<'a> {
    let seen = call.observed.get(key).map_or_else(Node::absent, |seen| seen.root());
    let name = provider::of_distribution(seen).map(|other| other.capabilities().name);
    if name == Some(provider.capabilities().name) {
        seen
    } else {
        Node::absent()
    }
}
