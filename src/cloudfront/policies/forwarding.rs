//! What of a request is in a behavior's cache key, and what reaches its origin.
//!
//! The origin gets the union of the key and the origin request policy. A policy that is made elsewhere
//! cannot be seen into, so some questions have no answer.

use super::managed_policies::{self, Contents, Names};
use super::{Behavior, CachePolicy, LegacyCaching, Ref, Reference};

pub const HOST: &str = "Host";
pub const PREFLIGHT_HEADERS: [&str; 3] = [
    "Origin",
    "Access-Control-Request-Headers",
    "Access-Control-Request-Method",
];

#[derive(Clone, Copy)]
pub struct Forwarding<'a> {
    pub behavior: &'a Behavior<Ref>,
    /// Its cache policy, if the site composes that.
    pub own_policy: Option<&'a CachePolicy>,
}

impl Forwarding<'_> {
    pub fn has_in_key(&self, header: &str) -> Option<bool> {
        match (&self.behavior.legacy, self.own_policy) {
            (Some(legacy), _) => Some(legacy.forwards(header)),
            (None, Some(own)) => Some(own.has_header(header)),
            (None, None) => Some(self.managed_policy()?.has(header)),
        }
    }

    pub fn forwards(&self, header: &str) -> Option<bool> {
        let by_policy = match self.behavior.origin_request_policy.known() {
            Some("") => Some(false),
            _ => self.origin_request_policy().map(|policy| policy.has(header)),
        };
        match (self.has_in_key(header), by_policy) {
            (Some(true), _) | (_, Some(true)) => Some(true),
            (Some(false), Some(false)) => Some(false),
            _ => None,
        }
    }

    /// The content of its cache policy, unless it has legacy settings or a policy that is made elsewhere.
    pub fn cache_policy(&self) -> Option<CachePolicy> {
        self.own_policy
            .cloned()
            .or_else(|| CachePolicy::managed(self.behavior.cache_policy.known()?))
    }

    /// What its origin request policy forwards, if that is a managed one.
    pub fn origin_request_policy(&self) -> Option<&'static Contents> {
        Some(
            &managed_policies::ORIGIN_REQUEST
                .find(self.behavior.origin_request_policy.known()?)?
                .contents,
        )
    }

    fn managed_policy(&self) -> Option<&'static Contents> {
        Some(
            &managed_policies::CACHE
                .find(self.behavior.cache_policy.known()?)?
                .contents,
        )
    }
}

impl LegacyCaching {
    fn forwards(&self, header: &str) -> bool {
        self.forwarded
            .headers
            .iter()
            .any(|own| own == "*" || own.eq_ignore_ascii_case(header))
    }
}

impl Contents {
    pub fn has(&self, header: &str) -> bool {
        match &self.headers {
            Names::Only(names) => names.contains(&header),
            Names::AllBut(names) => !names.contains(&header),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cloudfront::managed_policies::{CACHE, ORIGIN_REQUEST};

    #[test]
    fn the_origin_gets_the_union_of_both_policies() {
        for (why, cache, origin_request, want) in [
            ("neither has it", "CachingOptimized", "", Some(false)),
            (
                "all of the viewer's headers",
                "CachingDisabled",
                "AllViewer",
                Some(true),
            ),
            (
                "all but Host",
                "CachingDisabled",
                "AllViewerExceptHostHeader",
                Some(false),
            ),
            (
                "the key beats the exception",
                "Amplify",
                "AllViewerExceptHostHeader",
                Some(true),
            ),
            ("an unknown key may have it", "own", "AllViewerExceptHostHeader", None),
            ("but cannot take it away", "own", "HostHeaderOnly", Some(true)),
            ("an unknown origin request policy", "CachingOptimized", "own", None),
        ] {
            let behavior = Behavior {
                cache_policy: Ref::Given(CACHE.id(cache).unwrap_or(cache).into()),
                origin_request_policy: Ref::Given(ORIGIN_REQUEST.id(origin_request).unwrap_or(origin_request).into()),
                ..Behavior::default()
            };
            assert_eq!(
                Forwarding {
                    behavior: &behavior,
                    own_policy: None
                }
                .forwards(HOST),
                want,
                "{why}"
            );
        }
    }
}
