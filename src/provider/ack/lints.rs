//! What ACK does with a Distribution that is not at its fixed point, the spec that ACK neither rewrites nor finds
//! different.

use serde_json::Value;

use super::order;
use super::spec::CONFIG;
use crate::document::{Change, Code, Diagnostic, Node, Severity};
use crate::plan::Quirk;
use crate::provider::interface::{Consequence, Crd, Lints};

pub const LINTS: Lints = Lints {
    crd: CRD,
    consequence,
    unreadable,
    order_warnings: order::lists_in_unknown_order,
};

const CRD: Crd = Crd {
    versions: &["v1alpha1"],
    wraps_blocks_in: None,
    spec_fields: &[CONFIG, "tags"],
    required: &[&["spec", CONFIG]],
    required_to_write: &[],
    extra_fields: &[
        "cacheTagConfig",
        "connectionFunctionAssociation",
        "connectionMode",
        "continuousDeploymentPolicyID",
        "staging",
        "tenantConfig",
        "viewerMtlsConfig",
        "acmCertificateRef",
        "iamCertificateID",
        "ipAddressType",
        "originMtlsConfig",
        "responseCompletionTimeout",
        "s3OriginConfig.originReadTimeout",
        "ownerAccountID",
    ],
    lacking_fields: &[],
    repeated_in: None,
};

static WIPED: Quirk = Quirk {
    code: Code::ReadBackDiffers,
    reason: "CloudFront fills it in, and ACK finds the list different on every resync",
    fix: "state it in full",
};
static DIFFERENT: Quirk = Quirk {
    code: Code::ReadBackDiffers,
    reason: "CloudFront does not read it back as it is written, and ACK compares exactly",
    fix: "leave it out",
};
static REORDERED: Quirk = Quirk {
    code: Code::ListOrder,
    reason: "CloudFront returns this list in another order, and ACK compares by position",
    fix: "use the order that --fix prints",
};
static CERTIFICATE_REFERENCE: Quirk = Quirk {
    code: Code::Refilled,
    reason: "ACK swaps it for the ARN after create, and refuses both once the Composition restores it",
    fix: "give acmCertificateARN",
};

fn consequence(change: &Change) -> Option<Consequence> {
    let quirk = if change.reordered {
        &REORDERED
    } else if change.is_reshuffle() {
        if !change.is_inside_list() {
            return None;
        }
        &REORDERED
    } else if is_stated(change.old.as_ref()) {
        &DIFFERENT
    } else if is_stated(change.new.as_ref()) && change.is_inside_list() {
        &WIPED
    } else {
        // Outside a list, ACK writes a missing value into the spec once, and it stays.
        return None;
    };
    Some((Severity::UpdatesForEver, quirk))
}

/// Whether ACK sees a value. It treats `[]` as absent.
fn is_stated(value: Option<&Value>) -> bool {
    match value {
        None | Some(Value::Null) => false,
        Some(Value::Array(entries)) => !entries.is_empty(),
        Some(_) => true,
    }
}

fn unreadable(config: Node) -> Vec<Diagnostic> {
    if config.at(&["viewerCertificate", "acmCertificateRef"]).exists() {
        return vec![CERTIFICATE_REFERENCE.at("spec.distributionConfig.viewerCertificate.acmCertificateRef")];
    }
    Vec::new()
}
