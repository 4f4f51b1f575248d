//! Origins and origin groups.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use super::choices::OriginProtocolPolicy;
use super::reference::{Ref, Reference};
use super::unset::is_unset;
use crate::cloudfront::names::S3Bucket;
use crate::cloudfront::text::{Set, Text};

#[derive(Clone, Debug, PartialEq, Serialize)]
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
    /// In seconds. Zero means no limit.
    #[serde(skip_serializing_if = "is_unset")]
    pub response_completion_timeout: i64,
    #[serde(flatten)]
    pub kind: OriginKind<R>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum OriginKind<R = Text> {
    S3 {
        /// The id, without the API's `origin-access-identity/cloudfront/` before it.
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
        /// Empty means IPv4.
        #[serde(skip_serializing_if = "is_unset")]
        ip_address_type: Text,
    },
    Vpc {
        #[serde(rename = "vpcOriginID")]
        id: R,
        read_timeout: i64,
        keepalive_timeout: i64,
        /// The account that shares the VPC origin. Empty means the distribution's account.
        #[serde(rename = "vpcOriginOwnerID", skip_serializing_if = "is_unset")]
        owner: Text,
    },
}

/// An origin header's value, which often authenticates CloudFront to the origin.
#[derive(Clone, PartialEq, Serialize)]
pub struct Secret<R = Text>(pub R);

impl<R> fmt::Debug for Secret<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("(hidden)")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OriginGroup {
    pub id: Text,
    /// The primary, then the fallback.
    pub members: Vec<Text>,
    pub status_codes: BTreeSet<i64>,
}

impl<R: Reference> Origin<R> {
    /// The origin access identity, if there is one.
    pub fn identity(&self) -> Option<&R> {
        match &self.kind {
            OriginKind::S3 { identity } if !identity.is_empty() => Some(identity),
            _ => None,
        }
    }

    /// The origin's domain name. Empty while the origin is a bucket that the site composes and that has no name yet.
    pub fn host(&self) -> &str {
        self.domain_name.known_id().unwrap_or_default()
    }

    pub fn is_bucket(&self) -> bool {
        matches!(self.kind, OriginKind::S3 { .. })
    }
}

impl Origin<Ref> {
    /// Where the origin's files are: a bucket or host, and the folder in it. Equal for origins that serve the same
    /// files. A bucket that the site composes is identified by its resource key.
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

impl<R> OriginKind<R> {
    /// The seconds for which CloudFront waits for a response. `None` for a bucket, which has no such setting.
    pub fn read_timeout(&self) -> Option<i64> {
        match self {
            Self::S3 { .. } => None,
            Self::Custom { read_timeout, .. } | Self::Vpc { read_timeout, .. } => Some(*read_timeout),
        }
    }

    /// The seconds for which CloudFront keeps an idle connection. `None` for a bucket, which has no such setting.
    pub fn keepalive_timeout(&self) -> Option<i64> {
        match self {
            Self::S3 { .. } => None,
            Self::Custom { keepalive_timeout, .. } | Self::Vpc { keepalive_timeout, .. } => Some(*keepalive_timeout),
        }
    }
}
