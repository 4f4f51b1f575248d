//! Which configuration the Distribution gets now.
//!
//! Two parts of an edit can wait, each as a whole: the content (origins and behaviors) and the names
//! (aliases and certificate). Everything else goes through at once, but for the removal of a protection.

use super::{Gates, Phase, Rollout, adoption, dns};
use crate::cloudfront::{Config, OriginKind};
use crate::plan::{DISTRIBUTION, Distribution, DistributionFacts, PENDING, Policies, Resource, Step};

#[derive(Default)]
pub struct Outcome {
    /// The configuration that is sent, if it is also live.
    pub deployed: Option<Config>,
    /// Nothing but their records holds back the names that the site dropped.
    pub names_may_leave: bool,
}

pub fn decide(rollout: &mut Rollout, mut wanted: Config, gates: &Gates) -> Outcome {
    let facts = rollout.distribution();
    let replaced_web_acl =
        facts.filter(|_| rollout.site.keeps_web_acl).and_then(|facts| keep_web_acl(&mut wanted, facts));
    let obstacles = facts.map(|facts| adoption::obstacles(rollout, facts, &wanted)).unwrap_or_default();
    let is_complete = gates.content && gates.buckets && gates.certificate;
    let is_taking_over = rollout.site.distribution_id.is_some() && facts.is_none_or(|facts| !facts.is_controlled);
    if !rollout.writes || !obstacles.is_empty() || (is_taking_over && !is_complete) {
        observe(rollout, &wanted, obstacles);
        return Outcome::default();
    }
    // Without Update there is no second chance, so it is made complete or not at all.
    if facts.is_none() && !(gates.creation && (is_complete || rollout.site.policies.update)) {
        rollout.plan.progress.wait("what the distribution needs before it is created");
        return Outcome::default();
    }

    let (mut config, names_may_leave) = stage(rollout, wanted, gates);
    if let Some(facts) = facts {
        rollout.plan.held = (rollout.provider.hold)(&mut config, facts);
    }
    let is_deployed = report(rollout, &config);
    let deployed = is_deployed.then(|| config.clone());
    send(rollout, Some(config), replaced_web_acl, rollout.site.policies, is_deployed);
    Outcome { deployed, names_may_leave }
}

fn send(
    rollout: &mut Rollout,
    config: Option<Config>,
    replaced_web_acl: Option<String>,
    policies: Policies,
    ready: bool,
) {
    let caller_reference =
        rollout.distribution().and_then(|facts| facts.caller_reference).unwrap_or(&rollout.owner.seed).to_owned();
    let reaches_root =
        !rollout.provider.shows_live_config && config.iter().any(|config| config.buckets_at_root().next().is_some());
    let has_reached_root = reaches_root || rollout.distribution().is_some_and(|facts| facts.has_reached_root);
    let distribution = Distribution {
        has_reached_root,
        config,
        caller_reference,
        adopted: rollout.site.distribution_id.clone(),
        replaced_web_acl,
    };
    let resource = Some(Resource::Distribution(distribution.into()));
    rollout.plan.steps.push(Step { key: DISTRIBUTION.to_owned(), resource, policies, orphan: false, ready });
}

/// Replaces the parts of `config` that have to wait with what stands now.
fn stage(rollout: &mut Rollout, mut config: Config, gates: &Gates) -> (Config, bool) {
    let current = rollout.current();
    match current {
        _ if gates.content => {}
        Some(current) => {
            config.take_content(current);
            // The part that waits may be what replaces these.
            if config.web_acl_id.is_empty() {
                config.web_acl_id.clone_from(&current.web_acl_id);
            }
            config.geo_restriction = config.geo_restriction.take().or_else(|| current.geo_restriction.clone());
        }
        None => strip_pending(&mut config),
    }
    // The first names bring the first visitors, so they wait until there is something to serve.
    let is_public = current.is_some_and(|current| !current.aliases.is_empty());
    let names_may_leave = gates.certificate && (is_public || (gates.content && gates.buckets));
    let has_old_records = dns::addresses(rollout).any(|(_, name, _)| !config.aliases.contains(name));
    if !names_may_leave || has_old_records {
        config.aliases = current.map(|current| current.aliases.clone()).unwrap_or_default();
        let floor = config.certificate.take().map(|wanted| wanted.minimum_protocol_version);
        config.certificate = current.and_then(|current| current.certificate.clone());
        if let (Some(certificate), Some(floor)) = (&mut config.certificate, floor) {
            certificate.minimum_protocol_version = floor;
        }
    }
    let is_still_addressed = !config.enabled && dns::addresses(rollout).next().is_some();
    if is_still_addressed {
        config.enabled = current.is_some_and(|current| current.enabled);
    }
    if is_still_addressed || (names_may_leave && has_old_records) {
        rollout.plan.progress.wait("old A and AAAA records to be removed");
    }
    (config, names_may_leave)
}

