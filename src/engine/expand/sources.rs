//! Asks for, and hands out, what a site reads. It is always from the site's own namespace.

use super::requirements::{Caller, Fetched, Requirement};
use crate::site::{Cluster, Fetch, Source};

pub struct InNamespace<'a> {
    pub namespace: &'a str,
    pub fetched: &'a Fetched<'a>,
}

fn key(source: &Source) -> String {
    format!("{}-{}", source.kind.name().to_ascii_lowercase(), source.name)
}

impl InNamespace<'_> {
    pub fn requirement(&self, source: &Source) -> Requirement {
        Requirement {
            key: key(source),
            api_version: source.kind.api_version().to_owned(),
            kind: source.kind.name().to_owned(),
            name: source.name.to_string(),
            namespace: Some(self.namespace.to_owned()),
            needs_version_2: true,
        }
    }
}

impl Cluster for InNamespace<'_> {
    fn get(&self, source: &Source) -> Fetch<'_> {
        if self.fetched.caller == Caller::Offline {
            let given = self
                .fetched
                .given
                .find(source.kind.name(), self.namespace, &source.name);
            return given.map_or(Fetch::Placeholder, Fetch::Found);
        }
        match self.fetched.answers.get(key(source).as_str()) {
            Some(Some(object)) if object.root().at(&["metadata", "namespace"]).text() == self.namespace => {
                Fetch::Found(object.root())
            }
            Some(_) => Fetch::NotFound,
            None => Fetch::NotFetchedYet,
        }
    }
}
