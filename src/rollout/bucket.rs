//! Buckets and their grants.
//!
//! A grant covers the wanted, the sent and the live configuration at once, so that a reader is
//! added before it is used and removed after. Listing goes before `/` can reach the bucket's root,
//! and comes only once the edge is known not to reach it.

use super::Rollout;
use crate::api::status::BucketStatus;
use crate::cloudfront::names::{bucket_host, parse_bucket_host};
use crate::cloudfront::{Config, Origin};
use crate::document::{Code, Diagnostics, quoted};
use crate::plan::{Facts, Grant, Health, PENDING, Resource};
use crate::site::Bucket;

pub struct Readiness {
    /// Every created bucket is ready.
    pub exist: bool,
    /// The wanted origins can be sent without a bucket refusing them or listing its content.
    pub can_serve: bool,
    /// A grant that suits the wanted origins is in force on every created bucket.
    pub are_readable: bool,
}

pub fn attach(rollout: &mut Rollout, wanted: &mut Config, found: &mut Diagnostics) -> Readiness {
    let named: Vec<_> = rollout.site.buckets.iter().map(|bucket| (bucket, identify(rollout, bucket))).collect();
    for (bucket, (_, name)) in named.iter().filter(|(bucket, _)| bucket.name.is_none()) {
        if let Some(origin) = wanted.origins.iter_mut().find(|origin| origin.id == bucket.origin_id) {
            origin.domain_name = bucket_host(name, &bucket.region);
        }
    }
    let mut readiness = Readiness { exist: true, can_serve: true, are_readable: true };
    for (bucket, (key, name)) in &named {
        let is_ours = named.iter().any(|(other, (_, other_name))| other.create && other_name == name);
        report(rollout, wanted, bucket, name, is_ours);
        if bucket.create {
            refuse_a_move(rollout, bucket, key, found);
            compose(rollout, wanted, bucket, (key, name), &mut readiness);
        }
    }
    readiness
}

fn refuse_a_move(rollout: &Rollout, bucket: &Bucket, key: &str, found: &mut Diagnostics) {
    if let Some(Facts::Bucket { region, .. }) = rollout.observed.facts(key)
        && *region != bucket.region
    {
        found.error(
            Code::CannotMove,
            bucket.path.join("region"),
            format!("the bucket is in {}, and buckets cannot move", quoted(region)),
            "put it back; to move, give a new name with create: true and copy the files",
        );
    }
}

fn compose(rollout: &mut Rollout, wanted: &Config, bucket: &Bucket, (key, name): (&str, &str), all: &mut Readiness) {
    let sent = match rollout.observed.facts(key) {
        Some(Facts::Bucket { grant, .. }) => grant.as_ref(),
        _ => None,
    };
    let in_force = if rollout.observed.has(key, Health::is_deployed) { sent } else { None };
    let exists = rollout.observed.has(key, |health| health.exists);
    let needed = grant(rollout, name, [wanted]);
    let is_readable = needed.as_ref().zip(in_force).is_some_and(|(needed, in_force)| in_force.suits(needed));
    let is_served_so_already =
        needed.is_some() && rollout.current().is_some_and(|current| grant(rollout, name, [current]) == needed);
    // A grant names the distribution, so a new one cannot wait for it.
    let is_first_version = exists && rollout.distribution().is_none();
    all.exist &= exists;
    all.can_serve &= is_readable || is_served_so_already || is_first_version;
    all.are_readable &= is_readable;

    let next = next_grant(rollout, name, wanted, sent);
    let awaited = if !exists {
        Some("created")
    } else if !is_readable || (next.is_some() && next.as_ref() != in_force) {
        Some("granted to the distribution")
    } else {
        None
    };
    let (name, region, tags) = (name.to_owned(), bucket.region.clone(), rollout.site.tags.clone());
    rollout.compose(key, Resource::Bucket { name, region, grant: next, tags }, bucket.orphan, awaited);
}

/// The grant to send now, or `None` while an id for it is not known.
fn next_grant(rollout: &Rollout, bucket: &str, wanted: &Config, sent: Option<&Grant>) -> Option<Grant> {
    let standing = rollout.distribution().into_iter().flat_map(|facts| [&facts.sent, &facts.accepted]).flatten();
    let for_all = grant(rollout, bucket, standing.chain([wanted]))?;
    if rollout.distribution().is_some_and(|facts| facts.deployed().is_some()) {
        return Some(for_all);
    }
    // The edge may still run a configuration that we no longer see, so no reader goes and no listing comes.
    Some(for_all.joined_with(sent.unwrap_or(&Grant::default())))
}

/// The key and the name. A bucket keeps its key when the site starts to state its generated name.
fn identify(rollout: &Rollout, bucket: &Bucket) -> (String, String) {
    if let Some(name) = &bucket.name {
        let mut observed = rollout.observed.companions.iter();
        let same =
            observed.find(|(_, companion)| matches!(companion.facts, Facts::Bucket { name: seen, .. } if seen == name));
        return (same.map_or_else(|| format!("named-bucket-{name}"), |(key, _)| (*key).to_owned()), name.clone());
    }
    let key = format!("bucket-{}", bucket.origin_id);
    let name = match rollout.observed.facts(&key) {
        Some(Facts::Bucket { name, .. }) if !name.is_empty() => (*name).to_owned(),
        _ => rollout.owner.generate_name(&key),
    };
    (key, name)
}

pub fn reads(origin: &Origin, bucket: &str) -> bool {
    parse_bucket_host(&origin.domain_name).is_some_and(|(name, _)| name == bucket)
}

/// What `configs` need of the bucket together, or `None` while an id for it is not known.
fn grant<'a>(rollout: &Rollout, bucket: &str, configs: impl IntoIterator<Item = &'a Config>) -> Option<Grant> {
    let mut grant =
        Grant { lists: rollout.distribution().is_none_or(|facts| !facts.has_reached_root), ..Grant::default() };
    for config in configs {
        for origin in config.origins.iter().filter(|origin| reads(origin, bucket)) {
            match origin.identity() {
                PENDING => return None,
                "" if origin.access_control_id.is_empty() || rollout.provider.needs_identity => {}
                "" => grant.distribution = Some(rollout.distribution()?.arn?.to_owned()),
                identity => _ = grant.identities.insert(identity.to_owned()),
            }
        }
        grant.lists &= !config.buckets_at_root().any(|origin| reads(origin, bucket));
    }
    Some(grant).filter(|grant| !grant.is_empty())
}

fn report(rollout: &mut Rollout, wanted: &Config, bucket: &Bucket, name: &str, is_ours: bool) {
    if bucket.create
        && !rollout.writes
        && !rollout
            .observed
            .companions
            .values()
            .any(|seen| matches!(seen.facts, Facts::Bucket { name: kept, .. } if kept == name))
    {
        return;
    }
    let ids = wanted
        .origin(&bucket.origin_id)
        .into_iter()
        .flat_map(|origin| [origin.access_control_id.as_str(), origin.identity()]);
    let access_id = ids.into_iter().find(|id| !id.is_empty() && *id != PENDING).map(str::to_owned);
    let statements = if is_ours { None } else { grant(rollout, name, [wanted]).map(|grant| grant.statements(name)) };
    let policy_statement =
        statements.map(|statements| statements.iter().map(ToString::to_string).collect::<Vec<_>>().join(","));
    rollout.plan.status.buckets.push(BucketStatus {
        origin_id: bucket.origin_id.clone(),
        name: name.to_owned(),
        access_id,
        policy_statement,
    });
}
