//! The context in which any object of a site is written.

use crate::plan::{DistributionFacts, Management, ProviderConfig};
use crate::provider::object::Composed;

#[derive(Clone, Copy)]
pub struct WriteContext<'a> {
    /// The observed objects.
    pub composed: &'a Composed<'a>,
    /// `None` until the Distribution is observed.
    pub distribution: Option<&'a DistributionFacts<'a>>,
    /// The site's management policies.
    pub management: Management,
    /// The namespace of the objects that need one.
    pub namespace: &'a str,
    pub provider_config: Option<&'a ProviderConfig>,
    /// The provider configuration for DNS records. With `None`, they use `provider_config`.
    pub dns_provider_config: Option<&'a ProviderConfig>,
    pub environment_config: Option<&'a str>,
}
