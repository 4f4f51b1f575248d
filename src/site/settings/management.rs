//! Who manages the site's resources, and how far.

use std::collections::BTreeSet;

use crate::api::parameters::{Parameters, ProviderConfigRef};
use crate::api::words::ManagementAction;
use crate::cloudfront::names::is_resource_id;
use crate::document::{Code, Diagnostics, quoted};
use crate::plan::{Limits, Management, ProviderConfig};
use crate::site::optional::non_empty;

pub struct SiteManagement {
    /// The existing distribution that the site adopts.
    pub distribution_id: Option<String>,
    pub policies: Management,
    pub provider_config: Option<ProviderConfig>,
}

impl SiteManagement {
    pub fn only_observes_an_adopted_distribution(&self) -> bool {
        self.distribution_id.is_some() && !self.policies.writes()
    }
}

pub fn resolve(stated: &Parameters, provider: &dyn Limits, diagnostics: &mut Diagnostics) -> SiteManagement {
    let distribution_id = non_empty(stated.distribution_id.as_deref()).map(String::from);
    if let Some(id) = &distribution_id
        && !is_resource_id(id)
    {
        let fault = format!("{} is not a distribution's id", quoted(id));
        let fix = "give one such as E2QWRUHEXAMPLE";
        diagnostics.error(Code::Malformed, "distributionID", fault, fix);
    }

    let policies = match &stated.management_policies {
        Some(actions) => parse_policies(actions, diagnostics),
        None if distribution_id.is_some() => Management::OBSERVE,
        None => Management::UNSET,
    };
    if policies.create && !policies.update {
        let fault = "without Update, nothing changes after it is created, a bucket's grant included";
        diagnostics.warn(Code::Surprising, "managementPolicies", fault, "add Update");
    }

    let provider_config = stated.provider_config_ref.as_ref().map(provider_config);
    provider.check_management(policies, provider_config.as_ref(), diagnostics);
    SiteManagement {
        distribution_id,
        policies,
        provider_config,
    }
}

fn parse_policies(actions: &BTreeSet<ManagementAction>, diagnostics: &mut Diagnostics) -> Management {
    let actions: Vec<_> = actions.iter().map(|action| action.0.as_str()).collect();
    if let Some(policies) = Management::parse(&actions) {
        return policies;
    }
    let fault = "Crossplane does not support this set";
    let fix =
        "use [\"*\"] alone, [], or a set with Observe; Delete needs Create unless Observe is all there is besides";
    diagnostics.error(Code::NotAllowed, "managementPolicies", fault, fix);
    Management::UNSET
}

pub fn provider_config(stated: &ProviderConfigRef) -> ProviderConfig {
    ProviderConfig {
        name: non_empty(stated.name.as_deref()).map_or_else(|| "default".to_owned(), String::from),
        kind: non_empty(stated.kind.clone()).map(String::from),
    }
}
