//! What a distribution does, with every default filled in and no provider's spelling.
//!
//! An enumeration that nothing here decides by is text. The others are in `choices`. Empty text
//! means "none". Fields serialise under the Website's names, which is how differences are reported.
//!
//! `R` is the type of each slot that can name something the site composes. See `reference`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use super::values::{ORIGIN_REQUEST, VIEWER_REQUEST};
use super::{PathPattern, Place, Reference, Set};
use crate::cloudfront::{ForwardedCookies, GeoRule, OriginProtocolPolicy, ViewerMtlsMode, ViewerProtocolPolicy};

/// Most values are short or empty, and this holds them without allocating.
pub type Text = compact_str::CompactString;
pub type Tags = BTreeMap<Text, Text>;

#[derive(Clone, Debug, Default, Hash, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Config<R = Text> {
    pub description: Text,
    pub enabled: bool,
    pub aliases: Set,
    /// `None` is CloudFront's own certificate.
    pub certificate: Option<Certificate<R>>,
    pub default_root_object: Text,
    pub http_version: Text,
    pub ipv6: bool,
    pub price_class: Text,
    #[serde(rename = "webACLID")]
    pub web_acl_id: R,
    pub geo_restriction: Option<GeoRestriction>,
    pub logging: Option<Logging>,
    pub origins: Vec<Origin<R>>,
    pub origin_groups: Vec<OriginGroup>,
    pub default_cache_behavior: Behavior<R>,
    pub cache_behaviors: Vec<Behavior<R>>,
    pub custom_error_responses: Vec<ErrorResponse>,
    pub tags: Tags,
    #[serde(rename = "viewerMTLS", skip_serializing_if = "is_unset")]
    pub viewer_mtls: Option<ViewerMtls>,
    #[serde(rename = "anycastIPListID", skip_serializing_if = "is_unset")]
    pub anycast_ip_list_id: Text,
}

/// Annotations hold digests of serialised configurations, so a newer field is left out while it is unset.
fn is_unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, Hash, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ViewerMtls {
    pub mode: ViewerMtlsMode,
    #[serde(rename = "trustStoreID")]
    pub trust_store_id: Text,
    #[serde(skip_serializing_if = "is_unset")]
    pub advertise_trust_store_ca_names: bool,
    #[serde(skip_serializing_if = "is_unset")]
    pub ignore_certificate_expiry: bool,
}

#[derive(Clone, Debug, Hash, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Certificate<R = Text> {
    pub arn: R,
    pub minimum_protocol_version: Text,
}

#[derive(Clone, Debug, Hash, PartialEq, Serialize)]
pub struct GeoRestriction {
    pub kind: GeoRule,
    pub countries: Set,
}

#[derive(Clone, Debug, Default, Hash, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Logging {
    /// The bucket's host name.
    pub bucket: Text,
    pub prefix: Text,
    pub include_cookies: bool,
}

#[derive(Clone, Debug, Hash, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Origin<R = Text> {
    pub id: Text,
    pub domain_name: R,
    pub path: Text,
    pub headers: BTreeMap<Text, Secret<R>>,
    pub connection_attempts: i64,
    pub connection_timeout: i64,
    pub shield_region: Text,
    #[serde(rename = "originAccessControlID")]
    pub access_control_id: R,
    /// Zero is none.
    #[serde(skip_serializing_if = "is_unset")]
    pub response_completion_timeout: i64,
    #[serde(flatten)]
    pub kind: OriginKind<R>,
}

#[derive(Clone, Debug, Hash, PartialEq, Serialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum OriginKind<R = Text> {
    S3 {
        /// The bare id.
        #[serde(rename = "originAccessIdentityID")]
        identity: R,
    },
    Custom {
        protocol_policy: OriginProtocolPolicy,
        http_port: i64,
        https_port: i64,
        ssl_protocols: Set,
        read_timeout: i64,
        keepalive_timeout: i64,
        /// Empty is IPv4.
        #[serde(skip_serializing_if = "is_unset")]
        ip_address_type: Text,
    },
    Vpc {
        #[serde(rename = "vpcOriginID")]
        id: R,
        read_timeout: i64,
        keepalive_timeout: i64,
        /// Empty is the distribution's own account.
        #[serde(rename = "vpcOriginOwnerID", skip_serializing_if = "is_unset")]
        owner: Text,
    },
}

/// An origin header's value, which often authenticates CloudFront to the origin.
#[derive(Clone, Hash, PartialEq, Serialize)]
pub struct Secret<R = Text>(pub R);

impl<R> fmt::Debug for Secret<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("(hidden)")
    }
}

#[derive(Clone, Debug, Hash, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OriginGroup {
    pub id: Text,
    /// The primary, then the fallback.
    pub members: Vec<Text>,
    pub status_codes: BTreeSet<i64>,
}

