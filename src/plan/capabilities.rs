//! What a provider can do, as far as planning needs to know.

use super::{DistributionFacts, Management, ProviderConfig};
use crate::cloudfront::{Config, Ref};
use crate::document::{Diagnostic, Diagnostics};

pub struct Capabilities {
    pub name: &'static str,
    pub is_namespaced: bool,
    /// Buckets are read through an origin access identity, not an access control.
    pub needs_identity: bool,
    pub has_functions: bool,
    pub tags_distributions: bool,
    /// Only one of a certificate's validation records is ever shown.
    pub shows_one_validation: bool,
    /// A request that AWS refused is not tried again.
    pub refusal_is_final: bool,
    /// The status holds the live configuration.
    pub shows_accepted: bool,
    /// What it cannot do quietly.
    pub objections: fn(&Config<Ref>) -> Vec<Diagnostic>,
    /// Reports management settings that it cannot follow.
    pub check_management: fn(Management, Option<&ProviderConfig>, &mut Diagnostics),
    /// Puts back into a wanted configuration the live values that it cannot change.
    pub hold: fn(&mut Config, &DistributionFacts) -> Vec<Diagnostic>,
}
