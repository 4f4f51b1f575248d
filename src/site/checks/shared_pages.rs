//! What the edge keeps is given to everyone whose request has the same cache key. So whatever else reaches the origin
//! can put one visitor's page in front of the next.
//!
//! An origin that marks an answer as cacheable has said that it may be shared. This is about the answers that say
//! nothing, which are kept where the default TTL is above 0.

use super::Site;
use super::behaviors::BehaviorNotes;
use super::origins::Role;
use super::serving::service;
use super::targets::Targets;
use crate::cloudfront::cache_policy::ALL;
use crate::cloudfront::forwarding::{Forwarding, HOST};
use crate::cloudfront::managed_policies::{CORS_S3_ORIGIN, Contents, HOST_HEADER_ONLY, Names};
use crate::cloudfront::{CachePolicy, LegacyCaching, Place, Ref, Service};
use crate::document::{Code, Diagnostic};

const AUTHORIZATION: &str = "Authorization";

/// The origin request policy of a behavior that states none. `key` is `None` if its cache policy is not known.
///
/// The key itself always reaches the origin, so a managed policy does, and none of the account's 20 is used up.
pub fn default_forwarding(role: Role, key: Option<&CachePolicy>, has_cors: bool) -> &'static str {
    let (_, everything) = role.policies();
    let Some(key) = key.filter(|key| key.default_ttl > 0) else {
        return everything;
    };
    let tells_visitors_apart = key.cookies.contains(ALL) && key.query.contains(ALL) && key.has_header(AUTHORIZATION);
    // A load balancer's certificate is for the site's names.
    let lacks_host = role == Role::LoadBalancer && !key.has_header(HOST);
    if tells_visitors_apart {
        everything
    } else if lacks_host {
        HOST_HEADER_ONLY
    } else if has_cors {
        CORS_S3_ORIGIN
    } else {
        ""
    }
}

/// Runs once the cache policies are known.
pub fn narrow_default_forwarding(notes: &[BehaviorNotes], site: &mut Site) {
    let keys: Vec<_> = site
        .config
        .behaviors()
        .map(|behavior| site.forwarding(behavior).cache_policy())
        .collect();
    for ((behavior, notes), key) in site.config.behaviors_mut().zip(notes).zip(keys) {
        if key.is_some() && !notes.states_origin_request_policy && !notes.role.is_static() {
            let policy = default_forwarding(notes.role, key.as_ref(), notes.cors.is_some());
            behavior.origin_request_policy = Ref::Given(policy.into());
        }
    }
}

/// Warns of what the site has stated, and of the Host that a load balancer cannot do without.
pub fn check(site: &Site, notes: &[BehaviorNotes], targets: &Targets) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for (position, (behavior, notes)) in site.config.behaviors().zip(notes).enumerate() {
        let mut services = targets
            .origins(position)
            .iter()
            .map(|index| service(&site.config.origins[*index]));
        let reaches_an_application = services.any(|one| !matches!(one, Service::Bucket | Service::WebsiteEndpoint));
        if !reaches_an_application || behavior.can_change_its_origin() {
            continue;
        }
        if let Some(legacy) = &behavior.legacy {
            diagnostics.extend(query_beyond_a_legacy_key(legacy, notes.place));
        }
        let forwarding = site.forwarding(behavior);
        let Some(key) = forwarding.cache_policy().filter(|key| key.default_ttl > 0) else {
            continue;
        };
        if notes.states_origin_request_policy {
            diagnostics.extend(forwarded_beyond_the_key(forwarding, &key, notes));
        }
        if site.serves_several_names() && forwarding.forwards(HOST) == Some(true) && !key.has_header(HOST) {
            let fault = "the origin gets Host, which the cache key lacks, so one name's page is served to another";
            let fix = "use `cacheKey: {headers: [Host]}` with a defaultTTL, which keeps the names apart; \
                or CachingDisabled, which keeps nothing";
            diagnostics.push(Diagnostic::warning(
                Code::SharedPage,
                notes.place.path("cachePolicy"),
                fault,
                fix,
            ));
        }
    }
    diagnostics
}

fn query_beyond_a_legacy_key(legacy: &LegacyCaching, place: Place) -> Option<Diagnostic> {
    let forwarded = &legacy.forwarded;
    let keeps_answers = legacy.default_ttl > 0 && !forwarded.headers.contains(ALL);
    if !keeps_answers || !forwarded.query_string || forwarded.query_string_cache_keys.is_empty() {
        return None;
    }
    let fault = "the origin gets the whole query, of which the cache key has a part, so one visitor's page is served to another";
    let fix =
        "remove this list, which puts the whole query into the key; or use cacheKey, which forwards only what it lists";
    Some(Diagnostic::warning(
        Code::SharedPage,
        place.path("forwardedValues.queryStringCacheKeys"),
        fault,
        fix,
    ))
}

fn forwarded_beyond_the_key(forwarding: Forwarding, key: &CachePolicy, notes: &BehaviorNotes) -> Option<Diagnostic> {
    let parts = left_out(forwarding.origin_request_policy()?, key);
    if parts.is_empty() {
        return None;
    }
    let fault = format!(
        "forwards {}, which the cache key lacks, so one visitor's page is served to another",
        parts.join(", ")
    );
    let narrow = if forwarding.forwards(HOST) == Some(true) {
        "use HostHeaderOnly, and the origin gets only Host and the cache key"
    } else {
        "use None, and the origin gets only the cache key"
    };
    let keep_less = if forwarding.own_policy.is_some() {
        "set defaultTTL to 0, and only what the origin marks as cacheable is kept"
    } else {
        "use `cachePolicy: CachingDisabled`, and nothing is kept"
    };
    let path = notes.place.path("originRequestPolicy");
    Some(Diagnostic::warning(
        Code::SharedPage,
        path,
        fault,
        format!("{narrow}; or {keep_less}"),
    ))
}

/// What an origin request policy forwards and the key lacks. Host matters only to a site with several names.
fn left_out(forwarded: &Contents, key: &CachePolicy) -> Vec<&'static str> {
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