/// A new distribution starts without the access and the routing that do not exist yet.
fn strip_pending(config: &mut Config) {
    for origin in &mut config.origins {
        if origin.access_control_id == PENDING {
            origin.access_control_id.clear();
        }
        if origin.identity() == PENDING {
            origin.kind = OriginKind::S3 { identity: String::new() };
        }
    }
    config.behaviors_mut().for_each(|behavior| behavior.function_associations.retain(|_, arn| arn != PENDING));
}

/// Follows the live web ACL, and returns the one that it replaced.
///
/// A provider undoes an outside change before we see it, and then shows the old ACL again.
/// Following that as well would swap the two for ever.
fn keep_web_acl(wanted: &mut Config, facts: &DistributionFacts) -> Option<String> {
    let standing = facts.current().map_or("", |current| &current.web_acl_id);
    let live = facts.live.as_ref().map_or("", |live| &live.web_acl_id);
    let is_new = !live.is_empty() && live != standing && Some(live) != facts.replaced_web_acl;
    (if is_new { live } else { standing }).clone_into(&mut wanted.web_acl_id);
    (if is_new { Some(standing) } else { facts.replaced_web_acl }).filter(|acl| !acl.is_empty()).map(str::to_owned)
}

/// Notes what the distribution waits for, and returns whether `sent` has reached the edge.
fn report(rollout: &mut Rollout, sent: &Config) -> bool {
    let facts = rollout.distribution();
    let progress = &mut rollout.plan.progress;
    let Some(facts) = facts else {
        progress.wait("the distribution to be created");
        return false;
    };
    // Tags reach no edge, and a later step may add its own.
    let differences = |config: &Config| {
        let changes = config.changes_to(sent).into_iter().filter(|change| change.fields().next() != Some("tags"));
        changes.map(|change| change.label()).collect::<Vec<_>>()
    };
    let behind = facts.live.as_ref().map(differences).unwrap_or_default();
    let is_deployed = facts.deployed().is_some()
        && behind.is_empty()
        && facts.spec.as_ref().is_some_and(|spec| differences(spec).is_empty());
    match &facts.health.failure {
        Some(failure) => progress.fail(format!("{DISTRIBUTION}: {failure}")),
        None if facts.id.is_none() => progress.wait("the distribution to be created"),
        None if !behind.is_empty() => progress.wait(format!("the distribution to be updated: {}", behind.join(", "))),
        None if !is_deployed => progress.wait("the distribution to be deployed"),
        None if !sent.enabled => progress.note(Phase::Disabled, "the distribution is disabled".to_owned()),
        None => {}
    }
    is_deployed
}

/// Leaves the distribution as it is, and says why.
fn observe(rollout: &mut Rollout, wanted: &Config, obstacles: Vec<String>) {
    let (site, facts) = (rollout.site, rollout.distribution());
    let live = facts.and_then(|facts| facts.live.as_ref());
    match (live, facts.and_then(|facts| facts.health.failure.as_ref())) {
        _ if !site.policies.observe => {
            rollout.plan.progress.note(Phase::Paused, "paused by empty managementPolicies".to_owned())
        }
        (None, Some(failure)) => rollout.plan.progress.fail(format!("{DISTRIBUTION}: {failure}")),
        (None, None) => rollout.plan.progress.wait("the distribution to be observed"),
        (Some(live), _) if !site.policies.writes() => adoption::preview(rollout, live, wanted, obstacles),
        (Some(_), _) if obstacles.is_empty() => {
            rollout.plan.progress.wait("everything to be ready, before taking control")
        }
        (Some(_), _) => {
            obstacles.into_iter().for_each(|obstacle| rollout.plan.progress.note(Phase::AdoptionBlocked, obstacle))
        }
    }
    let is_unseen = site.policies.observe && !adoption::has_been_seen(site, rollout.observed);
    let policies = if site.policies.writes() || is_unseen { Policies::OBSERVE } else { site.policies };
    if facts.is_some() || site.distribution_id.is_some() {
        send(
            rollout,
            None,
            facts.and_then(|facts| facts.replaced_web_acl).map(str::to_owned),
            policies,
            live.is_some(),
        );
    }
}
