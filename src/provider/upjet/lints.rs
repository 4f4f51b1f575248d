//! What upjet does with a Distribution that is not at its fixed point.

use serde_json::Value;

use crate::cloudfront::values::is_system_tag;
use crate::document::Change;
use crate::provider::Quirk;
use crate::provider::dialect::is_blank;
use crate::provider::findings::{Effect, OwnFields, Verdict};

pub const OWN_FIELDS: OwnFields = OwnFields {
    more: "anycastIpListId connectionFunctionAssociation continuousDeploymentPolicyId retainOnDelete staging viewerMtlsConfig waitForDeployment \
        grpcConfig iamCertificateId ipAddressType responseCompletionTimeout ownerAccountId functionArnRef functionArnSelector lambdaArnRef \
        lambdaArnSelector originAccessControlIdRef originAccessControlIdSelector originAccessIdentityRef originAccessIdentitySelector",
    less: "",
};

static EMPTY_LIST: Quirk = Quirk {
    reason: "upjet's tagger drops an empty list on every pass, and the Composition restores it",
    fix: "leave it out",
};
static SYSTEM_TAG: Quirk = Quirk { reason: "upjet sets or hides this tag itself", fix: "leave it out" };
static UNREAD: Quirk =
    Quirk { reason: "Terraform reads it back as absent, so the plan is never empty", fix: "leave it out" };
static REWRITTEN: Quirk =
    Quirk { reason: "CloudFront stores another value, so the plan is never empty", fix: "write what it stores" };
static REQUIRED: Quirk = Quirk { reason: "Terraform has no default for it", fix: "state it" };

pub fn lint(change: &Change) -> Verdict {
    let field = change.fields().next_back()?;
    match (&change.old, &change.new) {
        _ if change.reordered || change.is_reshuffle() => None,
        (Some(tags), None) if field == "tags" => {
            tags.as_object()?.keys().any(|key| is_system_tag(key)).then_some((Effect::GenerationClimbs, &SYSTEM_TAG))
        }
        (Some(_), None) if change.fields().next() == Some("tags") => Some((Effect::GenerationClimbs, &SYSTEM_TAG)),
        (Some(Value::Array(entries)), None) if entries.is_empty() => Some((Effect::GenerationClimbs, &EMPTY_LIST)),
        (Some(old), None)
            if (is_blank(old) && !old.is_object()) || (field == "minimumProtocolVersion" && old == "TLSv1") =>
        {
            None
        }
        (Some(_), None) => Some((Effect::UpdatesForEver, &UNREAD)),
        (Some(old), Some(_)) if !is_blank(old) => Some((Effect::UpdatesForEver, &REWRITTEN)),
        _ => matches!(field, "allowedMethods" | "cachedMethods" | "originSslProtocols" | "httpPort" | "httpsPort")
            .then_some((Effect::Refused, &REQUIRED)),
    }
}
