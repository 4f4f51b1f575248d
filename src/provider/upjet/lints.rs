//! What upjet does with a Distribution that is not at its fixed point.

use serde_json::Value;

use super::Upjet;
use crate::cloudfront::values::is_system_tag;
use crate::document::{Change, Code, Severity};
use crate::plan::{Limits, Opened, Quirk};
use crate::provider::dialect::is_blank;
use crate::provider::findings::{OwnFields, Verdict};
use crate::provider::jobs::Linting;
use crate::provider::managed;
use crate::provider::refusals::Envelope;

const OWN_FIELDS: OwnFields = OwnFields {
    more: "anycastIpListId connectionFunctionAssociation continuousDeploymentPolicyId retainOnDelete staging viewerMtlsConfig waitForDeployment \
        grpcConfig iamCertificateId ipAddressType responseCompletionTimeout ownerAccountId functionArnRef functionArnSelector lambdaArnRef \
        lambdaArnSelector originAccessControlIdRef originAccessControlIdSelector originAccessIdentityRef originAccessIdentitySelector",
    less: "",
    repeated_in: Some("initProvider"),
};
/// The namespaced kind lacks the first two.
static SPEC_FIELDS: [&str; 7] = [
    "deletionPolicy",
    "publishConnectionDetailsTo",
    "forProvider",
    "initProvider",
    "managementPolicies",
    "providerConfigRef",
    "writeConnectionSecretToRef",
];
const REQUIRED_TO_WRITE: [&str; 5] = [
    "forProvider.defaultCacheBehavior",
    "forProvider.enabled",
    "forProvider.origin",
    "forProvider.restrictions",
    "forProvider.viewerCertificate",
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

impl Linting for Upjet {
    fn own_fields(&self) -> OwnFields {
        OWN_FIELDS
    }

    fn envelope(&self, distribution: &Opened) -> Envelope {
        let mut required = vec!["forProvider"];
        if distribution.spec.get("forProvider").exists() && managed::is_controlled(distribution) {
            let initial = distribution.spec.get("initProvider");
            let is_initial = |path: &str| initial.get(path.trim_start_matches("forProvider.")).exists();
            required.extend(REQUIRED_TO_WRITE.into_iter().filter(|path| !is_initial(path)));
        }
        let spec_fields = if self.capabilities().is_namespaced {
            &SPEC_FIELDS[2..]
        } else {
            &SPEC_FIELDS
        };
        let versions: &[_] = if self.capabilities().is_namespaced {
            &["v1beta1"]
        } else {
            &["v1beta1", "v1beta2"]
        };
        Envelope {
            versions,
            spec_fields,
            required,
        }
    }

    fn lint(&self, change: &Change) -> Verdict {
        let field = change.fields().next_back()?;
        match (&change.old, &change.new) {
            _ if change.reordered || change.is_reshuffle() => None,
            (Some(tags), None) if field == "tags" => tags
                .as_object()?
                .keys()
                .any(|key| is_system_tag(key))
                .then_some((Severity::GenerationClimbs, &SYSTEM_TAG)),
            (Some(_), None) if change.fields().next() == Some("tags") => {
                Some((Severity::GenerationClimbs, &SYSTEM_TAG))
            }
            (Some(Value::Array(entries)), None) if entries.is_empty() => {
                Some((Severity::GenerationClimbs, &EMPTY_LIST))
            }
            (Some(old), None)
                if (is_blank(old) && !old.is_object()) || (field == "minimumProtocolVersion" && old == "TLSv1") =>
            {
                None
            }
            (Some(_), None) => Some((Severity::UpdatesForEver, &UNREAD)),
            (Some(old), Some(_)) if !is_blank(old) => Some((Severity::UpdatesForEver, &REWRITTEN)),
            _ => matches!(
                field,
                "allowedMethods" | "cachedMethods" | "originSslProtocols" | "httpPort" | "httpsPort"
            )
            .then_some((Severity::Refused, &REQUIRED)),
        }
    }
}
