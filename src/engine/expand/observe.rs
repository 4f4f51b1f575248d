//! Opens the composed resources that exist, and reads from them the facts that `rollout` decides by.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::redact::redact;
use super::resolved::Resolved;
use super::{installed_kinds, outputs_name};
use crate::cloudfront::{Config, Text};
use crate::document::Node;
use crate::engine::call::Call;
use crate::engine::requirements::Requirement;
use crate::plan::kinds::function::Function;
use crate::plan::{DistributionFacts, Observed, ShownKey};
use crate::provider::{self, Claims, Composed};
use crate::site::Site;

/// Opens the observed resources. Where an object of ours has lost its annotations, they are recovered as far as
/// possible.
pub fn open<'a>(call: &'a Call, resolved: &Resolved) -> Composed<'a> {
    let claims = Claims {
        is_from_an_earlier_step: &|key| call.desired.contains_key(key),
        is_wanted: &|key| resolved.site.asks_for(key),
        generated_name: &|key| resolved.owner.generate_name(key),
        adopts: resolved.site.distribution_id.is_some(),
    };
    let mut composed = Composed::open(resolved.provider, &call.observed);
    composed.recover(resolved.provider, &claims);
    composed
}

/// Reads the facts for `rollout`. The providers' errors in them are redacted, so a condition may repeat those errors.
pub fn facts<'a>(call: &'a Call, resolved: &Resolved, composed: &'a Composed<'a>) -> Observed<'a> {
    let site = &resolved.site;
    let mut observed = provider::observe(resolved.provider, composed);
    observed.leaving = provider::leaving(resolved.provider, composed, |key| call.fetched.look_up(key));
    observed.is_outputs_name_taken = outputs_name::is_taken(call, site, resolved.sources(call).namespace);
    observed.shown_release = call.composite.root().at(&["status", "release"]).filled();
    let shown_keys = call.composite.root().at(&["status", "signingKeys"]).items();
    observed.shown_signing_keys = shown_keys.map(shown_key).collect();
    observed.missing_kinds = installed_kinds::missing(call, site, resolved.provider, composed);

    redact_passwords(&mut observed, site);
    if let Some(distribution) = &mut observed.distribution {
        redact_origin_headers(distribution, site);
    }
    observed
}

fn shown_key(entry: Node<'_>) -> ShownKey<'_> {
    let [secret_name, name, id] = entry.pick(["secretName", "name", "id"]).map(Node::text);
    ShownKey { secret_name, name, id }
}

/// Asks Crossplane for each dropped object that the site watches. Such an object is no longer observed, so it has to be
/// fetched to see when it is gone.
pub fn leaving_requirements(composed: &Composed) -> Vec<Requirement> {
    let mut requirements = Vec::new();
    for (key, object) in provider::watched(composed) {
        requirements.push(Requirement {
            key,
            api_version: object.api_version,
            kind: object.kind,
            name: object.name,
            namespace: object.namespace,
            needs_version_2: false,
        });
    }
    requirements
}

/// Hides the passwords in the errors of everything but the Distribution.
fn redact_passwords(observed: &mut Observed, site: &Site) {
    let codes = failed_code_with_passwords(observed, site);
    let digests = site.login_digests.iter().map(Text::as_str);
    let secrets = digests.chain(codes.iter().map(String::as_str));

    let resource_failures = observed
        .companions
        .values_mut()
        .map(|companion| &mut companion.health.failure);
    let deletion_failures = observed.leaving.iter_mut().map(|leaving| &mut leaving.failure);
    for failure in resource_failures.chain(deletion_failures).flatten() {
        *failure = redact(failure, secrets.clone().collect());
    }
}

/// The code of each failed function that checks a password, in Base64, as a provider's error would quote it.
fn failed_code_with_passwords(observed: &Observed, site: &Site) -> Vec<String> {
    let mut codes = Vec::new();
    for resource in &site.resources {
        if let Some(function) = resource.content.downcast::<Function>()
            && function.holds_a_password()
            && let Some(companion) = observed.companions.get(&*resource.key)
            && companion.health.failure.is_some()
        {
            codes.push(BASE64_STANDARD.encode(&function.code));
        }
    }
    codes
}

/// Hides the values of origin headers in the Distribution's error, which may quote the wanted, the sent or the accepted
/// configuration.
fn redact_origin_headers(distribution: &mut DistributionFacts, site: &Site) {
    let Some(failure) = &mut distribution.health.failure else {
        return;
    };
    let observed = distribution.sent.iter().chain(&distribution.accepted);
    let secrets = observed.flat_map(Config::secrets).chain(site.config.secrets());
    *failure = redact(failure, secrets.collect());
}
