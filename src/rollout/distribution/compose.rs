//! Which configuration the Distribution gets now.
//!
//! Two parts of an edit can wait, each as a whole: the content (origins and behaviors) and the names
//! (aliases and certificate). Everything else goes through at once, but for the removal of a protection.

use super::adoption;
use super::amendments::{self, Verdict};
use super::control;
use crate::cloudfront::{Behavior, Config, OriginKind, Ref, Reference};
use crate::plan::{DISTRIBUTION, Distribution, DistributionFacts, Management, Resource, Step};
use crate::rollout::names::old_records;
use crate::rollout::passwords;
use crate::rollout::progress::Awaited;
use crate::rollout::progress::Phase;
use crate::rollout::state::Rollout;

/// Which parts of the wanted configuration have what they need.
#[derive(Clone, Copy)]
pub struct Gates {
    /// Origins and behaviors can be sent.
    pub content: bool,
    /// The created buckets exist.
    pub buckets: bool,
    pub certificate: bool,
}

#[derive(Default)]
pub struct Outcome {
    /// The edge has the configuration that is planned.
    pub is_deployed: bool,
    /// Nothing but their records holds back the names that the site dropped.
    pub names_may_leave: bool,
}

pub fn compose(rollout: &mut Rollout, mut wanted: Config<Ref>, gates: Gates) -> Outcome {
    let facts = rollout.distribution();
    let is_complete = gates.content && gates.buckets && gates.certificate;
    let mut distribution = unchanged(rollout);
    distribution.reread = control::reread_token(rollout, &wanted, is_complete);
    if let Some(arn) = facts.and_then(|facts| facts.arn) {
        leave_out_own_account(&mut wanted, arn);
    }
    let replaced_web_acl = match facts {
        Some(facts) if rollout.site.keeps_web_acl => keep_web_acl(&mut wanted, facts),
        _ => None,
    };
    let obstacles = facts
        .map(|facts| adoption::obstacles(rollout, facts, &wanted))
        .unwrap_or_default();
    let is_taking_over = rollout.site.distribution_id.is_some() && facts.is_none_or(|facts| !facts.is_controlled);
    let is_unread =
        distribution.reread.is_some() && facts.and_then(|facts| facts.reread) != distribution.reread.as_deref();
    if !rollout.may_write || !obstacles.is_empty() || (is_taking_over && !is_complete) || is_unread {
        let management = control::stand_by(rollout, &wanted, obstacles);
        if facts.is_some() || rollout.site.distribution_id.is_some() {
            send(
                rollout,
                distribution,
                management,
                facts.is_some_and(|facts| facts.accepted.is_some()),
            );
        }
        return Outcome::default();
    }
    let is_protected = !awaits_web_acl(rollout, &wanted);
    let gates = &Gates {
        certificate: gates.certificate && is_protected,
        ..gates
    };
    let (staged, names_may_leave) = stage(rollout, wanted, gates);
    let may_send = facts.is_some() || may_create(rollout, gates, is_complete);
    let (Some(mut config), true) = (staged.into_sendable(), may_send) else {
        rollout.wait(Awaited::Consequence, "what the distribution needs before it is created");
        if facts.is_some() {
            send(rollout, distribution, rollout.site.management, false);
        }
        return Outcome::default();
    };
    if let Some(facts) = facts {
        let passwords = if gates.content {
            passwords::attached(rollout, &config)
        } else {
            Vec::new()
        };
        let foreign = rollout.provider.hold_foreign(&mut config, facts);
        rollout.plan.held = [amendments::hold(rollout, &mut config, facts), foreign].concat();
        passwords::report_held(rollout, &passwords, &config);
        rollout.plan.held.extend(facts.troubles.iter().cloned());
    }
    let Verdict {
        is_edit,
        is_amended,
        offer,
    } = amendments::judge(rollout, &config, is_complete);
    let is_newly_amended = facts
        .and_then(|facts| facts.offer.as_ref())
        .is_some_and(|old| old.result != offer.result);
    let expected = rollout.current().filter(|_| is_amended).unwrap_or(&config);
    let is_deployed = report(rollout, expected, is_edit || is_newly_amended);
    distribution = Distribution {
        is_edit,
        is_amended,
        is_newly_amended,
        offer: Some(offer),
        ..distribution
    };
    distribution = Distribution {
        config: Some(config),
        replaced_web_acl,
        is_final: is_complete,
        reread: None,
        ..distribution
    };
    send(rollout, distribution, rollout.site.management, is_deployed);
    Outcome {
        is_deployed,
        names_may_leave,
    }
}

