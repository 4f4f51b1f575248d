//! The site's buckets: which key and name each has, and what status says of it. `granting` decides who reads it.

use super::Rollout;
use super::granting::{Reader, Situation};
use super::links::Links;
use crate::api::status::BucketStatus;
use crate::cloudfront::{Config, Ref, Reference, S3Bucket};
use crate::document::{Code, Diagnostics, quoted};
use crate::plan::{Bucket, Companion, DistributionFacts, Facts, Grant, Health};
use crate::site::BucketOrigin;

pub struct Identified<'a> {
    origin: &'a BucketOrigin,
    key: String,
    name: String,
}

/// Each holds for every created bucket. `Situation` says what it means.
pub struct Readiness {
    pub exist: bool,
    pub can_serve: bool,
    pub are_readable: bool,
}

/// A bucket's host follows from its name, so it is known before the bucket exists.
pub fn link<'a>(rollout: &Rollout<'a>, links: &mut Links) -> Vec<Identified<'a>> {
    let buckets: Vec<_> = rollout.site.buckets.iter().map(|origin| identify(rollout, origin)).collect();
    for Identified { origin, name, .. } in buckets.iter().filter(|bucket| bucket.origin.name.is_none()) {
        links.usable.insert(origin.generated_key().into(), S3Bucket { name, region: Some(&origin.region) }.host());
    }
    buckets
}

fn identify<'a>(rollout: &Rollout, origin: &'a BucketOrigin) -> Identified<'a> {
    // A bucket keeps its key when the site starts to state its generated name.
    if let Some(name) = &origin.name {
        let key = observed_key(rollout, name).map_or_else(|| format!("named-bucket-{name}"), str::to_owned);
        return Identified { origin, key, name: name.to_string() };
    }
    let key = origin.generated_key();
    let name = match rollout.observed.facts(&key) {
        Some(Facts::Bucket { name, .. }) if !name.is_empty() => (*name).to_owned(),
        _ => rollout.owner.generate_name(&key),
    };
    Identified { origin, key, name }
}

fn observed_key<'a>(rollout: &Rollout<'a>, bucket: &str) -> Option<&'a str> {
    let mut companions = rollout.observed.companions.iter();
    let (key, _) = companions.find(|(_, seen)| matches!(seen.facts, Facts::Bucket { name, .. } if name == bucket))?;
    Some(key)
}

pub fn compose(
    rollout: &mut Rollout,
    buckets: &[Identified],
    wanted: &Config<Ref>,
    found: &mut Diagnostics,
) -> Readiness {
    let mut all = Readiness { exist: true, can_serve: true, are_readable: true };
    for bucket @ Identified { origin, key, name } in buckets {
        let is_ours = buckets.iter().any(|other| other.origin.create && other.name == *name);
        report(rollout, bucket, wanted, is_ours);
        if !origin.create {
            continue;
        }
        refuse_a_move(rollout, bucket, found);
        let situation = situation(rollout, bucket, wanted);
        all.exist &= situation.exists;
        all.can_serve &= situation.can_serve();
        all.are_readable &= situation.is_readable();
        let (name, region, tags) = (name.clone(), origin.region.clone(), rollout.site.tags.clone());
        let bucket = Bucket { name, region: region.into(), grant: situation.next(), tags };
        rollout.compose(key, Companion::Bucket(bucket), origin.orphan, situation.awaited());
    }
    all
}

fn refuse_a_move(rollout: &Rollout, Identified { origin, key, .. }: &Identified, found: &mut Diagnostics) {
    if let Some(Facts::Bucket { region, .. }) = rollout.observed.facts(key)
        && *region != origin.region
    {
        let fault = format!("the bucket is in {}, and buckets cannot move", quoted(region));
        let fix = "put it back; to move, give a new name with create: true and copy the files";
        found.error(Code::CannotMove, origin.path.join("region"), fault, fix);
    }
}

fn reader<'a>(rollout: &Rollout<'a>) -> Reader<'a> {
    let facts = rollout.distribution();
    Reader {
        arn: facts.and_then(|facts| facts.arn),
        can_sign: !rollout.provider.capabilities().needs_identity,
        may_list: !facts.is_some_and(|facts| facts.has_reached_root),
    }
}

fn situation(rollout: &Rollout, Identified { key, name, .. }: &Identified, wanted: &Config<Ref>) -> Situation {
    let (facts, reader) = (rollout.distribution(), reader(rollout));
    let for_wanted = reader.needs(name, wanted);
    let mut others = facts.into_iter().flat_map(|facts| [&facts.sent, &facts.accepted]).flatten();
    let join = |all: Grant, config| Some(all.joined_with(&reader.needs(name, config)?));
    let for_all = for_wanted.clone().and_then(|for_wanted| others.try_fold(for_wanted, join));
    let for_current = rollout.current().and_then(|current| reader.needs(name, current));
    let [for_wanted, for_current, for_all] =
        [for_wanted, for_current, for_all].map(|grant| grant.filter(|grant| !grant.is_empty()));
    Situation {
        exists: rollout.observed.has(key, |health| health.exists),
        has_distribution: facts.is_some(),
        is_edge_settled: facts.and_then(DistributionFacts::deployed).is_some(),
        sent: match rollout.observed.facts(key) {
            Some(Facts::Bucket { grant, .. }) => grant.clone(),
            _ => None,
        },
        is_sent_in_force: rollout.observed.has(key, Health::is_deployed),
        for_wanted,
        for_current,
        for_all,
    }
}

/// The owner of a bucket that is not ours is told which statement to add to its policy.
fn report(rollout: &mut Rollout, Identified { origin, name, .. }: &Identified, wanted: &Config<Ref>, is_ours: bool) {
    let will_not_exist = origin.create && !rollout.writes && observed_key(rollout, name).is_none();
    if will_not_exist {
        return;
    }
    let access = wanted.origin(&origin.origin_id).map(|origin| origin.identity().unwrap_or(&origin.access_control_id));
    let access_id = access.and_then(Reference::known).filter(|id| !id.is_empty()).map(str::to_owned);
    let needed = if is_ours { None } else { reader(rollout).needs(name, wanted) };
    let policy_statement = needed.filter(|grant| !grant.is_empty()).map(|grant| grant.statements(name));
    let (origin_id, name) = (origin.origin_id.clone(), name.clone());
    rollout.plan.status.buckets.push(BucketStatus { origin_id: origin_id.into(), name, access_id, policy_statement });
}
