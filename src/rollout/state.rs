//! What every part of a rollout reads, and the plan that each adds to.

use super::progress::{Awaited, Obstacle, Phase, Progress};
use crate::api::status::Status;
use crate::cloudfront::{Config, Ref};
use crate::document::Diagnostic;
use crate::plan::{Companion, DistributionFacts, Limits, Observed, Resource, Step};
use crate::site::{Owner, Site};

#[derive(Default)]
pub struct Plan {
    pub steps: Vec<Step>,
    pub progress: Progress,
    /// The edits that the provider cannot make, and that `Stable` reports.
    pub held: Vec<Diagnostic>,
    pub status: Status,
    /// The wanted configuration of a site that may not update its distribution.
    pub unapplied: Option<Config<Ref>>,
}

pub struct Rollout<'a> {
    pub site: &'a Site,
    pub owner: &'a Owner,
    pub provider: &'a dyn Limits,
    pub observed: &'a Observed<'a>,
    /// False while the site is only observed: nothing new is composed and nothing is dropped.
    pub may_write: bool,
    pub plan: Plan,
}

/// What becomes of a resource in AWS when its object is dropped.
#[derive(Clone, Copy, PartialEq)]
pub enum Deletion {
    AsPoliciesSay,
    Orphan,
}

impl Deletion {
    pub fn orphan_if(orphan: bool) -> Self {
        if orphan { Self::Orphan } else { Self::AsPoliciesSay }
    }
}

impl<'a> Rollout<'a> {
    pub fn distribution(&self) -> Option<&'a DistributionFacts<'a>> {
        self.observed.distribution.as_ref()
    }

    /// The configuration that an edit starts from.
    pub fn current(&self) -> Option<&'a Config> {
        self.distribution()?.current()
    }

    /// The configuration that this call sends, once that is decided.
    pub fn planned_config(&self) -> Option<&Config> {
        self.plan.steps.iter().find_map(|step| match &step.resource {
            Some(Resource::Distribution(distribution)) => distribution.config.as_ref(),
            _ => None,
        })
    }

    pub fn has_step(&self, key: &str) -> bool {
        self.plan.steps.iter().any(|step| step.key == key)
    }

    /// Composes a companion, which is a resource beside the Distribution, if the site may write. `awaited_state` says
    /// what the companion has yet to be, such as "created", and is `None` once it is ready.
    pub fn compose(&mut self, key: &str, companion: Companion, deletion: Deletion, awaited_state: Option<&str>) {
        if !self.may_write || self.has_step(key) {
            return;
        }
        let health = self.observed.companions.get(key).map(|observed| &observed.health);
        if health.is_none() && !self.site.management.create {
            self.fail(
                format!("{key} is needed, but managementPolicies has no Create"),
                "add it",
            );
            return;
        }
        let is_terminating = health.is_some_and(|health| health.is_terminating);
        if is_terminating {
            self.wait_for_deletion(key);
        }
        if let Some(failure) = health.and_then(|health| health.failure.as_ref()) {
            self.provider_failed(key, failure);
        } else if let Some(state) = awaited_state {
            self.wait(
                Awaited::for_kind(companion.content.kind()),
                format!("{key} to be {state}"),
            );
        }
        self.plan.steps.push(Step {
            key: key.to_owned(),
            resource: Some(Resource::Companion(companion)),
            management: self.site.management,
            orphan: deletion == Deletion::Orphan,
            ready: awaited_state.is_none() && !is_terminating,
        });
    }

    /// Sends an observed companion again as it was sent.
    pub fn keep(&mut self, key: &str, deletion: Deletion) {
        self.plan.steps.push(Step {
            key: key.to_owned(),
            resource: None,
            management: self.site.management,
            orphan: deletion == Deletion::Orphan,
            ready: true,
        });
    }

    pub fn keep_if_observed(&mut self, key: &str) {
        if self.observed.companions.contains_key(key) {
            self.keep(key, Deletion::AsPoliciesSay);
        }
    }

    pub fn wait(&mut self, awaited: Awaited, what: impl AsRef<str>) {
        self.plan.progress.wait(awaited, what);
    }

    pub fn wait_for_deletion(&mut self, key: &str) {
        self.plan.progress.wait_for_deletion(key);
    }

    pub fn note(&mut self, phase: Phase, line: impl Into<String>) {
        self.plan.progress.note(phase, line.into());
    }

    pub fn fail(&mut self, fault: String, fix: &str) {
        self.plan.progress.fail(fault, fix);
    }

    pub fn provider_failed(&mut self, key: &str, error: &str) {
        self.plan.progress.provider_failed(key, error);
    }

    pub fn add_obstacle(&mut self, phase: Phase, obstacle: Obstacle) {
        self.plan.progress.add_obstacle(phase, obstacle);
    }
}
