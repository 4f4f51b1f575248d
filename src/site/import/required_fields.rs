//! Gives a Distribution that was written by hand the Website's value for each required field it lacks.

use super::behaviors::{VIEWER_PROTOCOL, default_target};
use super::origins::{ORIGIN_TLS, Origins, default_protocol};
use crate::cloudfront::{Config, OriginKind, Text};

pub fn fill_required(config: &mut Config) {
    let or = |field: &mut Text, default: &str| {
        if field.is_empty() {
            *field = default.into();
        }
    };
    for origin in &mut config.origins {
        if let OriginKind::Custom {
            protocol_policy,
            ssl_protocols,
            ..
        } = &mut origin.kind
        {
            if protocol_policy.as_str().is_empty() {
                *protocol_policy = default_protocol(&origin.domain_name);
            }
            if ssl_protocols.is_empty() {
                ssl_protocols.insert(ORIGIN_TLS.into());
            }
        }
    }
    let target = default_target(config).unwrap_or_default();
    or(&mut config.default_cache_behavior.target, &target);
    let roles: Vec<_> = config
        .behaviors()
        .map(|behavior| Origins::default().role(config, &behavior.target))
        .collect();
    for (behavior, role) in config.behaviors_mut().zip(roles) {
        if behavior.viewer_protocol_policy.as_str().is_empty() {
            behavior.viewer_protocol_policy = VIEWER_PROTOCOL;
        }
        if behavior.legacy.is_none() && behavior.cache_policy.is_empty() {
            or(&mut behavior.cache_policy, role.policies().0);
            or(&mut behavior.origin_request_policy, role.policies().1);
        }
    }
}
