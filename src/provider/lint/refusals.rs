//! Why the CRD or CloudFront would refuse a Distribution, beyond the rules for a `Config`.
//!
//! Reading a Distribution into a `Config` fills its gaps and accepts any text, so these faults show only in the
//! manifest.

use super::choices::{invalid_policy_id, unknown_word};
use super::envelope::check_envelope;
use super::types::crd_type_mismatch;
use super::walk::visit_fields;
use crate::document::{Change, Code, Diagnostic, Node, Path, Severity};
use crate::plan::{Opened, Quirk};
use crate::provider::dialect::{block, has_entries};
use crate::provider::interface::{Consequence, Provider};

static REQUIRED: Quirk = Quirk {
    code: Code::Missing,
    reason: "CloudFront requires it",
    fix: "state it",
};

pub fn refusals(provider: &Provider, distribution: &Opened) -> Vec<Diagnostic> {
    let root = Path::of_fields(provider.config_path());
    let config = provider.sent(distribution);
    let mut diagnostics = check_envelope(provider, distribution);

    let is_multi_tenant = config.field("connectionMode").text() == "tenant-only";
    visit_fields(provider.dialect(), config, &root, |field| {
        diagnostics.extend(crd_type_mismatch(provider, distribution, field));
        if !(is_multi_tenant && field.name == "priceClass") {
            diagnostics.extend(unknown_word(field.at, field.name, field.value));
            diagnostics.extend(invalid_policy_id(field.at, field.name, field.value));
        }
    });
    diagnostics.extend(missing_support_method(config, &root));

    let creates = provider.observe_distribution(distribution).is_controlled && !provider.adopts(distribution);
    // upjet's CRDs require these two fields themselves.
    if creates && config.exists() && !provider.dialect().is_terraform {
        if !has_entries(config.get("origins")) {
            diagnostics.push(REQUIRED.at(root.join("origins")));
        }
        if !config.get("defaultCacheBehavior").exists() {
            diagnostics.push(REQUIRED.at(root.join("defaultCacheBehavior")));
        }
    }
    diagnostics
}

fn missing_support_method(config: Node, root: &Path) -> Option<Diagnostic> {
    let certificate = block(config.field("viewerCertificate"));
    let states = |name| certificate.field(name).filled().is_some();
    let has_custom_certificate = states("acmCertificateARN") || states("iamCertificateID");
    if !has_custom_certificate || states("sslSupportMethod") {
        return None;
    }
    let path = root.join("viewerCertificate.sslSupportMethod");
    Some(Diagnostic::refusal(
        Code::Missing,
        path,
        "CloudFront requires it beside a certificate",
        "write \"sni-only\"",
    ))
}

/// The consequence, on any provider, of a `change` that adds a field which CloudFront requires. `None` for any other
/// change.
pub fn missing_requirement(change: &Change) -> Option<Consequence> {
    let field = change.fields().next_back()?;
    let required = [
        "viewerProtocolPolicy",
        "cachePolicyID",
        "targetOriginID",
        "originProtocolPolicy",
    ];
    let is_required = required.iter().any(|name| name.eq_ignore_ascii_case(field));
    if is_required && change.old.is_none() {
        Some((Severity::Refused, &REQUIRED))
    } else {
        None
    }
}
