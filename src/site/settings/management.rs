//! Who manages the site's resources, and how far.

use super::{Site, filled};
use crate::api::parameters::{Parameters, ProviderConfigRef};
use crate::cloudfront::names::is_resource_id;
use crate::document::{Code, Diagnostics, quoted};
use crate::plan::{Limits, Management, ProviderConfig};

pub fn resolve(stated: &mut Parameters, site: &mut Site, provider: &dyn Limits, found: &mut Diagnostics) {
    site.distribution_id = filled(stated.distribution_id.take()).map(String::from);
    if let Some(id) = site.distribution_id.as_ref().filter(|id| !is_resource_id(id)) {
        found.error(
            Code::Malformed,
            "distributionID",
            format!("{} is not a distribution's id", quoted(id)),
            "give one such as E2QWRUHEXAMPLE",
        );
    }
    site.management = match &stated.management_policies {
        None if site.distribution_id.is_some() => Management::OBSERVE,
        None => Management::UNSET,
        Some(actions) => Management::parse(&actions.iter().map(|action| action.0.as_str()).collect::<Vec<_>>()).unwrap_or_else(|| {
            let fix = "use [\"*\"] alone, [], or a set with Observe; Delete needs Create unless Observe is all there is besides";
            found.error(Code::NotAllowed, "managementPolicies", "Crossplane does not support this set", fix);
            Management::UNSET
        }),
    };
    if site.management.create && !site.management.update {
        found.warn(
            Code::Surprising,
            "managementPolicies",
            "without Update, nothing changes after it is created, a bucket's grant included",
            "add Update",
        );
    }
    site.provider_config = stated.provider_config_ref.as_ref().map(provider_config);
    provider.check_management(site.management, site.provider_config.as_ref(), found);
}

pub fn provider_config(ProviderConfigRef { name, kind }: &ProviderConfigRef) -> ProviderConfig {
    ProviderConfig {
        name: filled(name.as_deref()).map_or_else(|| "default".to_owned(), String::from),
        kind: filled(kind.clone()).map(String::from),
    }
}
