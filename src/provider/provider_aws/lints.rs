//! What provider-aws does with a Distribution that is not at its fixed point, the spec that it neither rewrites nor
//! finds different.

use serde_json::Value;

use super::observed::CONFIG;
use crate::document::{Change, Code, Diagnostic, Node, Path, Severity};
use crate::plan::Quirk;
use crate::provider::dialect::is_blank;
use crate::provider::interface::{Consequence, Crd, Lints};

pub const LINTS: Lints = Lints {
    crd: CRD,
    consequence,
    unreadable,
    order_warnings: |_| Vec::new(),
};

const CRD: Crd = Crd {
    versions: &["v1alpha1"],
    wraps_blocks_in: None,
    // Older versions have `providerRef`.
    spec_fields: &[
        "deletionPolicy",
        "forProvider",
        "managementPolicies",
        "providerConfigRef",
        "providerRef",
        "publishConnectionDetailsTo",
        "writeConnectionSecretToRef",
    ],
    required: &[&["spec", "forProvider", CONFIG], &["spec", "forProvider", "region"]],
    required_to_write: &[],
    extra_fields: &[
        "callerReference",
        "staging",
        "continuousDeploymentPolicyID",
        "aCMCertificateARN",
        "iamCertificateID",
        "whitelistedNames.quantity",
        "members.quantity",
    ],
    lacking_fields: &["acmCertificateARN", "vpcOriginConfig"],
    repeated_in: None,
};

const NEVER_READ: [&str; 2] = ["staging", "continuousDeploymentPolicyID"];

static REFILLED: Quirk = Quirk {
    code: Code::Refilled,
    reason: "provider-aws fills it into the list, and the Composition wipes it again",
    fix: "state it in full",
};
static EMPTY_LIST: Quirk = Quirk {
    code: Code::ReadBackDiffers,
    reason: "provider-aws reads an empty list back as absent, and finds the two different",
    fix: "leave items out",
};
static UNREAD: Quirk = Quirk {
    code: Code::ReadBackDiffers,
    reason: "provider-aws never reads it back as it is written here",
    fix: "leave it out",
};
static REWRITTEN: Quirk = Quirk {
    code: Code::ReadBackDiffers,
    reason: "CloudFront stores another value, and provider-aws compares exactly",
    fix: "write what it stores",
};
static UNSORTED: Quirk = Quirk {
    code: Code::ListOrder,
    reason: "CloudFront returns them by ascending code, and provider-aws compares by position",
    fix: "sort them",
};
static STALE_CERTIFICATE: Quirk = Quirk {
    code: Code::Refilled,
    reason: "left to provider-aws it keeps the old ARN after a rotation, which updates for ever",
    fix: "state it",
};
static MIXED_CACHING: Quirk = Quirk {
    code: Code::Conflict,
    reason: "CloudFront takes no TTL beside a cache policy",
    fix: "leave it out",
};

pub fn reads_back(path: &[String]) -> bool {
    match path {
        [first, .., last] if first == "cacheBehaviors" => last != "functionAssociations",
        [.., last] => last != "originAccessControlID" && !NEVER_READ.contains(&last.as_str()),
        [] => true,
    }
}

fn consequence(change: &Change) -> Option<Consequence> {
    let field = change.fields().next_back()?;
    if change.reordered {
        let is_compared_by_position = change.fields().any(|field| field == "customErrorResponses");
        return if is_compared_by_position {
            Some((Severity::UpdatesForEver, &UNSORTED))
        } else {
            None
        };
    }
    if field == "cloudFrontDefaultCertificate" || change.is_reshuffle() {
        return None;
    }
    match (&change.old, &change.new) {
        (None | Some(Value::Null), _) => missing_field_consequence(change, field),
        (Some(_), Some(_)) => Some((Severity::UpdatesForEver, &REWRITTEN)),
        (Some(_), None) if field.ends_with("TTL") => Some((Severity::Refused, &MIXED_CACHING)),
        (Some(stated), None) if field == "items" && is_blank(stated) => Some((Severity::UpdatesForEver, &EMPTY_LIST)),
        (Some(_), None) => Some((Severity::UpdatesForEver, &UNREAD)),
    }
}

/// The consequence of a field that the spec leaves out. Outside a list, the provider writes the value into the spec
/// once, and it stays.
fn missing_field_consequence(change: &Change, field: &str) -> Option<Consequence> {
    let is_inside_list = change.is_inside_list();
    if is_inside_list && change.new.is_some() {
        Some((Severity::GenerationClimbs, &REFILLED))
    } else if !is_inside_list && field == "certificate" {
        Some((Severity::Warning, &STALE_CERTIFICATE))
    } else {
        None
    }
}

fn unreadable(config: Node) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for field in NEVER_READ {
        if !is_blank(&config.get(field).to_json()) {
            diagnostics.push(Diagnostic {
                fix: "use another provider for continuous deployment".to_owned(),
                severity: Severity::UpdatesForEver,
                ..UNREAD.at(Path::from("spec.forProvider.distributionConfig").field(field))
            });
        }
    }
    diagnostics
}
