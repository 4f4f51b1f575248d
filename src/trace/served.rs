//! The distribution that a request is followed through.

use std::collections::BTreeMap;

use crate::cloudfront::{Config, Ref, Text};
use crate::plan::Content;
use crate::site::{self, EdgeRules, OwnResource, Site};

/// CloudFront's own name, which no file can know.
const ANY_HOST: &str = "placeholder.cloudfront.net";

/// A distribution, with what is known of the functions and policies that it names.
#[derive(Default)]
pub struct Served {
    pub config: Config<Ref>,
    /// The names of policies that are neither managed nor its own, by id.
    pub policy_names: BTreeMap<String, String>,
    pub(super) rules: EdgeRules,
    pub(super) has_external_web_acl: bool,
    domain: Option<Text>,
    resources: Vec<OwnResource>,
}

impl From<Site> for Served {
    fn from(site: Site) -> Self {
        Self {
            config: site.config,
            policy_names: BTreeMap::new(),
            rules: site.edge_rules,
            has_external_web_acl: site.keeps_web_acl,
            domain: site.domain,
            resources: site.resources,
        }
    }
}

impl From<&Config> for Served {
    fn from(config: &Config) -> Self {
        Self {
            config: config.to_refs(),
            ..Self::default()
        }
    }
}

impl Served {
    /// The name under which it is best known.
    pub fn host(&self) -> String {
        match self.domain.as_ref().or(self.config.aliases.first()) {
            Some(name) => name.replace('*', "www"),
            None => ANY_HOST.to_owned(),
        }
    }

    pub fn has_name(&self, host: &str) -> bool {
        let is_under = |parent: &str| host.strip_suffix(parent).is_some_and(|label| !label.is_empty());
        let mut aliases = self.config.aliases.iter();
        aliases.any(|alias| alias == host || alias.strip_prefix('*').is_some_and(is_under))
    }

    pub(super) fn behavior_name(&self, position: usize) -> String {
        match self.config.cache_behaviors.get(position) {
            Some(behavior) => behavior.path_pattern.label().to_owned(),
            None => "default".to_owned(),
        }
    }

    /// The content of the resource that the site composes for a slot.
    pub(super) fn own<T: Content>(&self, reference: &Ref) -> Option<&T> {
        site::content_of(&self.resources, reference)
    }
}