#[derive(Clone, Debug, Default, Hash, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Behavior<R = Text> {
    pub path_pattern: PathPattern,
    #[serde(rename = "targetOriginID")]
    pub target: Text,
    pub viewer_protocol_policy: ViewerProtocolPolicy,
    pub allowed_methods: Set,
    pub cached_methods: Set,
    pub compress: bool,
    pub smooth_streaming: bool,
    pub cache_policy: R,
    pub origin_request_policy: R,
    pub response_headers_policy: R,
    #[serde(flatten)]
    pub legacy: Option<LegacyCaching>,
    /// ARNs by event type.
    pub function_associations: BTreeMap<Text, R>,
    pub lambda_function_associations: BTreeMap<Text, Lambda>,
    pub trusted_key_groups: Set<R>,
    pub trusted_signers: Set,
    #[serde(rename = "realtimeLogConfigARN")]
    pub realtime_log_config: Text,
    #[serde(rename = "fieldLevelEncryptionID")]
    pub field_level_encryption: Text,
    #[serde(skip_serializing_if = "is_unset")]
    pub grpc: bool,
}

#[derive(Clone, Debug, Default, Hash, PartialEq, Serialize)]
pub struct LegacyCaching {
    #[serde(rename = "minTTL")]
    pub min_ttl: i64,
    #[serde(rename = "defaultTTL")]
    pub default_ttl: i64,
    #[serde(rename = "maxTTL")]
    pub max_ttl: i64,
    #[serde(rename = "forwardedValues")]
    pub forwarded: Forwarded,
}

#[derive(Clone, Debug, Default, Hash, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Forwarded {
    pub query_string: bool,
    pub query_string_cache_keys: Set,
    pub headers: Set,
    pub cookies: ForwardedCookies,
    pub cookie_names: Set,
}

#[derive(Clone, Debug, Hash, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Lambda {
    pub arn: Text,
    pub include_body: bool,
}

#[derive(Clone, Debug, Hash, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ErrorResponse {
    pub error_code: i64,
    pub response_code: Option<i64>,
    pub response_page_path: Text,
    #[serde(rename = "errorCachingMinTTL")]
    pub min_ttl: i64,
}

impl<R: Reference> Config<R> {
    /// In order of precedence, so the default behavior comes last.
    pub fn behaviors(&self) -> impl Iterator<Item = &Behavior<R>> {
        self.cache_behaviors.iter().chain([&self.default_cache_behavior])
    }

    pub fn behaviors_mut(&mut self) -> impl Iterator<Item = &mut Behavior<R>> {
        self.cache_behaviors
            .iter_mut()
            .chain([&mut self.default_cache_behavior])
    }

    pub fn placed_behaviors(&self) -> impl Iterator<Item = (Place, &Behavior<R>)> {
        (0..self.cache_behaviors.len())
            .map(Place::Behavior)
            .chain([Place::DefaultBehavior])
            .zip(self.behaviors())
    }

    pub fn origin(&self, id: &str) -> Option<&Origin<R>> {
        self.origins.iter().find(|origin| origin.id == id)
    }

    pub fn group(&self, id: &str) -> Option<&OriginGroup> {
        self.origin_groups.iter().find(|group| group.id == id)
    }

    /// The origins that a target stands for, the primary first.
    pub fn origins_behind<'a>(&'a self, target: &'a str) -> impl Iterator<Item = &'a Origin<R>> {
        let members = self.group(target).into_iter().flat_map(|group| &group.members);
        [target]
            .into_iter()
            .chain(members.map(Text::as_str))
            .filter_map(|id| self.origin(id))
    }

    /// The behavior that answers a request for `/`.
    pub fn root_behavior(&self) -> &Behavior<R> {
        let matching = self
            .cache_behaviors
            .iter()
            .find(|behavior| behavior.path_pattern.matches("/"));
        matching.unwrap_or(&self.default_cache_behavior)
    }

    /// The origins that may be asked for `/`. With `ListBucket`, a bucket answers that with a list of every object.
    ///
    /// Code that sees a request may turn its path into `/`, unless it is known not to.
    pub fn origins_asked_for_the_root(&self, is_harmless: impl Fn(&R) -> bool) -> Vec<&Origin<R>> {
        let (mut by_path, mut by_any_means) = (BTreeSet::new(), BTreeSet::new());
        if self.default_root_object.is_empty() {
            by_path.insert(&self.root_behavior().target);
        }
        for behavior in self.behaviors() {
            let may_rewrite = behavior
                .function_associations
                .get(VIEWER_REQUEST)
                .is_some_and(|code| !is_harmless(code))
                || behavior.lambda_function_associations.contains_key(VIEWER_REQUEST);
            if behavior.can_change_its_origin() {
                by_any_means.insert(&behavior.target);
            } else if may_rewrite {
                by_path.insert(&behavior.target);
            }
        }
        let without_a_path = by_path
            .into_iter()
            .flat_map(|target| self.origins_behind(target))
            .filter(|origin| origin.path.is_empty());
        without_a_path
            .chain(by_any_means.into_iter().flat_map(|target| self.origins_behind(target)))
            .collect()
    }

