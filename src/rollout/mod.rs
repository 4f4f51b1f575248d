//! Decides what should exist now, for every provider alike.
//!
//! No state is kept between calls: how far a site has come follows from what is observed. Crossplane deletes whatever
//! is missing from the plan. So a fact that is not known always means "keep", and waiting means sending the current
//! state again.

mod buckets;
mod distribution;
mod graph;
mod leaving;
mod moves;
mod names;
mod outputs;
mod passwords;
mod permissions;
mod progress;
mod releases;
mod served_release;
mod signing_keys;
mod state;
mod status;

pub use moves::SAFE_MOVE;
pub use names::written_name;
pub use progress::{Awaited, Obstacle, Phase, Progress};
pub use state::Plan;

use self::distribution::Gates;
use self::graph::{GraphNode, LinkedConfig, Links};
use self::names::addresses::{self, Serving};
use self::names::{certificate, old_records, staying};
use self::served_release::ServedRelease;
use self::state::Rollout;
use crate::document::Diagnostics;
use crate::plan::kinds::access;
use crate::plan::{Limits, Observed};
use crate::site::{Owner, Site};

/// The Plan is only fit for use if `diagnostics` has no errors.
pub fn plan(
    site: &Site,
    owner: &Owner,
    provider: &dyn Limits,
    observed: &Observed,
    diagnostics: &mut Diagnostics,
) -> Plan {
    moves::check(site, observed, diagnostics);
    let may_write = site.management.writes() && distribution::has_been_observed(site, observed);
    let mut rollout = Rollout {
        site,
        owner,
        provider,
        observed,
        may_write,
        plan: Plan::default(),
    };

    // Which ids are known?
    let mut links = Links::new(rollout.distribution());
    let named_buckets = buckets::link(&rollout, &mut links);
    let staying_names = staying::names(&rollout);
    let certificates = certificate::link(&rollout, &staying_names, &mut links);
    let served_release = releases::decide(&mut rollout, &named_buckets);
    let nodes = graph::link(&rollout, served_release, &mut links);
    let LinkedConfig {
        mut wanted,
        has_certificate,
        has_content,
    } = links.apply(site.config.clone());
    for name in &staying_names {
        wanted.aliases.insert(name.clone());
    }

    // What the distribution needs. Failures are reported in this order, and a bucket's policy depends on the access
    // control or identity.
    let (last_nodes, nodes): (Vec<_>, Vec<_>) = nodes.into_iter().partition(GraphNode::comes_last);
    let (access_nodes, other_nodes): (Vec<_>, Vec<_>) = nodes.into_iter().partition(is_access);
    for node in access_nodes {
        graph::compose(&mut rollout, node);
    }
    let buckets = buckets::compose(&mut rollout, &named_buckets, &wanted, diagnostics);
    for mut node in other_nodes {
        if !buckets.list_only_if_safe {
            node.keep_root_check(&rollout);
        }
        graph::compose(&mut rollout, node);
    }
    permissions::list_manual_permissions(&mut rollout);
    let permissions = permissions::readiness(&rollout);
    for request in certificates {
        certificate::compose(&mut rollout, request);
    }
    if site.management.observe {
        for what in &site.awaited {
            rollout.wait(Awaited::User, what);
        }
    }

    // The distribution.
    let origins_can_serve = has_content && buckets.can_serve && permissions.can_serve;
    let gates = Gates {
        content: origins_can_serve && addresses::redirects_have_a_target(&mut rollout),
        buckets: buckets.exist,
        names: has_certificate,
    };
    if !site.management.update {
        rollout.plan.unapplied = Some(wanted.clone());
    }
    let deployment = distribution::compose(&mut rollout, wanted, gates);

    // What follows the distribution.
    let serving = Serving {
        origins_admit_distribution: buckets.are_readable
            && buckets.can_report_missing_files
            && permissions.are_granted
            && served_release == ServedRelease::AsWanted
            && !releases::first_is_on_its_way(&rollout),
        is_plan_deployed: deployment.is_deployed,
    };
    addresses::compose(&mut rollout, &serving);
    staying::report(&mut rollout, &staying_names);
    old_records::retire(&mut rollout, &|name| {
        deployment.names_may_leave && !staying_names.contains(name)
    });
    status::fill(&mut rollout, &staying_names);
    rollout.plan.status.release = releases::live_name(&rollout);
    rollout.plan.status.signing_keys = signing_keys::in_force(&rollout);
    outputs::compose(&mut rollout, &links, buckets.exist);
    graph::compose_last(&mut rollout, last_nodes);
    graph::keep_used_resources(&mut rollout, deployment.is_deployed);
    leaving::watch_dropped(&mut rollout);
    rollout.plan
}

fn is_access(node: &GraphNode) -> bool {
    node.kind() == &access::CONTROL || node.kind() == &access::IDENTITY
}
