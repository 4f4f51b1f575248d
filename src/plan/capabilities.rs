//! What a provider can do, as far as planning needs to know.

use super::{Content, DistributionFacts, Kind, Management, ProviderConfig, Quirk};
use crate::cloudfront::{Config, Ref};
use crate::document::{Diagnostic, Diagnostics};

pub struct Capabilities {
    pub name: &'static str,
    pub is_namespaced: bool,
    /// Buckets are read through an origin access identity, not an access control.
    pub needs_identity: bool,
    pub tags_distributions: bool,
    /// Only one of a certificate's validation records is ever shown.
    pub shows_one_validation: bool,
    /// A request that AWS refused is not tried again.
    pub refusal_is_final: bool,
    /// The status holds the live configuration.
    pub shows_accepted: bool,
    /// It can show where a record points without writing it. A provider that cannot refuses a record that exists.
    pub looks_up_records: bool,
    /// It can delete a bucket's files along with it.
    pub empties_buckets: bool,
    /// How many objects a created bucket takes.
    pub bucket_objects: usize,
    /// How often an object holds its tags, in its spec, status and managed fields.
    pub tag_copies: usize,
    /// Settings of a live distribution that it cannot see, and that its next update erases.
    pub blind_to: &'static [&'static str],
}

impl Capabilities {
    /// The warning about `blind_to`, for a site that adopts a distribution.
    pub fn blind_spots(&self) -> String {
        let name = self.name;
        let settings = self.blind_to.join(", ");
        format!(
            "{name} cannot see these, and its first update turns them off: {settings}; make sure that none is in use"
        )
    }
}

/// What `site` and `rollout` may ask of a provider. The paths of its diagnostics are those of a `Config`.
pub trait Limits {
    fn capabilities(&self) -> &'static Capabilities;
    /// Why it cannot compose this kind, if it cannot.
    fn refusal(&self, kind: &Kind) -> Option<&'static Quirk>;
    /// What it cannot write, or cannot keep quiet.
    fn unsupported_in(&self, config: &Config<Ref>) -> Vec<Diagnostic>;
    /// Why it cannot compose this content, though it has the kind.
    fn unsupported(&self, content: &dyn Content) -> Option<&'static Quirk>;
    /// Reports management settings that it cannot follow.
    fn check_management(&self, management: Management, config: Option<&ProviderConfig>, diagnostics: &mut Diagnostics);
    /// Whether a writer outside the pipeline has set a field of the spec against `config`.
    fn is_rewritten(&self, config: &Config, facts: &DistributionFacts) -> bool;
    /// Puts back into a wanted configuration the accepted values that it cannot change, and names them.
    fn hold(&self, wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic>;
    /// Puts back the newer settings that another writer keeps in the spec, and names them.
    fn hold_foreign(&self, _wanted: &mut Config, _facts: &DistributionFacts) -> Vec<Diagnostic> {
        Vec::new()
    }
}