/// CloudFront reads a VPC origin's owner back only if it is another account.
fn leave_out_own_account(wanted: &mut Config<Ref>, distribution_arn: &str) {
    for origin in &mut wanted.origins {
        if let OriginKind::Vpc { owner, .. } = &mut origin.kind
            && distribution_arn.split(':').nth(4) == Some(owner)
        {
            owner.clear();
        }
    }
}

/// A distribution that is made again has lost the web ACL that something else had attached, while its
/// visitors are still there. Records are written only for deployed names, so they show that case.
fn awaits_web_acl(rollout: &mut Rollout, wanted: &Config<Ref>) -> bool {
    let is_awaited = rollout.site.keeps_web_acl
        && wanted.web_acl_id.is_empty()
        && rollout.current().is_none_or(|current| current.aliases.is_empty())
        && old_records::resolving_names(rollout).any(|name| wanted.aliases.contains(name));
    if is_awaited {
        let what = "a web ACL to be attached to the new distribution, before it gets its names; or state webACLID";
        rollout.wait(Awaited::User, what);
    }
    is_awaited
}

fn may_create(rollout: &Rollout, gates: &Gates, is_complete: bool) -> bool {
    // CloudFront refuses an origin whose bucket does not exist yet.
    let would_fail_for_good = !gates.buckets && rollout.provider.capabilities().refusal_is_final;
    // Without Update there is no second chance, so it is made complete or not at all.
    !would_fail_for_good && (is_complete || rollout.site.management.update)
}

fn unchanged(rollout: &Rollout) -> Distribution {
    let facts = rollout.distribution();
    Distribution {
        config: None,
        is_edit: false,
        is_amended: false,
        is_newly_amended: false,
        offer: None,
        caller_reference: facts
            .and_then(|facts| facts.caller_reference)
            .unwrap_or(&rollout.owner.seed)
            .to_owned(),
        adopted: rollout.site.distribution_id.clone(),
        replaced_web_acl: facts.and_then(|facts| facts.replaced_web_acl).map(str::to_owned),
        is_final: false,
        follows_web_acl: rollout.site.keeps_web_acl,
        reread: None,
        leaving_records: Vec::new(),
    }
}

fn send(rollout: &mut Rollout, distribution: Distribution, management: Management, ready: bool) {
    let resource = Some(Resource::Distribution(distribution.into()));
    rollout.plan.steps.push(Step {
        key: DISTRIBUTION.to_owned(),
        resource,
        management,
        orphan: false,
        ready,
    });
}

/// Replaces the parts of `config` that have to wait with what stands now.
fn stage(rollout: &Rollout, mut config: Config<Ref>, gates: &Gates) -> (Config<Ref>, bool) {
    let current = rollout.current();
    // The first names bring the first visitors, so they wait until there is something to serve.
    let is_public = current.is_some_and(|current| !current.aliases.is_empty());
    let names_may_leave = gates.certificate && (is_public || (gates.content && gates.buckets));
    let has_old_records = old_records::resolving_names(rollout).any(|name| !config.aliases.contains(name));
    if !names_may_leave || has_old_records {
        config.aliases = current.map(|current| current.aliases.clone()).unwrap_or_default();
        let floor = config.certificate.take().map(|wanted| wanted.minimum_protocol_version);
        config.certificate = current.and_then(|current| current.to_refs().certificate);
        if let (Some(certificate), Some(floor)) = (&mut config.certificate, floor) {
            certificate.minimum_protocol_version = floor;
        }
    }
    let is_still_addressed = !config.enabled && old_records::resolving_names(rollout).next().is_some();
    if is_still_addressed {
        config.enabled = current.is_some_and(|current| current.enabled);
    }
    // What stands now has a later step's amendments in it, which must not become ours.
    if let Some(current) = current
        && !gates.content
        && !amendments::was_offered(rollout, &config)
    {
        keep_content(&mut config, current);
    }
    (config, names_may_leave)
}

