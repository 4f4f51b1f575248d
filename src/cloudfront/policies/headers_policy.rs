//! What a response headers policy holds, and CloudFront's rules for one.

use std::collections::BTreeMap;

use serde::Serialize;

use super::cache_policy::ALL;
use super::headers::{SecurityHeader, is_listed, is_token};
use super::managed_policies::RESPONSE_HEADERS;
use super::quotas::UNLESS_RAISED;
use super::values::{ALL_METHODS, MAX_TTL, READ_METHODS, set};
use super::{Set, Text};
use crate::document::{Code, Diagnostic, Path};

const CLOUDFRONTS_OWN: &str = "connection content-encoding content-length expect host keep-alive proxy-authenticate \
    proxy-authorization proxy-connection trailer transfer-encoding upgrade via warning x-accel-buffering \
    x-accel-charset x-accel-limit-rate x-accel-redirect x-amz-cf-* x-amzn-auth x-amzn-cf-billing x-amzn-cf-id \
    x-amzn-cf-xff x-amzn-errortype x-amzn-fle-profile x-amzn-header-count x-amzn-header-order \
    x-amzn-lambda-integration-tag x-amzn-requestid x-cache x-edge-* x-forwarded-proto x-real-ip";
const VALUE_QUOTA: usize = 1783;
const CUSTOM_QUOTA: usize = 10;

/// Resource keys hold a digest of it as it is serialised, so that may not change.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct HeadersPolicy {
    /// By name in lower case, each with whether it replaces the origin's.
    pub security: BTreeMap<Text, (SecurityHeader, bool)>,
    /// These all replace the origin's.
    pub custom: BTreeMap<Text, Text>,
    pub removed: Set,
    pub cors: Option<Cors>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cors {
    pub origins: Set,
    pub methods: Set,
    pub headers: Set,
    pub expose_headers: Set,
    pub credentials: bool,
    pub max_age: Option<i64>,
    pub overrides_origin: bool,
}

impl HeadersPolicy {
    /// The content of the managed policy with this id.
    pub fn managed(id: &str) -> Option<Self> {
        let name = RESPONSE_HEADERS.name(id)?.to_ascii_lowercase();
        let mut policy = Self::default();
        if name.contains("securityheaders") {
            for (name, value) in [
                ("referrer-policy", "strict-origin-when-cross-origin"),
                ("strict-transport-security", &format!("max-age={MAX_TTL}")),
                ("x-content-type-options", "nosniff"),
                ("x-frame-options", "SAMEORIGIN"),
                ("x-xss-protection", "1; mode=block"),
            ] {
                let header = SecurityHeader::parse(name, value)?.ok()?;
                policy.security.insert(name.into(), (header, value == "nosniff"));
            }
        }
        let has_preflight = name.contains("preflight");
        policy.cors = name.contains("cors").then(|| Cors {
            origins: set(&[ALL]),
            methods: set(if has_preflight { ALL_METHODS } else { READ_METHODS }),
            // AWS's own list is empty, which no other policy's may be. Browsers allow this one anyway.
            headers: set(&["Accept"]),
            expose_headers: if has_preflight { set(&[ALL]) } else { Set::new() },
            credentials: false,
            max_age: None,
            overrides_origin: false,
        });
        Some(policy)
    }

    /// The id of the managed policy that has the same effect. An origin without headers of its own, such as a
    /// bucket, gives a policy nothing to replace.
    pub fn managed_equal(&self, origin_has_headers: bool) -> Option<&'static str> {
        let effect = |mut policy: Self| {
            policy
                .security
                .values_mut()
                .for_each(|(_, overrides)| *overrides &= origin_has_headers);
            policy
        };
        let own = Some(effect(self.clone()));
        RESPONSE_HEADERS
            .0
            .iter()
            .map(|policy| policy.id)
            .find(|id| Self::managed(id).map(effect) == own)
    }

    /// The same for two that differ only in the letter case of their names.
    pub fn meaning(&self) -> Self {
        Self {
            custom: self
                .custom
                .iter()
                .map(|(name, value)| (name.to_ascii_lowercase(), value.clone()))
                .collect(),
            removed: self.removed.iter().map(|name| name.to_ascii_lowercase()).collect(),
            ..self.clone()
        }
    }

    /// Sets a header in the block that CloudFront demands for it. An empty value removes it.
    /// The diagnostic's path is empty, and no value is repeated in it.
    pub fn set(&mut self, name: &str, value: &str) -> Option<Diagnostic> {
        let refuse = |code, fault: &str, fix: &str| Some(Diagnostic::refusal(code, Path::default(), fault, fix));
        if !is_token(name) {
            return refuse(
                Code::Malformed,
                "is not a header's name",
                "give the name alone, with no colon",
            );
        }
        if is_listed(CLOUDFRONTS_OWN, name) {
            return refuse(
                Code::NotAllowed,
                "CloudFront lets no policy set or remove this header",
                "remove it",
            );
        }
        if !value.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic()) {
            return refuse(
                Code::Malformed,
                "has a character that a header cannot hold",
                "use printable ASCII",
            );
        }
        let lower = Text::from(name.to_ascii_lowercase());
        if value.is_empty() {
            self.security.remove(&lower);
            if lower == "access-control-allow-origin" {
                self.cors = None;
            }
            self.removed.insert(name.into());
            return None;
        }
        match SecurityHeader::parse(name, value) {
            Some(Ok(header)) => drop(self.security.insert(lower, (header, true))),
            Some(Err(allowed)) => {
                return refuse(
                    Code::NotAllowed,
                    "CloudFront cannot send this value",
                    &format!("use {allowed}"),
                );
            }
            None => drop(self.custom.insert(name.into(), value.into())),
        }
        let (fault, fix) = if value.len() > VALUE_QUOTA {
            (
                format!("is over the default quota of {VALUE_QUOTA} characters"),
                "shorten it",
            )
        } else if self.custom.len() == CUSTOM_QUOTA + 1 && self.custom.contains_key(name) {
            (
                format!("is over the default quota of {CUSTOM_QUOTA} custom headers"),
                "use fewer",
            )
        } else {
            return None;
        };
        Some(Diagnostic::warning(
            Code::OverQuota,
            Path::default(),
            fault,
            format!("{fix}, {UNLESS_RAISED}"),
        ))
    }
}
