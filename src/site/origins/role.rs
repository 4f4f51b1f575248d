//! What a behavior's target is, and the defaults that follow from that.

use crate::cloudfront::managed_policies::{ALL_VIEWER, ALL_VIEWER_EXCEPT_HOST, CACHING_DISABLED, CACHING_OPTIMIZED};
use crate::cloudfront::values::DEFAULT_TTL;
use crate::cloudfront::{Config, Origin, Reference, is_website_endpoint};

/// What kind of origin a behavior targets. An origin group has the role of its primary.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Bucket,
    WebsiteEndpoint,
    /// The origin that the parameter `loadBalancer` states.
    LoadBalancer,
    Other,
}

impl Role {
    /// The role of the origin or group with this id. It is never `LoadBalancer`, which a configuration does not show;
    /// `OriginNotes::role` can tell that.
    pub fn of_target(config: &Config<impl Reference>, target: &str) -> Self {
        config
            .origins_of_target(target)
            .next()
            .map_or(Self::Other, Self::of_origin)
    }

    pub(super) fn of_origin(origin: &Origin<impl Reference>) -> Self {
        if origin.is_bucket() {
            Self::Bucket
        } else if is_website_endpoint(origin.host()) {
            Self::WebsiteEndpoint
        } else {
            Self::Other
        }
    }

    pub fn is_static(self) -> bool {
        matches!(self, Self::Bucket | Self::WebsiteEndpoint)
    }

    /// The default TTL of a behavior that has no managed policy.
    pub fn usual_ttl(self) -> i64 {
        if self.is_static() { DEFAULT_TTL } else { 0 }
    }

    pub fn usual_cache_policy(self) -> &'static str {
        if self.is_static() {
            CACHING_OPTIMIZED
        } else {
            CACHING_DISABLED
        }
    }

    /// The origin request policy that goes with `usual_cache_policy`, or empty for none. `behaviors/forwarding.rs` has
    /// the defaults for other cache policies.
    pub fn usual_origin_request_policy(self) -> &'static str {
        match self {
            Self::Bucket | Self::WebsiteEndpoint => "",
            Self::LoadBalancer => ALL_VIEWER,
            Self::Other => ALL_VIEWER_EXCEPT_HOST,
        }
    }
}
