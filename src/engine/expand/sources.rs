//! Requests the Secrets, Ingresses and Services that a site reads, and looks them up. They always come from the site's
//! namespace.

use crate::engine::requirements::{Caller, Fetched, Requirement};
use crate::site::{Cluster, Fetch, Owner, Source};

pub struct Sources<'a> {
    /// The claim's namespace, where the site has a claim.
    pub namespace: &'a str,
    fetched: &'a Fetched<'a>,
}

impl<'a> Sources<'a> {
    pub fn of(owner: &'a Owner, fetched: &'a Fetched<'a>) -> Self {
        let namespace = &owner.namespace;
        Self { namespace, fetched }
    }

    pub fn requirement(&self, source: &Source) -> Requirement {
        Requirement {
            key: requirement_key(source),
            api_version: source.kind.api_version().to_owned(),
            kind: source.kind.name().to_owned(),
            name: source.name.to_string(),
            namespace: Some(self.namespace.to_owned()),
            needs_version_2: true,
        }
    }
}

impl Cluster for Sources<'_> {
    fn get(&self, source: &Source) -> Fetch<'_> {
        if self.fetched.caller == Caller::Offline {
            let files = self.fetched.from_files;
            let object = files.find(source.kind.name(), self.namespace, &source.name);
            return object.map_or(Fetch::Placeholder, Fetch::Found);
        }
        let Some(answer) = self.fetched.answers.get(requirement_key(source).as_str()) else {
            return Fetch::NotFetchedYet;
        };
        match answer {
            Some(object) if object.root().at(&["metadata", "namespace"]).text() == self.namespace => {
                Fetch::Found(object.root())
            }
            _ => Fetch::NotFound,
        }
    }
}

fn requirement_key(source: &Source) -> String {
    format!("{}-{}", source.kind.name().to_ascii_lowercase(), source.name)
}
