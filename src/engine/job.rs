//! Picks what a call has to do, and finishes the answer in the same way for each mode.

use super::answer::Answer;
use super::call::Call;
use super::environment_config::EnvironmentConfig;
use super::expand::{self, Resolved};
use super::{stabilize, unchanged};
use crate::api::words::STABILIZE;
use crate::document::{Code, Diagnostics, Object, Path};

/// The part of the work that is the same for each call with one composite and input.
pub enum Job<'a> {
    Expand(Box<Resolved<'a>>),
    /// Carries the input's diagnostics.
    Stabilize(Diagnostics),
    /// Nothing can be decided before the EnvironmentConfig of this name has been fetched.
    AwaitEnvironmentConfig(&'a str),
}

impl<'a> Job<'a> {
    pub fn of(call: &'a Call<'a>) -> Self {
        let layers = call.layers();
        let mut diagnostics = Diagnostics::default();
        if let Some(config) = call.environment_config() {
            if !config.is_fetched() {
                return Self::AwaitEnvironmentConfig(config.name);
            }
            config.check(layers, call.fetched.caller, &call.observed, &mut diagnostics);
        }
        let platform = layers.read_platform(&mut diagnostics);
        if platform.input.mode.as_ref().is_some_and(|mode| mode.0 == STABILIZE) {
            Self::Stabilize(diagnostics)
        } else {
            Self::Expand(Box::new(Resolved::new(call, layers, platform, diagnostics)))
        }
    }

    /// Runs the job. `call` may observe other resources than the call that was given to `Job::of`.
    pub fn answer(&mut self, call: &Call) -> Answer {
        let mut answer = match self {
            Self::Expand(resolved) => expand::run(call, resolved),
            Self::Stabilize(diagnostics) => stabilize::run(call, diagnostics.clone()),
            Self::AwaitEnvironmentConfig(name) => unchanged::await_environment_config(call, name),
        };
        if let Some(requirement) = call.environment_config().and_then(EnvironmentConfig::requirement) {
            answer.requirements.push(requirement);
        }
        refuse_damaged_objects(call, &mut answer.diagnostics);
        answer.diagnostics.sort();
        if answer.is_refused() {
            answer = answer.into_refusal();
        }
        for condition in &mut answer.conditions {
            condition.skip_event_if_shown(call.composite.root());
        }
        answer
    }
}

/// Objects are parsed only as they are read, so damage shows only once the work is done.
fn refuse_damaged_objects(call: &Call, diagnostics: &mut Diagnostics) {
    let mut refuse_if_damaged = |name: &str, object: &Object| {
        if object.is_damaged() {
            let fault = "is malformed, or over the limit of 64 levels of nesting";
            let fix = "send a well-formed object";
            diagnostics.error(Code::Malformed, Path::of_fields(&[name]), fault, fix);
        }
    };
    refuse_if_damaged("observed.composite", call.composite);
    refuse_if_damaged("input", call.input);
    refuse_if_damaged("context", call.context);
    for (key, object) in call.observed.iter().chain(&call.desired) {
        refuse_if_damaged(key, object);
    }
}
