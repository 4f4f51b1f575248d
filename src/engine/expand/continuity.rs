//! Refuses to move a site to another provider or account. Crossplane would make new objects, and strand the old ones.

use super::diagnostics::SiteDiagnostics;
use super::resolved::Resolved;
use crate::document::{Code, quoted};
use crate::plan::kinds::lookup;
use crate::plan::{DISTRIBUTION, Opened};
use crate::provider::{self, Composed, provider_config};
use crate::rollout::SAFE_MOVE;

pub fn check(resolved: &Resolved, composed: &Composed, diagnostics: &mut SiteDiagnostics) {
    let provider = resolved.provider.capabilities().name;
    let managed = || {
        composed
            .iter()
            .filter(|(key, object)| is_our_managed_resource(key, object))
    };

    for (_, object) in managed() {
        if provider_of(object.api_version).is_some_and(|other| other != provider) {
            let path = resolved.layers.in_input("provider");
            let fault = format!(
                "is {provider}, but the site's resources are of {}",
                quoted(object.api_version)
            );
            diagnostics.in_request.error(Code::CannotMove, path, fault, SAFE_MOVE);
            return;
        }
    }
    for (key, object) in managed() {
        // A zone is in one account, so giving a DNS record another provider configuration strands nothing.
        if let Some(old) = provider_config::recorded(object, resolved.site.provider_config.as_ref())
            && !lookup::is_in_a_zone(key)
        {
            let fault = format!("was {} and cannot change", quoted(&old));
            diagnostics
                .in_parameters
                .error(Code::CannotMove, "providerConfigRef", fault, SAFE_MOVE);
            return;
        }
    }
}

fn is_our_managed_resource(key: &str, object: &Opened) -> bool {
    key == DISTRIBUTION || (provider::is_ours(object) && provider::is_managed(object))
}

/// The provider in an API version: `aws.upbound.io` for `cloudfront.aws.upbound.io/v1beta2`.
fn provider_of(api_version: &str) -> Option<&str> {
    let (_service, rest) = api_version.split_once('.')?;
    rest.split('/').next()
}
