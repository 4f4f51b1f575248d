//! Which release the functions serve now, and which release visitors are known to get.
//!
//! # Flow
//!
//! 1. A release that one of the wanted functions has been given needs no proof, since their keys cover where its files
//!    are. Any other is looked up, where the provider can.
//! 2. Until its `index.html` is found, the site serves what it served before.
//! 3. The lookup goes once a function has the new release.
//!
//! # Guarantees
//!
//! - A release that has been looked for and not found is never served.
//! - No visitor gets a new release before the web ACL of the same edit.
//! - No new name gets its records while an edge answers 404 for want of the first release.
//! - `status.release` moves only when every function of the deployed distribution is live with the new release.

use super::buckets::NamedBucket;
use super::progress::Awaited;
use super::served_release::ServedRelease;
use super::state::Rollout;
use crate::cloudfront::{Config, Ref, Reference, Slot, Text};
use crate::plan::kinds::function::{is_arn_of, is_files_key};
use crate::plan::kinds::release::{self, ReleaseChoice, ReleaseLookup};
use crate::plan::{Companion, DistributionFacts, Facts, LinkFacts, Management, Resource, Step};
use crate::site::{BUCKET, Site};

pub fn decide(rollout: &mut Rollout, buckets: &[NamedBucket]) -> ServedRelease {
    let Some(release) = rollout.site.edge_rules.release().filter(|_| rollout.may_write) else {
        return ServedRelease::AsWanted;
    };
    let Some(bucket) = buckets.iter().find(|bucket| bucket.origin.origin_id == BUCKET) else {
        return ServedRelease::AsWanted;
    };
    let wanted_functions = functions(rollout).filter(|(key, ..)| rollout.site.asks_for(key));
    let proven: Vec<_> = wanted_functions.map(|(.., choice)| choice).collect();
    let mut is_there = true;
    if rollout.provider.refusal(&release::KIND).is_none() {
        for name in release.choice.names() {
            let is_proven = proven.iter().flat_map(ReleaseChoice::names).any(|one| one == name);
            is_there &= is_proven || look_up(rollout, bucket, name);
        }
    }
    // New code under an attached function goes live by itself, and would overtake the web ACL of the same edit.
    let is_published_in_place = proven.iter().any(|choice| *choice != release.choice);
    if is_there && is_published_in_place && web_acl_is_pending(rollout) {
        rollout.wait(
            Awaited::Consequence,
            "the web ACL to be in force, before the release changes",
        );
        return ServedRelease::AsBefore;
    }
    let has_pages = match sent_choices(rollout).first() {
        Some(choice) => choice.name.is_some(),
        None => rollout.current().is_some(),
    };
    match (is_there, has_pages) {
        (true, _) => ServedRelease::AsWanted,
        (false, true) => ServedRelease::AsBefore,
        (false, false) => ServedRelease::NoneYet,
    }
}

/// Whether the edge may still lack the web ACL that the site wants, or its wanted rules.
fn web_acl_is_pending(rollout: &Rollout) -> bool {
    let Some(distribution) = rollout.distribution() else {
        return false;
    };
    let amended = distribution.offer.as_ref().map_or(&[][..], |offer| &offer.amended);
    let wanted_id = match &rollout.site.config.web_acl_id {
        // A later step of the pipeline sets another.
        _ if amended.iter().any(|field| field == "webACLID") => rollout.current().map(|sent| sent.web_acl_id.as_str()),
        Ref::Own { key, .. } => id_once_in_force(rollout, key),
        given => given.known_id(),
    };
    let Some(wanted_id) = wanted_id else {
        return true;
    };
    // No deployment is coming while an update is refused, and that must not keep a site from going back a release.
    let at_the_edge = match distribution.health.failure {
        Some(_) => distribution.accepted.as_ref(),
        None => distribution.deployed(),
    };
    !wanted_id.is_empty() && at_the_edge.is_none_or(|config| config.web_acl_id != wanted_id)
}

/// The id of the site's own resource with this key, if AWS has its wanted version.
fn id_once_in_force<'a>(rollout: &Rollout<'a>, key: &str) -> Option<&'a str> {
    let wanted = rollout.site.resources.iter().find(|resource| resource.key == key)?;
    match &rollout.observed.companions.get(key)?.facts {
        Facts::Link(facts) if facts.version == wanted.content.version().as_deref() => facts.id,
        // The allow list stays until the release has changed.
        Facts::Link(facts) if facts.is_opened_by(&*wanted.content) => facts.id,
        _ => None,
    }
}

