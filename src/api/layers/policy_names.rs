//! The input's `policies`: names for the policies that an account's sites share.

use std::collections::BTreeMap;

use super::words::NONE;
use crate::cloudfront::managed_policies::{CACHE, ORIGIN_REQUEST, RESPONSE_HEADERS};
use crate::cloudfront::names::is_uuid;
use crate::document::{Code, Diagnostics, Node, Path};

/// Ids by name, both in lower case.
#[derive(Default)]
pub struct PolicyNames(BTreeMap<String, String>);

impl PolicyNames {
    /// Adds those of one layer. They are read before the rest of it, which may use them.
    pub fn add(&mut self, layer: Node, root: &'static str, found: &mut Diagnostics) {
        let mut entries: Vec<_> = layer.field("policies").entries().collect();
        entries.sort_by_key(|(name, _)| *name);
        for (name, id) in entries {
            let path = || Path::from(root).field("policies").field(name).fit_to_print();
            let is_managed = [CACHE, ORIGIN_REQUEST, RESPONSE_HEADERS]
                .iter()
                .any(|all| all.id(name).is_some());
            if is_managed || name.is_empty() || name.eq_ignore_ascii_case(NONE) || is_uuid(name) {
                found.error(
                    Code::Duplicate,
                    path(),
                    "this name has a meaning already",
                    "choose another",
                );
            } else if !is_uuid(id.text()) {
                found.error(
                    Code::Malformed,
                    path(),
                    "is not a policy's id",
                    "give its id, which is a UUID",
                );
            }
            self.0.insert(name.to_ascii_lowercase(), id.text().to_ascii_lowercase());
        }
    }

    pub fn id(&self, name: &str) -> Option<&str> {
        self.0.get(&name.to_ascii_lowercase()).map(String::as_str)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn by_id(&self) -> BTreeMap<String, String> {
        self.0.iter().map(|(name, id)| (id.clone(), name.clone())).collect()
    }

    pub fn has_id(&self, id: &str) -> bool {
        self.0.values().any(|own| own == id)
    }
}
