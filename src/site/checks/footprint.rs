//! How large a site's objects become, with their status and managed fields.
//!
//! Crossplane sends them all in each request. Once that is too large the function is never called again, so
//! not even a smaller Website could mend the site. The sizes are those of the lab's recordings.

use serde::Serialize;

use super::{BucketOrigin, Owner, Site};
use crate::cloudfront::{Behavior, LegacyCaching, Ref, Reference};
use crate::document::{Code, Diagnostics, Path};
use crate::plan::Capabilities;

/// gRPC's limit is 4 MiB. The rest is left for an estimate that falls short, and for what an edit adds for a while.
pub const MAX_REQUEST: usize = 3_500_000;
/// etcd's limit is 1.5 MiB.
const MAX_OBJECT: usize = 1_500_000;
/// An ordinary object, most of which is its metadata.
const OBJECT: usize = 4500;
/// Short names take few bytes, but each costs time in every call. CloudFront's default quotas allow 2,280.
const MAX_FORWARDED_NAMES: usize = 10_000;

/// The bytes of the Distribution, and of a whole request.
pub fn estimate(site: &Site, owner: &Owner, provider: &Capabilities) -> (usize, usize) {
    let config_bytes = json_bytes(&site.config);
    let tags = provider.tag_copies
        * site
            .tags
            .iter()
            .map(|(key, value)| key.len() + value.len() + 20)
            .sum::<usize>();
    let copies = if provider.shows_accepted { 2 } else { 1 };
    let distribution = 2 * OBJECT + tags + copies * config_bytes;

    let buckets =
        site.buckets.iter().filter(|bucket| bucket.create).count() * (provider.bucket_objects * OBJECT + tags);
    let attachments = site.resources.iter().map(|own| {
        let size = own.content.size();
        size.objects * OBJECT + if size.has_tags { tags } else { 0 } + size.further_bytes
    });
    let names = &site.config.aliases;
    let certificate = 2 * OBJECT + tags + names.iter().map(|name| 4 * name.len() + 200).sum::<usize>();
    let is_requested = site
        .config
        .certificate
        .as_ref()
        .is_some_and(|certificate| certificate.arn.known().is_none());
    let records_for_a_name = 1 + usize::from(site.config.ipv6) + usize::from(is_requested);
    let records = names.iter().filter(|name| site.zones.writing(name).is_some()).count() * records_for_a_name * OBJECT;
    let shared = site
        .buckets
        .iter()
        .filter(|bucket| bucket.create && !bucket.cors.is_empty());
    let cors: usize = shared.map(|bucket| OBJECT + 2 * json_bytes(&bucket.cors)).sum();
    let extras = |bucket: &BucketOrigin| {
        usize::from(bucket.versioning.is_some()) * OBJECT
            + bucket.writers.iter().map(|arn| 3 * (arn.len() + 400)).sum::<usize>()
    };
    let buckets = buckets
        + site
            .buckets
            .iter()
            .filter(|bucket| bucket.create)
            .map(extras)
            .sum::<usize>();
    let others = buckets + cors + attachments.sum::<usize>() + records + if is_requested { certificate } else { 0 };
    (distribution, owner.bytes + distribution + others)
}

fn json_bytes(content: &impl Serialize) -> usize {
    serde_json::to_string(content).map_or(0, |text| text.len())
}

fn forwarded_names(behavior: &Behavior<Ref>) -> usize {
    let Some(LegacyCaching { forwarded, .. }) = &behavior.legacy else {
        return 0;
    };
    forwarded.headers.len() + forwarded.cookie_names.len() + forwarded.query_string_cache_keys.len()
}

pub fn fits(site: &Site, owner: &Owner, provider: &Capabilities, found: &mut Diagnostics) -> bool {
    if site.config.behaviors().map(forwarded_names).sum::<usize>() > MAX_FORWARDED_NAMES {
        let fault = format!("the behaviors together are over the limit of {MAX_FORWARDED_NAMES} forwarded names");
        found.error(
            Code::OverLimit,
            Path::default(),
            fault,
            "use policies in place of forwardedValues",
        );
        return false;
    }
    let (distribution, request) = estimate(site, owner, provider);
    let (what, bytes, most, fix) = if distribution > MAX_OBJECT {
        (
            "the Distribution, with its status,",
            distribution,
            MAX_OBJECT,
            "use fewer behaviors or headers, or policies in place of forwardedValues",
        )
    } else if request > MAX_REQUEST {
        (
            "the site's objects together",
            request,
            MAX_REQUEST,
            "use fewer created buckets, names, functions or tags",
        )
    } else {
        return true;
    };
    let [bytes, most] = [bytes, most].map(|bytes| bytes as f64 / 1e6);
    found.error(
        Code::OverLimit,
        Path::default(),
        format!("{what} would take {bytes:.1} MB, over the limit of {most} MB"),
        fix,
    );
    false
}
