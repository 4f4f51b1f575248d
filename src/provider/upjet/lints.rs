//! What upjet does with a Distribution that is not at its fixed point, the spec that upjet neither rewrites nor finds
//! different.

use serde_json::Value;

use crate::cloudfront::values::is_system_tag;
use crate::document::{Change, Code, Severity};
use crate::plan::Quirk;
use crate::provider::dialect::is_blank;
use crate::provider::interface::{Consequence, Crd, Lints};
use crate::provider::json::fields_of;

pub const fn for_crd(crd: Crd) -> Lints {
    Lints {
        crd,
        consequence,
        unreadable: |_| Vec::new(),
        order_warnings: |_| Vec::new(),
    }
}

pub const NAMESPACED_CRD: Crd = Crd {
    versions: &["v1beta1"],
    wraps_blocks_in: None,
    spec_fields: &[
        "forProvider",
        "initProvider",
        "managementPolicies",
        "providerConfigRef",
        "writeConnectionSecretToRef",
    ],
    required: &[&["spec", "forProvider"]],
    required_to_write: &[
        "defaultCacheBehavior",
        "enabled",
        "origin",
        "restrictions",
        "viewerCertificate",
    ],
    extra_fields: &[
        "anycastIpListId",
        "connectionFunctionAssociation",
        "continuousDeploymentPolicyId",
        "retainOnDelete",
        "staging",
        "viewerMtlsConfig",
        "waitForDeployment",
        "grpcConfig",
        "iamCertificateId",
        "ipAddressType",
        "responseCompletionTimeout",
        "ownerAccountId",
        "functionArnRef",
        "functionArnSelector",
        "lambdaArnRef",
        "lambdaArnSelector",
        "originAccessControlIdRef",
        "originAccessControlIdSelector",
        "originAccessIdentityRef",
        "originAccessIdentitySelector",
    ],
    lacking_fields: &[],
    repeated_in: Some("initProvider"),
};

pub const CLUSTER_CRD: Crd = Crd {
    versions: &["v1beta1", "v1beta2"],
    wraps_blocks_in: Some("cloudfront.aws.upbound.io/v1beta1"),
    spec_fields: &[
        "deletionPolicy",
        "publishConnectionDetailsTo",
        "forProvider",
        "initProvider",
        "managementPolicies",
        "providerConfigRef",
        "writeConnectionSecretToRef",
    ],
    ..NAMESPACED_CRD
};

const WITHOUT_DEFAULT: [&str; 5] = [
    "allowedMethods",
    "cachedMethods",
    "originSslProtocols",
    "httpPort",
    "httpsPort",
];

static EMPTY_LIST: Quirk = Quirk {
    code: Code::Refilled,
    reason: "upjet's tagger drops an empty list on every pass, and the Composition restores it",
    fix: "leave it out",
};
static SYSTEM_TAG: Quirk = Quirk {
    code: Code::Refilled,
    reason: "upjet sets or hides this tag itself",
    fix: "leave it out",
};
static UNREAD: Quirk = Quirk {
    code: Code::ReadBackDiffers,
    reason: "Terraform reads it back as absent, so the plan is never empty",
    fix: "leave it out",
};
static REWRITTEN: Quirk = Quirk {
    code: Code::ReadBackDiffers,
    reason: "CloudFront stores another value, so the plan is never empty",
    fix: "write what it stores",
};
static REQUIRED: Quirk = Quirk {
    code: Code::Missing,
    reason: "Terraform has no default for it",
    fix: "state it",
};

fn consequence(change: &Change) -> Option<Consequence> {
    let field = change.fields().next_back()?;
    if change.reordered || change.is_reshuffle() {
        return None;
    }
    match (&change.old, &change.new) {
        (Some(stated), None) => extra_field_consequence(change, field, stated),
        (Some(stated), Some(_)) if !is_blank(stated) => Some((Severity::UpdatesForEver, &REWRITTEN)),
        _ if WITHOUT_DEFAULT.contains(&field) => Some((Severity::Refused, &REQUIRED)),
        _ => None,
    }
}

/// The consequence of a field that is stated, and that the fixed point does not have.
fn extra_field_consequence(change: &Change, field: &str, stated: &Value) -> Option<Consequence> {
    if field == "tags" {
        let has_system_tag = fields_of(stated).any(|(key, _)| is_system_tag(key));
        return if has_system_tag {
            Some((Severity::GenerationClimbs, &SYSTEM_TAG))
        } else {
            None
        };
    }
    if change.fields().next() == Some("tags") {
        return Some((Severity::GenerationClimbs, &SYSTEM_TAG));
    }
    if stated.as_array().is_some_and(Vec::is_empty) {
        return Some((Severity::GenerationClimbs, &EMPTY_LIST));
    }
    let is_zero_value = is_blank(stated) && !stated.is_object();
    let is_default = field == "minimumProtocolVersion" && stated == "TLSv1";
    if is_zero_value || is_default {
        None
    } else {
        Some((Severity::UpdatesForEver, &UNREAD))
    }
}
