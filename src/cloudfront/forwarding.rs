//! What of a request is in a behavior's cache key, and what reaches its origin.
//!
//! The origin gets the union of the key and the origin request policy. A policy that is made elsewhere
//! cannot be seen into, so some questions have no answer.

use super::managed_policies::{self, Contents, Names};
use super::{Behavior, CachePolicy, LegacyCaching, Ref, Reference};

/// A part of a request that can make one visitor's page differ from another's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Header(&'static str),
    Cookies,
}

pub const HOST: Part = Part::Header("Host");
pub const PREFLIGHT_HEADERS: [&str; 3] = ["Origin", "Access-Control-Request-Headers", "Access-Control-Request-Method"];

#[derive(Clone, Copy)]
pub struct Forwarding<'a> {
    pub behavior: &'a Behavior<Ref>,
    /// Its cache policy, if the site composes that.
    pub own_policy: Option<&'a CachePolicy>,
}

impl Forwarding<'_> {
    /// For cookies: whether those that matter are. Who lists some has said which.
    pub fn has_in_key(&self, part: Part) -> Option<bool> {
        match (&self.behavior.legacy, self.own_policy, part) {
            (Some(legacy), ..) => Some(legacy.forwards(part)),
            (_, Some(own), Part::Cookies) => Some(!own.cookies.is_empty()),
            (_, Some(own), Part::Header(name)) => Some(own.headers.iter().any(|own| own.eq_ignore_ascii_case(name))),
            (None, None, _) => Some(self.managed_policy()?.has(part)),
        }
    }

    pub fn forwards(&self, part: Part) -> Option<bool> {
        let by_policy = match self.behavior.origin_request_policy.known() {
            Some("") => Some(false),
            id => id.and_then(|id| managed_policies::ORIGIN_REQUEST.find(id)).map(|policy| policy.contents.has(part)),
        };
        match (self.has_in_key(part), by_policy) {
            (Some(true), _) | (_, Some(true)) => Some(true),
            (Some(false), Some(false)) => Some(false),
            _ => None,
        }
    }

    /// For how many seconds it keeps an answer that says nothing about caching.
    pub fn default_ttl(&self) -> Option<i64> {
        match (&self.behavior.legacy, self.own_policy) {
            (Some(legacy), _) => Some(legacy.default_ttl),
            (None, Some(own)) => Some(own.default_ttl),
            (None, None) => Some(self.managed_policy()?.default_ttl),
        }
    }

    fn managed_policy(&self) -> Option<&'static Contents> {
        Some(&managed_policies::CACHE.find(self.behavior.cache_policy.known()?)?.contents)
    }
}

impl LegacyCaching {
    fn forwards(&self, part: Part) -> bool {
        match part {
            Part::Header(name) => self.forwarded.headers.iter().any(|own| own == "*" || own.eq_ignore_ascii_case(name)),
            Part::Cookies => self.forwarded.cookies != "none",
        }
    }
}

impl Contents {
    fn has(&self, part: Part) -> bool {
        match (part, &self.headers) {
            (Part::Cookies, _) => self.has_cookies,
            (Part::Header(name), Names::Only(names)) => names.contains(&name),
            (Part::Header(name), Names::AllBut(names)) => !names.contains(&name),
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
            ("all of the viewer's headers", "CachingDisabled", "AllViewer", Some(true)),
            ("all but Host", "CachingDisabled", "AllViewerExceptHostHeader", Some(false)),
            ("the key beats the exception", "Amplify", "AllViewerExceptHostHeader", Some(true)),
            ("an unknown key may have it", "own", "AllViewerExceptHostHeader", None),
            ("but cannot take it away", "own", "HostHeaderOnly", Some(true)),
            ("an unknown origin request policy", "CachingOptimized", "own", None),
        ] {
            let behavior = Behavior {
                cache_policy: Ref::Given(CACHE.id(cache).unwrap_or(cache).into()),
                origin_request_policy: Ref::Given(ORIGIN_REQUEST.id(origin_request).unwrap_or(origin_request).into()),
                ..Behavior::default()
            };
            assert_eq!(Forwarding { behavior: &behavior, own_policy: None }.forwards(HOST), want, "{why}");
        }
    }
}
