//! Decides what should exist now, for every provider alike.
//!
//! Progress is derived from what is observed. Whatever is missing from the
//! plan gets deleted, so a fact that is not known always means "keep", and waiting means sending
//! what stands now again.

mod adoption;
mod amendments;
mod attachment;
mod bucket;
mod certificate;
mod control;
mod distribution;
mod dns;
mod granting;
mod links;
mod lookups;
mod moves;
mod names;
mod old_records;
mod outputs;
mod passwords;
mod permissions;
mod progress;
mod retire;

pub use dns::written_name;
use links::{Linked, Links};
pub use moves::SAFE_MOVE;
pub use progress::{Awaited, Phase, Progress};

use crate::api::status::Status;
use crate::cloudfront::{Config, Ref, Set};
use crate::document::{Diagnostic, Diagnostics};
use crate::plan::{Companion, DistributionFacts, Kind, Limits, Observed, Resource, Step};
use crate::site::{Owner, Site};

#[derive(Default)]
pub struct Plan {
    pub steps: Vec<Step>,
    pub progress: Progress,
    pub held: Vec<Diagnostic>,
    pub status: Status,
    /// The wanted configuration of a site that may not update its distribution.
    pub unapplied: Option<Config<Ref>>,
}

struct Rollout<'a> {
    site: &'a Site,
    owner: &'a Owner,
    provider: &'a dyn Limits,
    observed: &'a Observed<'a>,
    /// False while the site is only observed: nothing new is composed and nothing is dropped.
    writes: bool,
    plan: Plan,
}

/// Which parts of the wanted configuration have what they need.
struct Gates {
    /// Origins and behaviors can be sent.
    content: bool,
    /// The created buckets exist.
    buckets: bool,
    certificate: bool,
}

/// The Plan is only fit for use if `found` has no errors.
pub fn plan(site: &Site, owner: &Owner, provider: &dyn Limits, observed: &Observed, found: &mut Diagnostics) -> Plan {
    moves::check(site, observed, found);
    let writes = site.management.writes() && adoption::has_been_seen(site, observed);
    let mut rollout = Rollout {
        site,
        owner,
        provider,
        observed,
        writes,
        plan: Plan::default(),
    };

    // Which ids are known?
    let mut links = Links::default();
    let attachments = site
        .attachments
        .iter()
        .map(|own| (own, attachment::link(&rollout, own, &mut links)));
    let (early, late): (Vec<_>, Vec<_>) = attachments.partition(|(_, wanted)| wanted.kind() < Kind::Bucket);
    let buckets = bucket::link(&rollout, &mut links);
    let staying_names = names::staying(&rollout);
    let certificates = certificate::link(&rollout, &staying_names, &mut links);
    let Linked {
        mut wanted,
        has_certificate,
        has_content,
    } = links.apply(site.config.clone(), rollout.current());
    for name in &staying_names {
        wanted.aliases.insert(name.clone());
    }

    // The companions, in the order of their kinds.
    early
        .into_iter()
        .for_each(|(own, wanted)| attachment::compose(&mut rollout, own, wanted, &links));
    let buckets = bucket::compose(&mut rollout, &buckets, &wanted, found);
    late.into_iter()
        .for_each(|(own, wanted)| attachment::compose(&mut rollout, own, wanted, &links));
    let permissions = permissions::compose(&mut rollout);
    for choice in certificates {
        certificate::compose(&mut rollout, choice);
    }

    // The distribution, and what follows it.
    if site.management.observe {
        site.awaited
            .iter()
            .for_each(|what| rollout.plan.progress.wait(Awaited::User, what));
    }
    let gates = Gates {
        content: has_content
            && site.awaited.is_empty()
            && buckets.can_serve
            && permissions.can_serve
            && dns::redirects_have_a_target(&mut rollout),
        buckets: buckets.exist,
        certificate: has_certificate,
    };
    if !site.management.update {
        rollout.plan.unapplied = Some(wanted.clone());
    }
    let outcome = distribution::decide(&mut rollout, wanted, &gates);
    dns::compose(
        &mut rollout,
        buckets.are_readable && permissions.are_granted,
        outcome.is_deployed,
    );
    names::report(&mut rollout, &staying_names);
    old_records::retire(&mut rollout, &|name| {
        outcome.names_may_leave && !staying_names.contains(name)
    });
    rollout.fill_status(&staying_names);
    outputs::compose(&mut rollout, buckets.exist);
    retire::keep_what_is_in_use(&mut rollout, outcome.is_deployed);
    rollout.plan
}

impl<'a> Rollout<'a> {
    fn distribution(&self) -> Option<&'a DistributionFacts<'a>> {
        self.observed.distribution.as_ref()
    }

    fn current(&self) -> Option<&'a Config> {
        self.distribution()?.current()
    }

    fn planned_config(&self) -> Option<&Config> {
        self.plan.steps.iter().find_map(|step| match &step.resource {
            Some(Resource::Distribution(distribution)) => distribution.config.as_ref(),
            _ => None,
        })
    }

    /// Composes a companion. `awaited` says what it still has to become, if anything.
    fn compose(&mut self, key: &str, companion: Companion, orphan: bool, awaited: Option<&str>) {
        let seen = self.observed.companions.get(key);
        if !self.writes || self.has_step(key) {
            return;
        }
        if seen.is_none() && !self.site.management.create {
            return self
                .plan
                .progress
                .fail(format!("{key} is needed, but managementPolicies has no Create; add it"));
        }
        let is_terminating = seen.is_some_and(|seen| seen.health.is_terminating);
        if is_terminating {
            self.wait_for_deletion(key);
        }
        match (seen.and_then(|seen| seen.health.failure.as_ref()), awaited) {
            (Some(failure), _) => self.plan.progress.fail(format!("{key}: {failure}")),
            (None, Some(state)) => self
                .plan
                .progress
                .wait(Awaited::for_kind(companion.kind()), format!("{key} to be {state}")),
            (None, None) => {}
        }
        let step = Step {
            key: key.to_owned(),
            resource: Some(Resource::Companion(companion)),
            management: self.site.management,
            orphan,
            ready: awaited.is_none() && !is_terminating,
        };
        self.plan.steps.push(step);
    }

    fn wait_for_deletion(&mut self, key: &str) {
        self.plan.progress.wait(
            Awaited::Deletion,
            format!("{key}, which is being deleted, to be made again"),
        );
    }

    fn keep(&mut self, key: &str, orphan: bool) {
        self.plan.steps.push(Step {
            key: key.to_owned(),
            resource: None,
            management: self.site.management,
            orphan,
            ready: true,
        });
    }

    fn has_step(&self, key: &str) -> bool {
        self.plan.steps.iter().any(|step| step.key == key)
    }

    fn fill_status(&mut self, staying_names: &Set) {
        if let Some(facts) = self.distribution() {
            let host = names::reachable(self, staying_names).or(facts.domain_name);
            let status = &mut self.plan.status;
            let served = facts.accepted.as_ref().or(facts.sent.as_ref());
            status.url = host.map(|host| format!("https://{host}"));
            status.distribution_id = facts.id.map(str::to_owned);
            status.distribution_arn = facts.arn.map(str::to_owned);
            status.domain_name = facts.domain_name.map(str::to_owned);
            status.certificate_arn = served.and_then(|config| Some(config.certificate.as_ref()?.arn.to_string()));
        }
    }
}
