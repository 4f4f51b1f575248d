//! Visits the slots of a configuration: the fields that name another resource.

use std::collections::BTreeMap;

use super::behavior::Behavior;
use super::distribution::{Certificate, Config};
use super::origin::{Origin, OriginKind, Secret};
use super::reference::Ref;
use crate::cloudfront::names::PathPattern;

/// A field that names another resource.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot<'a> {
    Certificate,
    WebAcl,
    OriginHost,
    OriginHeader,
    AccessControl,
    Identity,
    VpcOrigin,
    CachePolicy,
    OriginRequestPolicy,
    ResponseHeadersPolicy,
    KeyGroup,
    Function { pattern: &'a PathPattern, event: &'a str },
}

impl Config {
    pub fn to_refs(&self) -> Config<Ref> {
        self.clone().map(|_, name| Some(Ref::Given(name)))
    }

    /// Whether `test` is true for any slot that is not empty. `test` gets the slot and its value.
    pub fn names_any(&self, test: impl Fn(Slot, &str) -> bool) -> bool {
        let mut has_match = false;
        self.clone().map(|slot, name| {
            has_match |= !name.is_empty() && test(slot, &name);
            Some(name)
        });
        has_match
    }
}

impl Config<Ref> {
    /// The configuration without the resources that have no id yet. `None` if a required resource or an awaited value
    /// is missing.
    pub fn into_sendable(self) -> Option<Config> {
        let mut is_sendable = true;
        let config = self.map(|_, reference| match reference {
            Ref::Given(text) => Some(text),
            Ref::Own { is_required: false, .. } => None,
            Ref::Own { is_required: true, .. } | Ref::Distribution(_) | Ref::Awaited(_) => {
                is_sendable = false;
                None
            }
        });
        if is_sendable { Some(config) } else { None }
    }
}

impl<R> Config<R> {
    /// Replaces each slot's value with the result of `change`. A result of `None` empties the slot.
    pub fn map<S: Default + Ord>(self, mut change: impl FnMut(Slot, R) -> Option<S>) -> Config<S> {
        Config {
            certificate: self.certificate.and_then(|certificate| certificate.map(&mut change)),
            web_acl_id: change(Slot::WebAcl, self.web_acl_id).unwrap_or_default(),
            origins: self.origins.into_iter().map(|origin| origin.map(&mut change)).collect(),
            default_cache_behavior: self.default_cache_behavior.map(&mut change),
            cache_behaviors: self
                .cache_behaviors
                .into_iter()
                .map(|behavior| behavior.map(&mut change))
                .collect(),
            description: self.description,
            enabled: self.enabled,
            aliases: self.aliases,
            default_root_object: self.default_root_object,
            http_version: self.http_version,
            ipv6: self.ipv6,
            price_class: self.price_class,
            geo_restriction: self.geo_restriction,
            logging: self.logging,
            origin_groups: self.origin_groups,
            custom_error_responses: self.custom_error_responses,
            tags: self.tags,
            viewer_mtls: self.viewer_mtls,
            anycast_ip_list_id: self.anycast_ip_list_id,
        }
    }
}

impl<R> Certificate<R> {
    fn map<S>(self, change: &mut impl FnMut(Slot, R) -> Option<S>) -> Option<Certificate<S>> {
        Some(Certificate {
            arn: change(Slot::Certificate, self.arn)?,
            minimum_protocol_version: self.minimum_protocol_version,
        })
    }
}

impl<R> Origin<R> {
    fn map<S: Default + Ord>(self, change: &mut impl FnMut(Slot, R) -> Option<S>) -> Origin<S> {
        let mut change = |slot, name| change(slot, name).unwrap_or_default();
        let kind = match self.kind {
            OriginKind::S3 { identity } => OriginKind::S3 {
                identity: change(Slot::Identity, identity),
            },
            OriginKind::Vpc {
                id,
                read_timeout,
                keepalive_timeout,
                owner,
            } => OriginKind::Vpc {
                id: change(Slot::VpcOrigin, id),
                read_timeout,
                keepalive_timeout,
                owner,
            },
            OriginKind::Custom {
                protocol_policy,
                http_port,
                https_port,
                ssl_protocols,
                read_timeout,
                keepalive_timeout,
                ip_address_type,
            } => OriginKind::Custom {
                protocol_policy,
                http_port,
                https_port,
                ssl_protocols,
                read_timeout,
                keepalive_timeout,
                ip_address_type,
            },
        };
        let mut headers = BTreeMap::new();
        for (name, Secret(value)) in self.headers {
            headers.insert(name, Secret(change(Slot::OriginHeader, value)));
        }
        Origin {
            headers,
            kind,
            domain_name: change(Slot::OriginHost, self.domain_name),
            access_control_id: change(Slot::AccessControl, self.access_control_id),
            id: self.id,
            path: self.path,
            connection_attempts: self.connection_attempts,
            connection_timeout: self.connection_timeout,
            shield_region: self.shield_region,
            response_completion_timeout: self.response_completion_timeout,
        }
    }
}

impl<R> Behavior<R> {
    fn map<S: Default + Ord>(self, change: &mut impl FnMut(Slot, R) -> Option<S>) -> Behavior<S> {
        let mut function_associations = BTreeMap::new();
        for (event, function) in self.function_associations {
            let slot = Slot::Function {
                pattern: &self.path_pattern,
                event: &event,
            };
            if let Some(function) = change(slot, function) {
                function_associations.insert(event, function);
            }
        }
        let trusted_key_groups = self
            .trusted_key_groups
            .into_iter()
            .filter_map(|group| change(Slot::KeyGroup, group))
            .collect();
        let mut change = |slot, name| change(slot, name).unwrap_or_default();
        Behavior {
            function_associations,
            trusted_key_groups,
            cache_policy: change(Slot::CachePolicy, self.cache_policy),
            origin_request_policy: change(Slot::OriginRequestPolicy, self.origin_request_policy),
            response_headers_policy: change(Slot::ResponseHeadersPolicy, self.response_headers_policy),
            path_pattern: self.path_pattern,
            target: self.target,
            viewer_protocol_policy: self.viewer_protocol_policy,
            allowed_methods: self.allowed_methods,
            cached_methods: self.cached_methods,
            compress: self.compress,
            smooth_streaming: self.smooth_streaming,
            legacy: self.legacy,
            lambda_function_associations: self.lambda_function_associations,
            trusted_signers: self.trusted_signers,
            realtime_log_config: self.realtime_log_config,
            field_level_encryption: self.field_level_encryption,
            grpc: self.grpc,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_has_no_id_is_left_out_unless_it_guards() {
        let own = |is_required| Ref::Own {
            key: "function-a".into(),
            is_required,
        };
        for (why, function, want) in [
            ("an ARN is sent", Ref::Given("arn".into()), Some(1)),
            ("routing can follow later", own(false), Some(0)),
            ("a login cannot", own(true), None),
            ("a stand-in is never sent", Ref::Awaited("placeholder".into()), None),
        ] {
            let mut wanted = Config::default();
            wanted
                .default_cache_behavior
                .function_associations
                .insert("viewer-request".into(), function);
            let sent = wanted
                .into_sendable()
                .map(|sent| sent.default_cache_behavior.function_associations.len());
            assert_eq!(sent, want, "{why}");
        }
    }
}
