//! Decides what happens to the Distribution in this call, and adds its step to the plan.
//!
//! # Flow
//!
//! 1. `control` says whether the site is in control of the distribution. If not, the distribution is only observed.
//! 2. `staging` puts the current values in place of each part of the edit that has to wait.
//! 3. If the rest can be sent, the provider holds back what it cannot change, and the result is sent.
//!
//! # Guarantees
//!
//! - A Distribution that is observed always gets a step, so it is never deleted.
//! - No configuration is sent that has a stand-in value, or lacks a function or web ACL that keeps visitors out.
//! - A distribution that the site adopts is not written to until the whole of the wanted configuration can be sent.
//!
//! # Assumptions
//!
//! - `Gates` are true only for what is in force in AWS.
//! - A provider calls a spec deployed only if the edge has that very spec.

use super::amendments::{self, Difference};
use super::control::{self, Control};
use super::gates::Gates;
use super::{report, staging, web_acl};
use crate::cloudfront::{Config, OriginKind, Ref};
use crate::plan::{DISTRIBUTION, Distribution, DistributionFacts, Management, Resource, Step};
use crate::rollout::passwords;
use crate::rollout::progress::{Awaited, Obstacle};
use crate::rollout::state::Rollout;

/// What the rest of the rollout has to know of the distribution.
#[derive(Default)]
pub struct Deployment {
    /// The edge has the configuration that is planned.
    pub is_deployed: bool,
    /// The names that the site dropped may leave the distribution as soon as their records are gone.
    pub names_may_leave: bool,
}

enum Action {
    ObserveOnly {
        wanted: Config<Ref>,
        obstacles: Vec<Obstacle>,
    },
    /// There is no configuration that is safe to send yet.
    WaitToCreate,
    Send {
        config: Config,
        names_may_leave: bool,
    },
}

pub fn compose(rollout: &mut Rollout, mut wanted: Config<Ref>, gates: Gates) -> Deployment {
    let observed = rollout.distribution();
    let mut planned = unchanged_distribution(rollout);
    planned.reread = control::reread_token(rollout, &wanted, gates);
    if let Some(arn) = observed.and_then(|observed| observed.arn) {
        clear_same_account_owner(&mut wanted, arn);
    }
    let replaced_web_acl = web_acl::follow_external(rollout, &mut wanted);

    match next_action(rollout, wanted, gates, planned.reread.as_deref()) {
        Action::ObserveOnly { wanted, obstacles } => {
            control::report(rollout, &wanted, obstacles);
            if observed.is_some() || rollout.site.distribution_id.is_some() {
                let management = control::observing_policies(rollout);
                let is_ready = observed.is_some_and(|observed| observed.accepted.is_some());
                add_step(rollout, planned, management, is_ready);
            }
            Deployment::default()
        }
        Action::WaitToCreate => {
            rollout.wait(Awaited::Consequence, "what the distribution needs before it is created");
            if observed.is_some() {
                add_step(rollout, planned, rollout.site.management, false);
            }
            Deployment::default()
        }
        Action::Send {
            config,
            names_may_leave,
        } => {
            planned.replaced_web_acl = replaced_web_acl;
            planned.reread = None;
            let is_deployed = send(rollout, planned, config, gates);
            Deployment {
                is_deployed,
                names_may_leave,
            }
        }
    }
}

fn next_action(rollout: &mut Rollout, wanted: Config<Ref>, mut gates: Gates, reread_token: Option<&str>) -> Action {
    if let Control::ObserveOnly(obstacles) = control::decide(rollout, &wanted, gates, reread_token) {
        return Action::ObserveOnly { wanted, obstacles };
    }
    let may_send = rollout.distribution().is_some() || may_create(rollout, gates);
    if web_acl::is_awaited(rollout, &wanted) {
        let what = "a web ACL to be attached to the new distribution, before it gets its names; or state webACLID";
        rollout.wait(Awaited::User, what);
        gates.names = false;
    }
    let staged = staging::stage(rollout, wanted, gates);
    match staged.config.into_sendable() {
        Some(config) if may_send => Action::Send {
            config,
            names_may_leave: staged.names_may_leave,
        },
        _ => Action::WaitToCreate,
    }
}

