//! The input's `policies`: names for the policies that an account's sites share.

use std::collections::BTreeMap;

use crate::api::words::NONE;
use crate::cloudfront::managed_policies::{CACHE, ORIGIN_REQUEST, RESPONSE_HEADERS};
use crate::cloudfront::names::is_uuid;
use crate::document::{Code, Diagnostics, Node, Path};

/// Ids by name, both in lower case.
#[derive(Default)]
pub struct PolicyNames(BTreeMap<String, String>);

impl PolicyNames {
    /// Adds the names that one layer defines. They are read before the layer's other fields, which may use them.
    pub fn add(&mut self, layer: Node, root: &'static str, diagnostics: &mut Diagnostics) {
        let mut entries: Vec<_> = layer.field("policies").entries().collect();
        entries.sort_by_key(|(name, _)| *name);
        for (name, id) in entries {
            let path = || Path::from(root).field("policies").field(name).escaped_for_display();
            if is_reserved(name) {
                let fault = "this name has a meaning already";
                diagnostics.error(Code::Duplicate, path(), fault, "choose another");
            } else if !is_uuid(id.text()) {
                let fix = "give its id, which is a UUID";
                diagnostics.error(Code::Malformed, path(), "is not a policy's id", fix);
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

    /// The names, keyed by policy id.
    pub fn by_id(&self) -> BTreeMap<String, String> {
        self.0.iter().map(|(name, id)| (id.clone(), name.clone())).collect()
    }

    pub fn has_id(&self, id: &str) -> bool {
        self.0.values().any(|known| known == id)
    }
}

/// Whether the name already has a meaning as a behavior's policy: a managed policy, `None` or an id.
fn is_reserved(name: &str) -> bool {
    let catalogs = [CACHE, ORIGIN_REQUEST, RESPONSE_HEADERS];
    let is_managed = catalogs.iter().any(|catalog| catalog.id(name).is_some());
    is_managed || name.is_empty() || name.eq_ignore_ascii_case(NONE) || is_uuid(name)
}