/// Composes the lookup, and says whether it has found the release.
fn look_up(rollout: &mut Rollout, bucket: &NamedBucket, name: &str) -> bool {
    if bucket.origin.create && !rollout.observed.has(&bucket.key, |health| health.exists) {
        return false;
    }
    let path = [folder_of_uploads(rollout.site), &release::path_in(name, "/index.html")].concat();
    let lookup = ReleaseLookup {
        bucket: bucket.name.clone(),
        region: bucket.origin.region.to_string(),
        object_key: path[1..].to_owned(),
    };
    let key = lookup.key();
    let health = rollout.observed.companions.get(&*key).map(|observed| &observed.health);
    let is_found = health.is_some_and(|health| health.exists);
    if let Some(failure) = health.and_then(|health| health.failure.as_ref()) {
        rollout.provider_failed(&key, failure);
    }
    if !is_found {
        let what = format!("the release {name} to be uploaded, up to s3://{}{path}", bucket.name);
        rollout.wait(Awaited::User, what);
    }
    if !rollout.has_step(&key) {
        rollout.plan.steps.push(Step {
            key: key.into(),
            resource: Some(Resource::Companion(Companion::of(lookup))),
            management: Management::OBSERVE,
            orphan: true,
            ready: false,
        });
    }
    is_found
}

/// The `path` of the origin `bucket`.
pub fn folder_of_uploads(site: &Site) -> &str {
    site.config.origin(BUCKET).map_or("", |origin| &origin.path)
}

/// The observed functions that serve a release, each with its key and its choice.
fn functions<'a>(rollout: &Rollout<'a>) -> impl Iterator<Item = (&'a str, &'a LinkFacts<'a>, ReleaseChoice)> + use<'a> {
    let with_a_files_key = rollout.observed.companions.iter().filter(|(key, _)| is_files_key(key));
    with_a_files_key.filter_map(|(key, companion)| match &companion.facts {
        Facts::Link(facts) => Some((*key, facts, facts.sent_code?.release_choice()?)),
        _ => None,
    })
}

fn runs(config: &Config, function: &LinkFacts) -> bool {
    config.names_any(|slot, arn| matches!(slot, Slot::Function { .. }) && is_arn_of(arn, function.name))
}

/// What the site's functions have been given, those that are attached first.
pub fn sent_choices(rollout: &Rollout) -> Vec<ReleaseChoice> {
    let mut choices = Vec::new();
    for (key, facts, choice) in functions(rollout) {
        if rollout.current().is_some_and(|current| runs(current, facts)) {
            choices.insert(0, choice);
        } else if rollout.site.asks_for(key) {
            choices.push(choice);
        }
    }
    choices
}

/// Whether some edge may still have code without a release, which answers 404, although the site names a release.
pub fn first_is_on_its_way(rollout: &Rollout) -> bool {
    let wanted = rollout.site.edge_rules.release();
    if wanted.is_none_or(|release| release.choice.name.is_none()) {
        return false;
    }
    let Some(deployed) = rollout.distribution().and_then(DistributionFacts::deployed) else {
        return false;
    };
    let chooses_a_release = functions(rollout).any(|(_, facts, _)| runs(deployed, facts));
    chooses_a_release && live_name(rollout).is_none()
}

/// The value of `status.release`. It stays as it is while visitors may get either of two releases.
pub fn live_name(rollout: &Rollout) -> Option<String> {
    let shown = || rollout.observed.shown_release.map(str::to_owned);
    let Some(deployed) = rollout.distribution()?.deployed() else {
        return shown();
    };
    let mut names = Vec::new();
    for (_, facts, choice) in functions(rollout).filter(|(_, facts, _)| runs(deployed, facts)) {
        let is_live = facts.sent_code.is_some_and(|sent| facts.version == Some(sent.version));
        if !is_live || facts.is_arriving {
            return shown();
        }
        names.push(choice.name);
    }
    let pages = deployed.custom_error_responses.iter();
    let of_pages = pages.filter_map(|response| release::split(&response.response_page_path));
    if !names.is_empty() {
        names.extend(of_pages.map(|(name, _)| Some(name.into())));
    }
    names.dedup();
    match &names[..] {
        [] => None,
        [name] => name.as_ref().map(Text::to_string),
        _ => shown(),
    }
}
