//! The origin request policy of a behavior that states none.
//!
//! A cached response is given to everyone whose request has the same cache key. So a behavior that caches forwards no
//! more than its cache key, or one visitor's page could be served to the next.

use super::notes::BehaviorNotes;
use crate::cloudfront::forwarding::{Forwarding, HOST};
use crate::cloudfront::managed_policies::{CORS_S3_ORIGIN, HOST_HEADER_ONLY};
use crate::cloudfront::values::ALL;
use crate::cloudfront::{Behavior, CachePolicy, Ref};
use crate::site::origins::Role;
use crate::site::own_resource::{OwnResource, content_of};

pub const AUTHORIZATION: &str = "Authorization";

/// What the behavior forwards. Its cache policy may be one of `resources`.
pub fn of<'a>(behavior: &'a Behavior<Ref>, resources: &'a [OwnResource]) -> Forwarding<'a> {
    Forwarding {
        behavior,
        own_policy: content_of(resources, &behavior.cache_policy),
    }
}

/// The origin request policy that suits the behavior's cache policy. `None` if the behavior keeps the origin request
/// policy that it has.
pub fn policy_for_cache_key(behavior: &Behavior<Ref>, notes: &BehaviorNotes, resources: &[OwnResource]) -> Option<Ref> {
    if notes.has_stated_origin_request_policy || notes.role.is_static() {
        return None;
    }
    let key = of(behavior, resources).cache_policy()?;
    let policy = match default_policy(notes.role, Some(&key)) {
        // A preflight needs its headers.
        "" if notes.has_cors => CORS_S3_ORIGIN,
        policy => policy,
    };
    Some(Ref::Given(policy.into()))
}

/// The id of the default origin request policy for an origin that is not static, or empty for none. `key` is the cache
/// policy, or `None` if that is not known.
///
/// The cache key itself always reaches the origin, so a managed policy is enough, and none of the account's 20 custom
/// policies is used up.
pub fn default_policy(role: Role, key: Option<&CachePolicy>) -> &'static str {
    let everything = role.usual_origin_request_policy();
    let Some(key) = key.filter(|key| key.default_ttl > 0) else {
        return everything;
    };
    let tells_visitors_apart = key.cookies.contains(ALL) && key.query.contains(ALL) && key.has_header(AUTHORIZATION);
    if tells_visitors_apart {
        everything
    } else if role == Role::LoadBalancer && !key.has_header(HOST) {
        // A load balancer's certificate is for the site's names.
        HOST_HEADER_ONLY
    } else {
        ""
    }
}
