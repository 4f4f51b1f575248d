//! What should exist, in a form that is the same for every provider.

use std::sync::Arc;

use super::{Content, Ids, Management};
use crate::cloudfront::Config;

/// One resource under its permanent key. A provider may need several objects for it.
pub struct Step {
    pub key: String,
    /// `None` sends the observed resource again as it was last sent.
    pub resource: Option<Resource>,
    pub management: Management,
    /// Leave the resource in AWS when it is dropped, whatever the management policies.
    pub orphan: bool,
    /// What Crossplane is told of the resource's readiness.
    pub ready: bool,
}

pub enum Resource {
    Distribution(Box<Distribution>),
    Companion(Companion),
}

/// Whatever a site composes beside its Distribution.
pub struct Companion {
    pub content: Arc<dyn Content>,
    /// Its name in AWS. `None` for the kinds whose content says what they are called, such as buckets and records.
    pub name: Option<String>,
    pub ids: Ids,
}

impl Companion {
    /// A companion that needs no name and refers to nothing.
    pub fn of(content: impl Content) -> Self {
        Self {
            content: Arc::new(content),
            name: None,
            ids: Ids::default(),
        }
    }
}

pub struct Distribution {
    /// `None` leaves the observed spec as it is, or empty.
    pub config: Option<Config>,
    /// `config` would serve differently from the current configuration, because the Website was edited.
    pub is_edit: bool,
    /// A later step of the pipeline changes the Distribution, and has done so to this very `config`.
    pub is_amended: bool,
    /// What the later steps make of `config` has changed since the last call.
    pub is_newly_amended: bool,
    /// `None` keeps the `Offer` that is noted on the Distribution.
    pub offer: Option<Offer>,
    pub caller_reference: String,
    /// The id of the distribution that the site adopts.
    pub adopted: Option<String>,
    /// The web ACL that an external one replaced.
    pub replaced_web_acl: Option<String>,
    /// Nothing of the wanted configuration waits for a later update.
    pub is_final: bool,
    /// Something else attaches the web ACL, which has to be put back soon after a provider removes it.
    pub follows_web_acl: bool,
    /// Asks the provider to read the distribution again, once for each token.
    pub reread: Option<String>,
    /// The keys of the resources to watch until they are gone.
    pub leaving: Vec<String>,
}

/// Which configuration we handed on to the later steps of the pipeline. It is noted in an annotation.
#[derive(Clone, Default)]
pub struct Offer {
    /// `Config::digest` of that configuration.
    pub digest: String,
    /// The fields that later steps were last seen to set.
    pub amended: Vec<String>,
    /// A digest of what those steps made of the configuration then. Empty if they set no field.
    pub result: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProviderConfig {
    pub name: String,
    pub kind: Option<String>,
}
