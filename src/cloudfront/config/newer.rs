//! The settings that CloudFront gained lately, and that not every provider has.

use super::distribution::Config;
use super::origin::OriginKind;
use super::place::Place;
use super::reference::Reference;
use crate::document::Path;

impl<R: Reference> Config<R> {
    /// The paths of the newer settings that are in use. A path names a list entry by its id or pattern.
    pub fn newer_settings(&self) -> Vec<Path> {
        let mut used = Vec::new();
        if self.viewer_mtls.is_some() {
            used.push(Place::Top.path("viewerMTLS"));
        }
        if !self.anycast_ip_list_id.is_empty() {
            used.push(Place::Top.path("anycastIPListID"));
        }
        for origin in &self.origins {
            let path = |field| Path::from("origins").named(origin.id.as_str()).field(field);
            if origin.response_completion_timeout != 0 {
                used.push(path("responseCompletionTimeout"));
            }
            match &origin.kind {
                OriginKind::Custom { ip_address_type, .. } if !ip_address_type.is_empty() => {
                    used.push(path("ipAddressType"));
                }
                OriginKind::Vpc { owner, .. } if !owner.is_empty() => used.push(path("vpcOriginOwnerID")),
                _ => {}
            }
        }
        for behavior in self.behaviors() {
            if behavior.grpc {
                used.push(behavior.path_pattern.path().field("grpc"));
            }
        }
        used
    }

    /// Describes, for a message, each newer setting in use that a Website cannot state.
    pub fn settings_a_website_lacks(&self) -> Vec<String> {
        let mut descriptions = Vec::new();
        if let Some(mtls) = &self.viewer_mtls {
            if mtls.advertise_trust_store_ca_names {
                descriptions.push("viewerMTLS.advertiseTrustStoreCaNames".to_owned());
            }
            if mtls.ignore_certificate_expiry {
                descriptions.push("viewerMTLS.ignoreCertificateExpiry".to_owned());
            }
        }
        for origin in &self.origins {
            if origin.is_bucket() && origin.response_completion_timeout != 0 {
                let id = &origin.id;
                descriptions.push(format!("the response completion timeout of the bucket origin {id}"));
            }
        }
        descriptions
    }

    pub fn without_newer_settings(mut self) -> Self {
        self.viewer_mtls = None;
        self.anycast_ip_list_id.clear();
        for origin in &mut self.origins {
            origin.response_completion_timeout = 0;
            match &mut origin.kind {
                OriginKind::S3 { .. } => {}
                OriginKind::Custom { ip_address_type, .. } => ip_address_type.clear(),
                OriginKind::Vpc { owner, .. } => owner.clear(),
            }
        }
        for behavior in self.behaviors_mut() {
            behavior.grpc = false;
        }
        self
    }

    /// Copies viewer mTLS from `source`, and the HTTP version too, since mTLS excludes HTTP/3.
    pub fn take_mtls(&mut self, source: &Config) {
        self.viewer_mtls.clone_from(&source.viewer_mtls);
        self.http_version.clone_from(&source.http_version);
    }
}
