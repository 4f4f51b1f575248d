//! CloudFront's legacy cache settings: TTLs and `forwardedValues` in place of policies.

use crate::api::parameters::{self, ForwardedValues};
use crate::api::words::NONE;
use crate::cloudfront::values::{complete_ttls, set};
use crate::cloudfront::{Forwarded, ForwardedCookies, LegacyCaching};
use crate::site::optional::set_of;
use crate::site::origins::Role;

pub fn states_a_ttl(stated: &parameters::Behavior) -> bool {
    stated.min_ttl.is_some() || stated.default_ttl.is_some() || stated.max_ttl.is_some()
}

pub fn is_stated(stated: &parameters::Behavior) -> bool {
    let has_no_cache_policy = stated.cache_policy.as_ref().is_some_and(|policy| policy.0 == NONE);
    states_a_ttl(stated) || stated.forwarded_values.is_some() || has_no_cache_policy
}

/// `None` for a behavior that uses policies.
pub fn resolve(stated: &parameters::Behavior, role: Role) -> Option<LegacyCaching> {
    if !is_stated(stated) {
        return None;
    }
    let stated_ttls = [stated.min_ttl, stated.default_ttl, stated.max_ttl];
    let [min_ttl, default_ttl, max_ttl] = complete_ttls(stated_ttls, role.usual_ttl());
    let forwarded = match stated.forwarded_values.clone() {
        Some(values) => forwarded(values),
        None => usually_forwarded(role),
    };
    Some(LegacyCaching {
        min_ttl,
        default_ttl,
        max_ttl,
        forwarded,
    })
}

fn usually_forwarded(role: Role) -> Forwarded {
    let headers: &[&str] = match role {
        Role::Bucket | Role::WebsiteEndpoint => {
            return Forwarded {
                cookies: ForwardedCookies::None,
                ..Forwarded::default()
            };
        }
        Role::LoadBalancer => &["Authorization", "Host"],
        Role::Other => &["Authorization"],
    };
    Forwarded {
        query_string: true,
        headers: set(headers),
        cookies: ForwardedCookies::All,
        ..Forwarded::default()
    }
}

fn forwarded(stated: ForwardedValues) -> Forwarded {
    let cookies = stated.cookies.unwrap_or_default();
    let cookie_names = set_of(cookies.whitelisted_names);
    Forwarded {
        query_string: stated.query_string.unwrap_or_default(),
        query_string_cache_keys: set_of(stated.query_string_cache_keys),
        headers: set_of(stated.headers),
        cookies: match cookies.forward {
            Some(word) => word.0.into(),
            None if cookie_names.is_empty() => ForwardedCookies::None,
            None => ForwardedCookies::Listed,
        },
        cookie_names,
    }
}
