//! `mode: Stabilize`: rewrites the Distributions of earlier steps to their providers' fixed points.
//!
//! It keeps what each one means and the fields that it does not know, and it never takes a
//! protection away to gain quiet. What cannot be made quiet is reported.

mod form;
mod graft;
mod inherit;
mod references;

pub use form::{Form, stable_form};
pub use references::findings as references_in;

use super::{Answer, Call, Desired, conditions};
use crate::document::{Diagnostic, Diagnostics, Node, Path, Segment};
use crate::provider;

pub fn run(call: &Call, found: Diagnostics) -> Answer {
    let mut answer = Answer::default();
    let (mut stuck, mut rewritten, mut is_spoken_for) = (Vec::new(), Vec::new(), false);
    for (key, desired) in &call.desired {
        let Some(provider) = provider::of_distribution(desired.root()) else { continue };
        if provider::is_ours(desired.root()) || form::has_notes(desired.root()) {
            is_spoken_for = true;
            continue;
        }
        let seen = call.observed.get(key).map(|seen| seen.root()).filter(|seen| {
            provider::of_distribution(*seen)
                .is_some_and(|other| std::ptr::eq(other.capabilities(), provider.capabilities()))
        });
        // Until the live values can be seen, filling in defaults would overwrite them.
        if provider.adopts(desired.root())
            && !seen.is_some_and(|seen| form::has_notes(seen) || provider::has_been_read(provider, seen))
        {
            continue;
        }
        let Some(Form { object, troubles, foreign_writes }) =
            stable_form(provider, desired.root(), seen.unwrap_or_else(Node::absent))
        else {
            continue;
        };
        let resource = Path::default().with(Segment::Resource((*key).to_owned()));
        let keyed = |found: Diagnostic| found.moved(|path| resource.join(path.clone()));
        stuck.extend(troubles.into_iter().map(keyed));
        rewritten.extend(foreign_writes.into_iter().map(keyed));
        answer.resources.push(Desired { key: (*key).to_owned(), object, ready: None });
    }
    // An earlier step of this function has set the conditions, and good news must not hide its word.
    if !is_spoken_for {
        answer.conditions.push(conditions::valid(&found.warnings));
    }
    if !is_spoken_for || !stuck.is_empty() || !rewritten.is_empty() {
        answer.conditions.push(conditions::stable(stuck, rewritten));
    }
    Answer { found, ..answer }
}
