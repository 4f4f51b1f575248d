//! How a configuration names other resources.
//!
//! A site wants a `Config<Ref>`, in which what it composes itself has no id yet. Providers take only a
//! `Config<Text>`, so no stand-in for an id can be sent. `Config::map` is the one walk over all such slots.

use serde::{Serialize, Serializer};

use super::{Behavior, Certificate, Config, Origin, OriginKind, PathPattern, S3Bucket, Secret, Text};

#[derive(Clone, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ref {
    /// An id, an ARN, a host or a header's value. Empty means none.
    Given(Text),
    /// Composed by this site under `key`. While a guard is missing, nothing that uses it is served.
    Own { key: Text, guards: bool },
    /// The site's own distribution, for the resources that follow it.
    Distribution(Identifier),
    /// A value that has yet to be read from the cluster. Checks and reports see this stand-in, which cannot be sent.
    Awaited(Text),
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum Identifier {
    Id,
    Arn,
}

/// What a slot holds: a `Ref`, or plain text once every id is known.
pub trait Reference: Clone + Default + Ord + Serialize + From<Text> {
    /// The text that checks and reports go by. `None` for what the site composes, while that has no id.
    fn known(&self) -> Option<&str>;

    /// The key of what the site composes for it, while that has no id.
    fn own_key(&self) -> Option<&str> {
        None
    }

    fn is_empty(&self) -> bool {
        self.known() == Some("")
    }
}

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

impl Default for Ref {
    fn default() -> Self {
        Self::Given(Text::default())
    }
}

impl From<Text> for Ref {
    fn from(name: Text) -> Self {
        Self::Given(name)
    }
}

/// For reports of what would change.
impl Serialize for Ref {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.known().unwrap_or("(pending)"))
    }
}

impl Reference for Ref {
    fn known(&self) -> Option<&str> {
        match self {
            Self::Given(text) | Self::Awaited(text) => Some(text),
            Self::Own { .. } | Self::Distribution(_) => None,
        }
    }

    fn own_key(&self) -> Option<&str> {
        match self {
            Self::Given(_) | Self::Distribution(_) | Self::Awaited(_) => None,
            Self::Own { key, .. } => Some(key),
        }
    }
}

impl Ref {
    /// Whether serving without it would expose something, and it has no id yet.
    pub fn is_a_missing_guard(&self) -> bool {
        matches!(self, Self::Own { guards: true, .. })
    }

    /// Whether it may keep visitors out. What is given by its id may do anything.
    pub fn may_guard(&self) -> bool {
        matches!(self, Self::Given(_) | Self::Own { guards: true, .. })
    }
}

impl Reference for Text {
    fn known(&self) -> Option<&str> {
        Some(self)
    }
}

impl Config {
    pub fn to_refs(&self) -> Config<Ref> {
        self.clone().map(|_, name| Some(Ref::Given(name)))
    }

    /// Whether some slot that is in use passes the test.
    pub fn names_any(&self, test: impl Fn(Slot, &str) -> bool) -> bool {
        let mut is_found = false;
        self.clone().map(|slot, name| {
            is_found |= !name.is_empty() && test(slot, &name);
            Some(name)
        });
        is_found
    }
}

impl Config<Ref> {
    /// The configuration without what has no id yet, or `None` if it cannot do without some of that.
    pub fn into_sendable(self) -> Option<Config> {
        let mut is_sendable = true;
        let config = self.map(|_, reference| match reference {
            Ref::Given(text) => Some(text),
            Ref::Own { guards: false, .. } => None,
            Ref::Own { guards: true, .. } | Ref::Distribution(_) | Ref::Awaited(_) => {
                is_sendable = false;
                None
            }
        });
        is_sendable.then_some(config)
    }
}

impl Origin<Ref> {
    /// The same for two origins that have the same files: what holds them, and the folder in it.
    pub fn files(&self) -> (&str, &str) {
        if let Some(key) = self.domain_name.own_key() {
            return (key, &self.path);
        }
        match S3Bucket::at(self.host(), &self.path) {
            Some((bucket, folder)) => (bucket.name, folder),
            None => (self.host(), &self.path),
        }
    }
}

impl<R> Config<R> {
    /// Replaces what each slot holds. `None` empties it.
    pub fn map<S: Default + Ord>(self, mut change: impl FnMut(Slot, R) -> Option<S>) -> Config<S> {
        let certificate = self.certificate.and_then(
            |Certificate {
                 arn,
                 minimum_protocol_version,
             }| {
                Some(Certificate {
                    arn: change(Slot::Certificate, arn)?,
                    minimum_protocol_version,
                })
            },
        );
        Config {
            certificate,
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
        let headers = self
            .headers
            .into_iter()
            .map(|(name, Secret(value))| (name, Secret(change(Slot::OriginHeader, value))));
        Origin {
            headers: headers.collect(),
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
        let function = |(event, name): (Text, R)| {
            let name = change(
                Slot::Function {
                    pattern: &self.path_pattern,
                    event: &event,
                },
                name,
            )?;
            Some((event, name))
        };
        let function_associations = self.function_associations.into_iter().filter_map(function).collect();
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
        let own = |guards| Ref::Own {
            key: "function-a".into(),
            guards,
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
