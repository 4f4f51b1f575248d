//! How the parameters state the origins, which the configuration no longer shows.

use super::role::Role;
use super::stated::LOAD_BALANCER;
use crate::cloudfront::{Config, Place, Ref};
use crate::document::Path;

#[derive(Default)]
pub struct OriginNotes {
    /// One for each of the configuration's origins.
    pub(super) origins: Vec<OriginNote>,
    /// `Some` if the site states `loadBalancer`, which is then the first origin.
    pub(super) load_balancer: Option<LoadBalancerNote>,
}

pub struct OriginNote {
    pub path: Path,
    pub has_only_secret_headers: bool,
}

pub struct LoadBalancerNote {
    /// The field that gives its host.
    pub host_field: &'static str,
    /// It has an `arn`, so the site composes its VPC origin.
    pub states_arn: bool,
}

impl OriginNotes {
    /// Turns a path in the configuration into the matching path in the parameters.
    pub fn as_stated(&self, path: &Path) -> Path {
        let (Place::Origin(index), field) = Place::of(path) else {
            return path.clone();
        };
        let Some(origin) = self.origins.get(index) else {
            return path.clone();
        };
        if index == 0
            && let Some(load_balancer) = &self.load_balancer
        {
            if field == "domainName".into() {
                return origin.path.join(load_balancer.host_field);
            }
            if field == "vpcOriginID".into() && load_balancer.states_arn {
                return origin.path.join("arn");
            }
        }
        if field == "headers".into() && origin.has_only_secret_headers {
            return origin.path.join("secretHeaders");
        }
        origin.path.join(field)
    }

    pub fn role(&self, config: &Config<Ref>, target: &str) -> Role {
        let Some(primary) = config.origins_of_target(target).next() else {
            return Role::Other;
        };
        match Role::of_origin(primary) {
            Role::Other if self.load_balancer.is_some() && primary.id == LOAD_BALANCER => Role::LoadBalancer,
            role => role,
        }
    }
}
