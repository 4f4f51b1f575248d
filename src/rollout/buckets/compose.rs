//! The site's buckets: which key and name each has, and what status says of it. `granting` decides who reads it.

use super::granting::{Needs, Reader, Situation};
use crate::api::status::BucketStatus;
use crate::cloudfront::{Config, Ref, Reference, S3Bucket};
use crate::document::{Code, Diagnostics, quoted};
use crate::plan::kinds::bucket::{self, Bucket};
use crate::plan::kinds::function::{self, Function};
use crate::plan::{Companion, DistributionFacts, Facts, Grant, Health};
use crate::rollout::graph::links::Links;
use crate::rollout::state::Deletion;
use crate::rollout::state::Rollout;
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
    let buckets: Vec<_> = rollout
        .site
        .buckets
        .iter()
        .map(|origin| identify(rollout, origin))
        .collect();
    for Identified { origin, name, .. } in buckets.iter().filter(|bucket| bucket.origin.name.is_none()) {
        let bucket = S3Bucket {
            name,
            region: Some(&origin.region),
        };
        links.add_usable(&origin.generated_key(), &bucket.host());
    }
    buckets
}

fn identify<'a>(rollout: &Rollout, origin: &'a BucketOrigin) -> Identified<'a> {
    // A bucket keeps its key when the site starts to state its generated name.
    if let Some(name) = &origin.name {
        let key = observed_key(rollout, name).map_or_else(|| bucket::key_for_name(name), str::to_owned);
        return Identified {
            origin,
            key,
            name: name.to_string(),
        };
    }
    let key = origin.generated_key();
    let name = match rollout.observed.facts(&key) {
        Some(Facts::Bucket { name, .. }) if !name.is_empty() => (*name).to_owned(),
        _ => rollout.owner.generate_bucket_name(&key),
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
    diagnostics: &mut Diagnostics,
) -> Readiness {
    let mut all = Readiness {
        exist: true,
        can_serve: true,
        are_readable: true,
    };
    let needs = all_needs(rollout, wanted);
    for bucket @ Identified { origin, key, name } in buckets {
        let is_ours = buckets.iter().any(|other| other.origin.create && other.name == *name);
        report(
            rollout,
            bucket,
            wanted,
            if is_ours { None } else { needs.wanted.of(name) },
        );
        if !origin.create {
            continue;
        }
        refuse_a_move(rollout, bucket, diagnostics);
        // Origins that state one name have been compared already, but a generated name was not known then.
        if origin.name.is_some()
            && let Some(generated) = buckets
                .iter()
                .find(|other| other.origin.name.is_none() && other.name == *name)
        {
            origin.check_agreement_with(generated.origin, diagnostics);
        }
        let situation = situation(rollout, bucket, &needs);
        all.exist &= situation.exists;
        all.can_serve &= situation.can_serve();
        all.are_readable &= situation.is_readable();
        let (name, region, tags) = (name.clone(), origin.region.clone(), rollout.site.tags.clone());
        let cors = buckets
            .iter()
            .filter(|other| other.name == name)
            .flat_map(|other| other.origin.cors.clone());
        let (cors, grant, versioning, deletes_files) = (
            cors.collect(),
            situation.next(),
            origin.versioning,
            origin.deletes_files,
        );
        let bucket = Bucket {
            name,
            region: region.into(),
            grant,
            cors,
            versioning,
            deletes_files,
            tags,
        };
        let awaited = situation
            .awaited()
            .or_else(|| awaited_setting(&bucket, rollout.observed.facts(key)?));
        rollout.compose(key, Companion::of(bucket), Deletion::orphan_if(origin.orphan), awaited);
    }
    all
}

fn awaited_setting(wanted: &Bucket, facts: &Facts) -> Option<&'static str> {
    let Facts::Bucket {
        cors,
        is_versioned,
        deletes_files,
        ..
    } = facts
    else {
        return None;
    };
    if *cors != wanted.cors {
        Some("given its CORS rules")
    } else if *is_versioned != Some(wanted.versioning == Some(true)) {
        Some("given its versioning")
    } else if *deletes_files != Some(wanted.deletes_files) {
        Some("given its deletion policy")
    } else {
        None
    }
}

