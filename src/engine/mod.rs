//! The jobs, free of any transport: a call goes in and an answer comes out.

mod check;
mod conditions;
mod diff;
mod documents;
mod environment_config;
mod expand;
mod import;
mod in_namespace;
mod older_xrd;
mod outputs;
mod pipeline;
mod platform_rules;
mod redact;
mod requirements;
mod resolved;
mod served;
mod stabilize;

use std::collections::BTreeMap;

use serde_json::Value;

pub use check::{Report, across, check};
pub use conditions::{Condition, VALID};
pub use diff::{Fate, ResourceDiff, SiteDiff, diff, is_comparable};
pub use documents::{identity, is_composite, is_input, title};
pub use import::{Imported, import, sources};
pub use pipeline::Pipeline;
pub use requirements::{Caller, Fetched, Given, Requirement};
pub use served::{Explainable, explainable};

use self::environment_config::EnvironmentConfig;
use self::resolved::Resolved;
use crate::api::Layers;
use crate::api::words::STABILIZE;
use crate::document::{Code, Diagnostics, Node, Object, Path};

const ENVIRONMENT: &str = "apiextensions.crossplane.io/environment";

pub struct Call<'a> {
    pub composite: &'a Object,
    pub observed: BTreeMap<&'a str, Object>,
    /// What earlier steps want.
    pub desired: BTreeMap<&'a str, Object>,
    pub input: &'a Object,
    pub context: &'a Object,
    pub fetched: Fetched<'a>,
}

pub struct Desired {
    pub key: String,
    pub object: Object,
    /// `None` leaves it as an earlier step set it.
    pub ready: Option<bool>,
}

/// With errors in `found`, only `conditions` and `requirements` are filled: a refusal changes nothing.
#[derive(Default)]
pub struct Answer {
    pub found: Diagnostics,
    pub resources: Vec<Desired>,
    pub status: Option<Value>,
    /// Something is held back, so the composite is not ready even if all that exists is.
    pub is_waiting: bool,
    /// What it waits for may come without an event on the composite, so Crossplane should call again soon.
    pub expects_progress: bool,
    pub conditions: Vec<Condition>,
    pub requirements: Vec<Requirement>,
    /// The lines of `Deployed` that waiting will not clear.
    pub obstacles: Vec<String>,
}

impl Answer {
    /// Why a part of the site is not applied, as a condition's name and a line of its message.
    fn troubles(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let unstable = self
            .conditions
            .iter()
            .filter(|one| one.name == conditions::STABLE && one.status == Some(false));
        let held = unstable
            .flat_map(|stable| stable.message.lines())
            .map(|line| (conditions::STABLE, line));
        self.obstacles
            .iter()
            .map(|line| (conditions::DEPLOYED, line.as_str()))
            .chain(held)
    }
}

/// The part of the work that is the same for each call with one composite and input.
enum Job<'a> {
    Expand(Box<Resolved<'a>>),
    Stabilize(Diagnostics),
    /// Nothing can be decided before this has been fetched.
    Ask(EnvironmentConfig<'a>),
}

pub fn run(call: &Call) -> Answer {
    Job::of(call).answer(call)
}

impl<'a> Job<'a> {
    fn of(call: &'a Call<'a>) -> Self {
        let mut found = Diagnostics::default();
        match EnvironmentConfig::of(call) {
            Some(config) if !config.is_fetched() => return Self::Ask(config),
            Some(config) => config.check(call, &mut found),
            None => {}
        }
        let platform = call.layers().read_input(&mut found);
        let stabilizes = platform.input.mode.as_ref().is_some_and(|mode| mode.0 == STABILIZE);
        if stabilizes {
            Self::Stabilize(found)
        } else {
            Self::Expand(Resolved::new(call, platform, found).into())
        }
    }

    fn answer(&mut self, call: &Call) -> Answer {
        let mut answer = match self {
            Self::Expand(resolved) => expand::run(call, resolved),
            Self::Stabilize(found) => stabilize::run(call, found.clone()),
            Self::Ask(config) => config.ask(call),
        };
        answer
            .requirements
            .extend(EnvironmentConfig::of(call).and_then(EnvironmentConfig::requirement));
        let named = [
            ("observed.composite", call.composite),
            ("input", call.input),
            ("context", call.context),
        ];
        let damaged = named.into_iter().chain(
            call.observed
                .iter()
                .chain(&call.desired)
                .map(|(key, object)| (*key, object)),
        );
        for (name, _) in damaged.filter(|(_, object)| object.is_damaged()) {
            answer.found.error(
                Code::Malformed,
                Path::of_fields(&[name]),
                "is malformed, or over the limit of 64 levels of nesting",
                "send a well-formed object",
            );
        }
        answer.found.sort();
        if !answer.found.errors.is_empty() {
            let Answer {
                found, requirements, ..
            } = answer;
            answer = Answer {
                conditions: conditions::refused(&found),
                found,
                requirements,
                ..Answer::default()
            };
        }
        for condition in &mut answer.conditions {
            condition.compare_with(call.composite.root());
        }
        answer
    }
}

impl<'a> Call<'a> {
    fn environment(&self) -> Node<'a> {
        self.context.root().at(&[ENVIRONMENT, "cloudfront"])
    }

    /// A field of the input that an EnvironmentConfig has no say in.
    fn setting(&self, name: &str) -> Node<'a> {
        self.input.root().field(name).or(self.environment().field(name))
    }

    fn stabilizes(&self) -> bool {
        self.setting("mode").text().eq_ignore_ascii_case(STABILIZE)
    }

    fn layers(&self) -> Layers<'_> {
        Layers {
            environment_config: EnvironmentConfig::of(self).map_or_else(Node::absent, EnvironmentConfig::settings),
            environment: self.environment(),
            input: self.input.root(),
            site: self.composite.root().at(&["spec", "parameters"]),
        }
    }
}
