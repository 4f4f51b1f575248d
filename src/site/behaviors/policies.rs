//! The policies that a site composes. An account has room for 20 of each type, so equal policies are made once.
//!
//! A policy's key has a digest of its content. So an edit replaces the policy, since ACK cannot update one.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::cloudfront::{Ref, Text};
use crate::document::{Code, Diagnostics, Path};
use crate::plan::{Content, Limits};
use crate::site::own_resource::OwnResource;

/// A site's policies of one kind.
pub struct Policies<'a, T> {
    key_of: fn(&T) -> Text,
    provider: &'a dyn Limits,
    keys_by_content: BTreeMap<String, Text>,
    composed: Vec<OwnResource>,
}

impl<'a, T: Content + Serialize> Policies<'a, T> {
    pub fn new(key_of: fn(&T) -> Text, provider: &'a dyn Limits) -> Self {
        Self {
            key_of,
            provider,
            keys_by_content: BTreeMap::new(),
            composed: Vec::new(),
        }
    }

    /// Refers to a policy that has the effect of `content`, and composes `content` if there is none yet. `normalised`
    /// is `content` with its header names in lower case.
    pub fn refer_to(&mut self, normalised: &T, content: T, path: Path, diagnostics: &mut Diagnostics) -> Ref {
        let normalised = serde_json::to_string(normalised).unwrap_or_default();
        let key = match self.keys_by_content.get(&normalised) {
            Some(key) => key.clone(),
            None => {
                let key = self.compose(content, path, diagnostics);
                self.keys_by_content.insert(normalised, key.clone());
                key
            }
        };
        // Without its policy a behavior would cache what it must not, or lack its security headers.
        Ref::Own { key, is_required: true }
    }

    pub fn into_resources(self) -> Vec<OwnResource> {
        self.composed
    }

    /// Returns the new policy's key.
    fn compose(&mut self, content: T, path: Path, diagnostics: &mut Diagnostics) -> Text {
        if let Some(unsupported) = self.provider.unsupported(&content) {
            diagnostics.add(unsupported.at(path.clone()));
        }
        if let Some(quota) = &content.kind().quota
            && self.composed.len() == quota.most
        {
            let fault = format!(
                "is over the default quota of {} such policies in an account",
                quota.most
            );
            let fix = "let behaviors share the same settings";
            diagnostics.warn(Code::OverQuota, path.clone(), fault, fix);
        }
        let key = (self.key_of)(&content);
        self.composed.push(OwnResource::new(key.clone(), path, content));
        key
    }
}