fn may_create(rollout: &Rollout, gates: Gates) -> bool {
    // CloudFront refuses an origin whose bucket does not exist yet, and some providers never try again.
    if !gates.buckets && rollout.provider.capabilities().refusal_is_final {
        return false;
    }
    // Without Update there is no second chance, so the distribution is created complete or not at all.
    gates.are_all_open() || rollout.site.management.update
}

/// Returns whether the edge has the configuration already.
fn send(rollout: &mut Rollout, mut planned: Distribution, mut config: Config, gates: Gates) -> bool {
    let observed = rollout.distribution();
    if let Some(observed) = observed {
        hold_unsupported_edits(rollout, observed, &mut config, gates);
    }
    let (difference, offer) = amendments::compare(rollout, &config, gates);
    let last_offer = observed.and_then(|observed| observed.offer.as_ref());
    planned.is_edit = difference == Difference::Edited;
    planned.is_amended = difference == Difference::Amended;
    planned.is_newly_amended = last_offer.is_some_and(|last| last.result != offer.result);
    planned.offer = Some(offer);
    planned.is_final = gates.are_all_open();

    let is_deployed = !planned.is_edit && !planned.is_newly_amended && observed.is_some_and(is_spec_deployed);
    // What a later step has made of the configuration is what CloudFront is to get.
    let expected = match rollout.current() {
        Some(current) if planned.is_amended => current,
        _ => &config,
    };
    report::progress(rollout, expected, is_deployed);
    planned.config = Some(config);
    add_step(rollout, planned, rollout.site.management, is_deployed);
    is_deployed
}

fn is_spec_deployed(observed: &DistributionFacts) -> bool {
    observed.is_controlled && observed.sent.is_some() && observed.deployed().is_some()
}

fn hold_unsupported_edits(rollout: &mut Rollout, observed: &DistributionFacts, config: &mut Config, gates: Gates) {
    // While the behaviors wait, those in `config` are not the wanted ones.
    let passwords = if gates.content {
        passwords::attachments(rollout, config)
    } else {
        Vec::new()
    };
    let held_by_others = rollout.provider.hold_foreign(config, observed);
    let held_by_provider = amendments::hold(rollout, config, observed);
    rollout.plan.held = [held_by_provider, held_by_others, observed.endless_updates.clone()].concat();
    passwords::report_held(rollout, &passwords, config);
}

/// CloudFront reads a VPC origin's owner back only if it is another account.
fn clear_same_account_owner(wanted: &mut Config<Ref>, distribution_arn: &str) {
    let own_account = distribution_arn.split(':').nth(4);
    for origin in &mut wanted.origins {
        if let OriginKind::Vpc { owner, .. } = &mut origin.kind
            && own_account == Some(owner)
        {
            owner.clear();
        }
    }
}

/// A Distribution that keeps the spec which it is observed with.
fn unchanged_distribution(rollout: &Rollout) -> Distribution {
    let observed = rollout.distribution();
    let caller_reference = observed.and_then(|observed| observed.caller_reference);
    Distribution {
        config: None,
        is_edit: false,
        is_amended: false,
        is_newly_amended: false,
        offer: None,
        caller_reference: caller_reference.unwrap_or(&rollout.owner.seed).to_owned(),
        adopted: rollout.site.distribution_id.clone(),
        replaced_web_acl: observed
            .and_then(|observed| observed.replaced_web_acl)
            .map(str::to_owned),
        is_final: false,
        follows_web_acl: rollout.site.keeps_web_acl,
        reread: None,
        leaving: Vec::new(),
    }
}

fn add_step(rollout: &mut Rollout, planned: Distribution, management: Management, ready: bool) {
    rollout.plan.steps.push(Step {
        key: DISTRIBUTION.to_owned(),
        resource: Some(Resource::Distribution(planned.into())),
        management,
        orphan: false,
        ready,
    });
}
