//! Refuses what needs a namespace on Crossplane 1.x.
//!
//! Crossplane 1.x reads nothing from a namespace, and keeps no namespace in its references. It would lose track of a
//! namespaced object at once, and create another object on every reconcile.

use crate::document::{Code, Diagnostic, Diagnostics, quoted};
use crate::engine::answer::Desired;
use crate::engine::call::Call;
use crate::engine::requirements::{Caller, Requirement};
use crate::plan::kinds::record::Zone;
use crate::site::Site;

/// Adds an error if the caller is Crossplane 1.x and the site needs a namespace. Returns a `version_probe` where the
/// version matters and the request does not state it.
pub fn check(call: &Call, site: &Site, resources: &[Desired], diagnostics: &mut Diagnostics) -> Option<Requirement> {
    if !may_be_version_1(call) {
        return None;
    }
    let refusal = namespace_refusal(call, site, resources)?;
    if call.fetched.caller == Caller::Crossplane1 {
        diagnostics.add(refusal);
    }
    Some(version_probe())
}

fn may_be_version_1(call: &Call) -> bool {
    // Only a legacy (v1-style) composite has this field directly in its spec.
    let is_legacy = call.composite.root().at(&["spec", "compositionRevisionRef"]).exists();
    is_legacy && !call.fetched.states_capabilities && call.fetched.caller != Caller::Offline
}

/// The error for the first feature of the site that needs a namespace. `None` if no feature does.
fn namespace_refusal(call: &Call, site: &Site, resources: &[Desired]) -> Option<Diagnostic> {
    if let Some(source) = site.sources.first() {
        let name = quoted(&source.name);
        let fault = format!("reading the {} {name} needs Crossplane 2.0", source.kind.name());
        let fix = "upgrade Crossplane, or remove what names it";
        return Some(Diagnostic::refusal(Code::Unsupported, "spec.parameters", fault, fix));
    }
    if site.outputs.is_some() {
        let fault = "a ConfigMap needs Crossplane 2.0";
        let fix = "upgrade Crossplane, or read the status";
        return Some(Diagnostic::refusal(
            Code::Unsupported,
            "spec.parameters.outputs",
            fault,
            fix,
        ));
    }
    let mut aliases = site.config.aliases.iter();
    if aliases.any(|name| site.zones.zone_for_records_of(name) == Some(Zone::ExternalDns)) {
        let path = call.layers().in_input("dns.externalDNS");
        let fault = "a DNSEndpoint needs Crossplane 2.0";
        let fix = "upgrade Crossplane, or give the site a zone";
        return Some(Diagnostic::refusal(Code::Unsupported, path, fault, fix));
    }

    let is_namespaced = |resource: &&Desired| resource.object.root().at(&["metadata", "namespace"]).exists();
    let Desired { key, object, .. } = resources.iter().find(is_namespaced)?;
    let kind = object.root().get("kind").text();
    let path = call.layers().in_input("provider");
    let fault = format!("the site needs a namespaced {kind} ({key}), which Crossplane 1.x cannot compose");
    let fix = "upgrade to Crossplane 2, or use aws.upbound.io without routing, redirects, redirectFrom and functions";
    Some(Diagnostic::refusal(Code::Unsupported, path, fault, fix))
}

/// A requirement that reveals Crossplane's version. It asks for an object that does not exist, only to see which field
/// of the next request has the answer.
fn version_probe() -> Requirement {
    Requirement {
        key: "crossplane-version".to_owned(),
        api_version: "apiextensions.crossplane.io/v1".to_owned(),
        kind: "Composition".to_owned(),
        name: "version-probe.cloudfront.fn.crossplane.io".to_owned(),
        namespace: None,
        needs_version_2: false,
    }
}
