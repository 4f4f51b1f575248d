//! What writing any object of a site may depend on.

use crate::plan::{DistributionFacts, Management, ProviderConfig};
use crate::provider::object::Composed;

#[derive(Clone, Copy)]
pub struct WriteContext<'a> {
    pub composed: &'a Composed<'a>,
    pub distribution: Option<&'a DistributionFacts<'a>>,
    /// The site's management policies.
    pub management: Management,
    /// The namespace of the objects that need one.
    pub namespace: &'a str,
    pub provider_config: Option<&'a ProviderConfig>,
    /// The provider configuration of records, if they have their own.
    pub dns_provider_config: Option<&'a ProviderConfig>,
    pub environment_config: Option<&'a str>,
}