fn keep_content(config: &mut Config<Ref>, current: &Config) {
    if config.web_acl_id.is_a_missing_guard() || config.behaviors().any(lacks_its_guard) {
        config.enabled &= current.enabled;
    }
    config.take_content(&current.to_refs());
    // A web ACL or a restriction is not lifted yet: the behaviors that wait may have the guard that replaces it.
    if config.web_acl_id.known().is_none_or(str::is_empty) {
        config.web_acl_id = Ref::Given(current.web_acl_id.clone());
    }
    config.geo_restriction = config
        .geo_restriction
        .take()
        .or_else(|| current.geo_restriction.clone());
    // Nor is viewer mTLS, and neither it nor the HTTP version may come to conflict with those behaviors.
    let conflicts = |behavior: &Behavior| behavior.grpc || (behavior.allows_http() && config.viewer_mtls.is_some());
    if current.viewer_mtls.is_some() || current.behaviors().any(conflicts) {
        config.take_mtls(current);
    }
}

fn lacks_its_guard(behavior: &Behavior<Ref>) -> bool {
    behavior
        .function_associations
        .values()
        .any(|function| matches!(function, Ref::Own { guards: true, .. }))
}

/// Follows the live web ACL, and returns the one that it replaced.
///
/// A provider undoes an outside change before we see it, and then shows the old ACL again.
/// Following that as well would swap the two for ever.
fn keep_web_acl(wanted: &mut Config<Ref>, facts: &DistributionFacts) -> Option<String> {
    let current = facts.current().map_or("", |current| &current.web_acl_id);
    let accepted = facts.accepted.as_ref().map_or("", |accepted| &accepted.web_acl_id);
    let is_new = !accepted.is_empty() && accepted != current && Some(accepted) != facts.replaced_web_acl;
    wanted.web_acl_id = Ref::Given(if is_new { accepted } else { current }.into());
    (if is_new { Some(current) } else { facts.replaced_web_acl })
        .filter(|acl| !acl.is_empty())
        .map(str::to_owned)
}

/// Notes what the distribution waits for, and returns whether `config` has reached the edge.
fn report(rollout: &mut Rollout, config: &Config, is_edit: bool) -> bool {
    let facts = rollout.distribution();
    if facts.is_some_and(|facts| facts.health.is_terminating) {
        rollout.wait_for_deletion(DISTRIBUTION);
    }
    let progress = &mut rollout.plan.progress;
    let Some(facts) = facts else {
        progress.wait(Awaited::Distribution, "the distribution to be created");
        return false;
    };
    let is_deployed = facts.is_controlled && facts.deployed().is_some() && facts.sent.is_some() && !is_edit;
    if let Some(failure) = &facts.health.failure {
        progress.fail(format!("{DISTRIBUTION}: {failure}"));
    } else if !is_deployed {
        progress.wait(
            Awaited::Distribution,
            format!("the distribution to be {}", next_state(facts, config)),
        );
    } else if !config.enabled {
        progress.note(Phase::Disabled, "the distribution is disabled".to_owned());
    }
    is_deployed
}

fn next_state(facts: &DistributionFacts, config: &Config) -> String {
    let behind = facts
        .accepted
        .iter()
        .flat_map(|accepted| accepted.edge_changes_to(config));
    let behind: Vec<_> = behind.map(|change| change.label.to_string()).collect();
    if facts.id.is_none() {
        "created".to_owned()
    } else if behind.is_empty() {
        "deployed".to_owned()
    } else {
        format!("updated: {}", behind.join(", "))
    }
}
