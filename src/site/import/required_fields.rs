//! Gives a Distribution that was written by hand the Website's value for each required field it lacks.

use crate::cloudfront::{Behavior, Config, Origin, OriginKind};
use crate::site::behaviors::defaults::{VIEWER_PROTOCOL, default_target};
use crate::site::origins::Role;
use crate::site::origins::custom::{ORIGIN_TLS, default_protocol};

pub fn fill_required(config: &mut Config) {
    for origin in &mut config.origins {
        fill_origin(origin);
    }
    if config.default_cache_behavior.target.is_empty() {
        config.default_cache_behavior.target = default_target(config).unwrap_or_default();
    }
    let role_of = |behavior: &Behavior| Role::of_target(config, &behavior.target);
    let roles: Vec<_> = config.behaviors().map(role_of).collect();
    for (behavior, role) in config.behaviors_mut().zip(roles) {
        fill_behavior(behavior, role);
    }
}

fn fill_origin(origin: &mut Origin) {
    let OriginKind::Custom {
        protocol_policy,
        ssl_protocols,
        ..
    } = &mut origin.kind
    else {
        return;
    };
    if protocol_policy.as_str().is_empty() {
        *protocol_policy = default_protocol(&origin.domain_name);
    }
    if ssl_protocols.is_empty() {
        ssl_protocols.insert(ORIGIN_TLS.into());
    }
}

fn fill_behavior(behavior: &mut Behavior, role: Role) {
    if behavior.viewer_protocol_policy.as_str().is_empty() {
        behavior.viewer_protocol_policy = VIEWER_PROTOCOL;
    }
    if behavior.legacy.is_none() && behavior.cache_policy.is_empty() {
        behavior.cache_policy = role.usual_cache_policy().into();
        if behavior.origin_request_policy.is_empty() {
            behavior.origin_request_policy = role.usual_origin_request_policy().into();
        }
    }
}