fn refuse_a_move(rollout: &Rollout, Identified { origin, key, .. }: &Identified, diagnostics: &mut Diagnostics) {
    if let Some(Facts::Bucket {
        region, deletes_files, ..
    }) = rollout.observed.facts(key)
        && !region.is_empty()
        && *region != origin.region
    {
        let fault = format!("the bucket is in {}, and buckets cannot move", quoted(region));
        let fix = if origin.deletes_files || *deletes_files == Some(true) {
            "put it back; to move, first set deletionPolicy: Orphan, then give a new name with create: true and copy the files"
        } else {
            "put it back; to move, give a new name with create: true and copy the files"
        };
        diagnostics.error(Code::CannotMove, origin.path.join("region"), fault, fix);
    }
}

/// What each of the distribution's configurations needs of the buckets.
struct AllNeeds<'a> {
    wanted: Needs<'a>,
    current: Option<Needs<'a>>,
    sent_and_accepted: Vec<Needs<'a>>,
}

fn all_needs<'a: 'c, 'c>(rollout: &Rollout<'a>, wanted: &'c Config<Ref>) -> AllNeeds<'c> {
    let facts = rollout.distribution();
    let reader = Reader {
        arn: facts.and_then(|facts| facts.arn),
        can_sign: !rollout.provider.capabilities().needs_identity,
        may_list: !facts.is_some_and(|facts| facts.has_reached_root) && !has_code_that_picks_origins(rollout),
        generated: &generated_functions(rollout),
    };
    let others = facts
        .into_iter()
        .flat_map(|facts| [&facts.sent, &facts.accepted])
        .flatten();
    AllNeeds {
        wanted: reader.needs(wanted),
        current: rollout.current().map(|current| reader.needs(current)),
        sent_and_accepted: others.map(|config| reader.needs(config)).collect(),
    }
}

/// Such code can send a request of any behavior to any bucket.
fn has_code_that_picks_origins(rollout: &Rollout) -> bool {
    let mut functions = rollout
        .site
        .resources
        .iter()
        .filter_map(|own| own.content.downcast::<Function>());
    functions.any(|function| function.code.contains("RequestOrigin"))
}

/// The names of the functions that have only generated code, whether they are wanted or observed.
fn generated_functions(rollout: &Rollout) -> Vec<String> {
    let mut names = Vec::new();
    for own in &rollout.site.resources {
        if function::is_generated_key(&own.key) {
            names.push(rollout.owner.generate_name(&own.key));
        }
    }
    for (key, companion) in &rollout.observed.companions {
        if let Facts::Link(facts) = &companion.facts
            && function::is_generated_key(key)
        {
            names.push(facts.name.to_owned());
        }
    }
    names
}

fn situation(rollout: &Rollout, Identified { key, name, origin }: &Identified, needs: &AllNeeds) -> Situation {
    let (facts, for_wanted) = (rollout.distribution(), needs.wanted.of_own(name, origin));
    let join = |all: Grant, other: &Needs| Some(all.joined_with(&other.of_own(name, origin)?));
    let for_all = for_wanted
        .clone()
        .and_then(|for_wanted| needs.sent_and_accepted.iter().try_fold(for_wanted, join));
    let for_current = needs.current.as_ref().and_then(|current| current.of_own(name, origin));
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
        starts_http: needs.wanted.reads_over_http(name)
            && !needs
                .current
                .as_ref()
                .is_some_and(|current| current.reads_over_http(name)),
        is_sent_in_force: rollout.observed.has(key, Health::is_deployed),
        for_wanted,
        for_current,
        for_all,
    }
}

/// The owner of a bucket that is not ours is told which statement to add to its policy.
fn report(
    rollout: &mut Rollout,
    Identified { origin, name, .. }: &Identified,
    wanted: &Config<Ref>,
    needed: Option<Grant>,
) {
    let will_not_exist = origin.create && !rollout.may_write && observed_key(rollout, name).is_none();
    if will_not_exist {
        return;
    }
    let access = wanted
        .origin(&origin.origin_id)
        .map(|origin| origin.identity().unwrap_or(&origin.access_control_id));
    let access_id = access
        .and_then(Reference::known)
        .filter(|id| !id.is_empty())
        .map(str::to_owned);
    let policy_statement = needed
        .filter(|grant| !grant.is_empty())
        .map(|grant| grant.statements(name));
    let (origin_id, name, region) = (origin.origin_id.to_string(), name.clone(), origin.region.to_string());
    rollout.plan.status.buckets.push(BucketStatus {
        origin_id,
        name,
        region,
        access_id,
        policy_statement,
    });
}
