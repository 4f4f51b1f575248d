//! What a provider can do, as far as planning needs to know.

use super::{DistributionFacts, Kind, Management, ProviderConfig, Quirk};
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
}

/// Paths are those of a `Config`.
pub trait Limits {
    fn capabilities(&self) -> &'static Capabilities;
    /// Why it cannot compose this kind, if it cannot.
    fn refusal(&self, kind: Kind) -> Option<&'static Quirk>;
    /// What it cannot write, or cannot keep quiet.
    fn objections(&self, config: &Config<Ref>) -> Vec<Diagnostic>;
    /// Reports management settings that it cannot follow.
    fn check_management(&self, management: Management, config: Option<&ProviderConfig>, found: &mut Diagnostics);
    /// Puts back into a wanted configuration the accepted values that it cannot change, and names them.
    fn hold(&self, wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic>;
}
