//! Warns where one visitor's page could be served to another. A cached response is given to everyone whose request has
//! the same cache key, so the danger is whatever reaches the origin and is not in that key.
//!
//! An origin that marks a response as cacheable has said that it may be shared. These checks are about the responses
//! that say nothing, which are cached where the default TTL is above 0.

use super::serving::service;
use super::targets::Targets;
use crate::cloudfront::forwarding::{Forwarding, HOST};
use crate::cloudfront::managed_policies::{Contents, Names};
use crate::cloudfront::values::ALL;
use crate::cloudfront::{CachePolicy, LegacyCaching, Place, Service};
use crate::document::{Code, Diagnostic};
use crate::site::behaviors::BehaviorNotes;
use crate::site::behaviors::forwarding::{self, AUTHORIZATION};
use crate::site::resolved::Site;
use crate::site::settings::names;

/// Checks the forwarding that the user has stated. Host is checked even where it is forwarded by default, as it is to a
/// load balancer.
pub fn check(site: &Site, notes: &[BehaviorNotes], targets: &Targets) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    let serves_several_names = names::serves_several(&site.config.aliases, &site.redirect_from);
    let is_an_application = |index: &usize| {
        let origin = &site.config.origins[*index];
        !matches!(service(origin), Service::Bucket | Service::WebsiteEndpoint)
    };
    for (position, (behavior, notes)) in site.config.behaviors().zip(notes).enumerate() {
        let reaches_an_application = targets.origins(position).iter().any(is_an_application);
        if !reaches_an_application || behavior.can_change_its_origin() {
            continue;
        }
        if let Some(legacy) = &behavior.legacy {
            diagnostics.extend(query_beyond_a_legacy_key(legacy, notes.place));
        }
        let forwarding = forwarding::of(behavior, &site.resources);
        let Some(key) = forwarding.cache_policy().filter(|key| key.default_ttl > 0) else {
            continue;
        };
        if notes.has_stated_origin_request_policy {
            diagnostics.extend(forwarded_beyond_the_key(forwarding, &key, notes.place));
        }
        if serves_several_names && forwarding.forwards(HOST) == Some(true) && !key.has_header(HOST) {
            let fault = "the origin gets Host, which the cache key lacks, so one name's page is served to another";
            let fix = "use `cacheKey: {headers: [Host]}` with a defaultTTL, which keeps the names apart; \
                or CachingDisabled, which keeps nothing";
            let path = notes.place.path("cachePolicy");
            diagnostics.push(Diagnostic::warning(Code::SharedPage, path, fault, fix));
        }
    }
    diagnostics
}

fn query_beyond_a_legacy_key(legacy: &LegacyCaching, place: Place) -> Option<Diagnostic> {
    let forwarded = &legacy.forwarded;
    let caches_by_default = legacy.default_ttl > 0 && !forwarded.headers.contains(ALL);
    let has_partial_query_key = forwarded.query_string && !forwarded.query_string_cache_keys.is_empty();
    if !caches_by_default || !has_partial_query_key {
        return None;
    }
    let fault = "the origin gets the whole query, of which the cache key has a part, so one visitor's page is served to another";
    let fix =
        "remove this list, which puts the whole query into the key; or use cacheKey, which forwards only what it lists";
    let path = place.path("forwardedValues.queryStringCacheKeys");
    Some(Diagnostic::warning(Code::SharedPage, path, fault, fix))
}

fn forwarded_beyond_the_key(forwarding: Forwarding, key: &CachePolicy, place: Place) -> Option<Diagnostic> {
    let parts = missing_from_key(forwarding.origin_request_policy()?, key);
    if parts.is_empty() {
        return None;
    }
    let fault = format!(
        "forwards {}, which the cache key lacks, so one visitor's page is served to another",
        parts.join(", ")
    );
    let forward_less = if forwarding.forwards(HOST) == Some(true) {
        "use HostHeaderOnly, and the origin gets only Host and the cache key"
    } else {
        "use None, and the origin gets only the cache key"
    };
    let cache_less = if forwarding.own_policy.is_some() {
        "set defaultTTL to 0, and only what the origin marks as cacheable is kept"
    } else {
        "use `cachePolicy: CachingDisabled`, and nothing is kept"
    };
    let path = place.path("originRequestPolicy");
    let fix = format!("{forward_less}; or {cache_less}");
    Some(Diagnostic::warning(Code::SharedPage, path, fault, fix))
}

/// What an origin request policy forwards and the key lacks. Host matters only to a site with several names.
fn missing_from_key(forwarded: &Contents, key: &CachePolicy) -> Vec<&'static str> {
    let mut parts = Vec::new();
    if forwarded.has_cookies && !key.cookies.contains(ALL) {
        parts.push("cookies");
    }
    if !forwarded.query.is_empty() && !key.query.contains(ALL) {
        parts.push("query keys");
    }
    match forwarded.headers {
        Names::Only(names) => parts.extend(names.iter().filter(|name| **name != HOST && !key.has_header(name))),
        Names::AllBut(_) if key.has_header(AUTHORIZATION) => parts.push("headers such as Accept-Language"),
        Names::AllBut(_) => parts.push("headers such as Authorization and Accept-Language"),
    }
    parts
}