    /// Unless it signs through an access control, CloudFront asks a bucket by the visitor's own protocol.
    pub fn may_use_http_for(&self, origin: &Origin<R>) -> bool {
        let mut open = self.behaviors().filter(|behavior| behavior.allows_http());
        let mut has_plain_visitors =
            || open.any(|one| self.origins_behind(&one.target).any(|other| other.id == origin.id));
        match &origin.kind {
            OriginKind::S3 { .. } => origin.access_control_id.is_empty() && has_plain_visitors(),
            OriginKind::Custom { protocol_policy, .. } => {
                *protocol_policy == OriginProtocolPolicy::HttpOnly
                    || (*protocol_policy == OriginProtocolPolicy::MatchViewer && has_plain_visitors())
            }
            OriginKind::Vpc { .. } => false,
        }
    }

    pub fn secrets(&self) -> impl Iterator<Item = &str> {
        self.origins
            .iter()
            .flat_map(|origin| origin.headers.values())
            .filter_map(|secret| secret.0.known())
    }

    pub fn rename_origin(&mut self, old: &str, new: &str) {
        let origins = self.origins.iter_mut().map(|origin| &mut origin.id);
        let members = self.origin_groups.iter_mut().flat_map(|group| &mut group.members);
        let behaviors = self
            .cache_behaviors
            .iter_mut()
            .chain([&mut self.default_cache_behavior]);
        for id in origins
            .chain(members)
            .chain(behaviors.map(|behavior| &mut behavior.target))
        {
            if id == old {
                *id = new.into();
            }
        }
    }

    /// Takes what decides which request reaches which file. Its parts guard each other, so they move together.
    pub fn take_content(&mut self, source: &Self) {
        self.origins.clone_from(&source.origins);
        self.origin_groups.clone_from(&source.origin_groups);
        self.default_cache_behavior.clone_from(&source.default_cache_behavior);
        self.cache_behaviors.clone_from(&source.cache_behaviors);
        self.default_root_object.clone_from(&source.default_root_object);
        self.custom_error_responses.clone_from(&source.custom_error_responses);
    }

    /// Sorts the lists whose order means nothing.
    pub fn sort(&mut self) {
        self.origins.sort_by(|left, right| left.id.cmp(&right.id));
        self.origin_groups.sort_by(|left, right| left.id.cmp(&right.id));
        self.custom_error_responses.sort_by_key(|response| response.error_code);
    }

    pub fn sorted(mut self) -> Self {
        self.sort();
        self
    }
}

impl<R: Reference> Origin<R> {
    /// The origin access identity, if there is one.
    pub fn identity(&self) -> Option<&R> {
        match &self.kind {
            OriginKind::S3 { identity } if !identity.is_empty() => Some(identity),
            _ => None,
        }
    }

    /// Empty while it is the host of a bucket that has no name yet.
    pub fn host(&self) -> &str {
        self.domain_name.known().unwrap_or_default()
    }

    pub fn is_bucket(&self) -> bool {
        matches!(self.kind, OriginKind::S3 { .. })
    }
}

impl<R: Reference> Behavior<R> {
    pub fn is_default(&self) -> bool {
        self.path_pattern.is_default()
    }

    pub fn allows_http(&self) -> bool {
        self.viewer_protocol_policy == ViewerProtocolPolicy::AllowAll
    }

    pub fn is_signed(&self) -> bool {
        !self.trusted_key_groups.is_empty() || !self.trusted_signers.is_empty()
    }

    /// Lambda@Edge on the origin request can replace the origin, its path and the Host header.
    pub fn can_change_its_origin(&self) -> bool {
        self.lambda_function_associations.contains_key(ORIGIN_REQUEST)
    }

    pub fn has_pattern(&self, pattern: &PathPattern) -> bool {
        self.path_pattern.is_same_as(pattern)
    }

    /// Whether it runs each Lambda of `other`, and the function that `other` has on each of these events.
    pub fn runs_code_of<'a>(&self, other: &Self, mut events: impl Iterator<Item = &'a Text>) -> bool {
        let mut lambdas = other.lambda_function_associations.iter();
        events.all(|event| self.function_associations.get(event) == other.function_associations.get(event))
            && lambdas.all(|(event, lambda)| self.lambda_function_associations.get(event) == Some(lambda))
    }
}
