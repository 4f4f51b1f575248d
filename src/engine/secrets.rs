//! The Secrets that a site reads, always from its own namespace.

use super::requirements::{Caller, Fetched, Requirement};
use crate::site::{Secret, Secrets};

pub struct InNamespace<'a> {
    pub namespace: &'a str,
    pub fetched: &'a Fetched<'a>,
}

fn key(name: &str) -> String {
    ["secret-", name].concat()
}

impl InNamespace<'_> {
    pub fn requirement(&self, name: &str) -> Requirement {
        Requirement {
            key: key(name),
            api_version: "v1".to_owned(),
            kind: "Secret".to_owned(),
            name: name.to_owned(),
            namespace: Some(self.namespace.to_owned()),
            needs_version_2: true,
        }
    }
}

impl Secrets for InNamespace<'_> {
    fn get(&self, name: &str) -> Secret<'_> {
        if self.fetched.caller == Caller::Offline {
            return self.fetched.given.find("Secret", self.namespace, name).map_or(Secret::Placeholder, Secret::Found);
        }
        match self.fetched.answers.get(key(name).as_str()) {
            Some(Some(secret)) if secret.root().at(&["metadata", "namespace"]).text() == self.namespace => {
                Secret::Found(secret.root())
            }
            Some(_) => Secret::NotFound,
            None => Secret::NotFetchedYet,
        }
    }
}
