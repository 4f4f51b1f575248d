//! Buckets and their grants.
//!
//! A grant covers the wanted, the sent and the live configuration at once, so that a reader is
//! added before it is used and removed after.

use super::Rollout;
use crate::api::status::BucketStatus;
use crate::cloudfront::names::{bucket_host, parse_bucket_host};
use crate::cloudfront::{Config, Origin};
use crate::document::{Diagnostics, quoted};
use crate::plan::{Facts, Grant, PENDING, Resource};
use crate::site::Bucket;

pub struct Readiness {
    /// Every created bucket is ready.
    pub exist: bool,
    /// The wanted origins can be sent without a bucket refusing them or listing its content.
    pub can_serve: bool,
}

pub fn attach(rollout: &mut Rollout, wanted: &mut Config, found: &mut Diagnostics) -> Readiness {
    let named: Vec<_> = rollout.site.buckets.iter().map(|bucket| (bucket, identify(rollout, bucket))).collect();
    for (bucket, (_, name)) in named.iter().filter(|(bucket, _)| bucket.name.is_none()) {
        if let Some(origin) = wanted.origins.iter_mut().find(|origin| origin.id == bucket.origin_id) {
            origin.domain_name = bucket_host(name, &bucket.region);
        }
    }
    let mut readiness = Readiness { exist: true, can_serve: true };
    for (bucket, (key, name)) in &named {
        let is_ours = named.iter().any(|(other, (_, other_name))| other.create && other_name == name);
        report(rollout, wanted, bucket, name, is_ours);
        if !bucket.create {
            continue;
        }
        let policy = match rollout.observed.facts(key) {
            Some(Facts::Bucket { region, .. }) if *region != bucket.region => {
                let fault = format!("the bucket is in {}, and buckets cannot move", quoted(region));
                found.error(
                    format!("{}.region", bucket.path),
                    fault,
                    "put it back; to move, give a new name with create: true and copy the files",
                );
                None
            }
            Some(Facts::Bucket { policy, .. }) => policy.as_deref(),
            _ => None,
        };
        let exists = rollout.observed.is_ready(key);
        let needed = grant(rollout, name, [&*wanted]);
        let is_granted = needed.as_ref().zip(policy).is_some_and(|(needed, policy)| needed.is_given_by(policy));
        let is_served_so_already =
            needed.is_some() && rollout.current().is_some_and(|current| grant(rollout, name, [current]) == needed);
        readiness.exist &= exists;
        readiness.can_serve &= is_served_so_already || (exists && (is_granted || rollout.distribution().is_none()));

        let standing = rollout.distribution().into_iter().flat_map(|facts| [&facts.spec, &facts.live]).flatten();
        let mut grant = grant(rollout, name, standing.chain([&*wanted]));
        if rollout.distribution().is_none_or(|facts| facts.deployed().is_none()) {
            // The edge may still run an older configuration, so a grant that suffices stays as it is,
            // and no other gains listing.
            grant = grant.filter(|grant| policy.is_none_or(|policy| !grant.is_given_by(policy)));
            let may_list = policy.is_some_and(|policy| policy.contains(Grant::LIST_ACTION));
            grant.iter_mut().for_each(|grant| grant.lists &= may_list);
        }
        let resource = Resource::Bucket {
            name: name.clone(),
            region: bucket.region.clone(),
            grant,
            tags: rollout.site.tags.clone(),
        };
        let awaited = if exists { (!is_granted).then_some("granted to the distribution") } else { Some("created") };
        rollout.compose(key, resource, bucket.orphan, awaited);
    }
    readiness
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
                "" if origin.access_control_id.is_empty() => {}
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
