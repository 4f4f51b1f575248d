//! What provider-aws does with a Distribution that is not at its fixed point.

use serde_json::Value;

use super::ProviderAws;
use crate::document::{Change, Code, Diagnostic, Path, Severity};
use crate::plan::{Opened, Quirk};
use crate::provider::dialect::is_blank;
use crate::provider::findings::{OwnFields, Verdict};
use crate::provider::jobs::{Distributions, Linting};
use crate::provider::refusals::Envelope;

const OWN_FIELDS: OwnFields = OwnFields {
    more: "callerReference staging continuousDeploymentPolicyID aCMCertificateARN iamCertificateID whitelistedNames.quantity members.quantity",
    less: "acmCertificateARN vpcOriginConfig",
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

impl Linting for ProviderAws {
    fn own_fields(&self) -> OwnFields {
        OWN_FIELDS
    }

    fn envelope(&self, _distribution: &Opened) -> Envelope {
        Envelope {
            versions: &["v1alpha1"],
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
            required: vec!["forProvider.distributionConfig", "forProvider.region"],
        }
    }

    fn lint(&self, change: &Change) -> Verdict {
        let field = change.fields().next_back()?;
        match (&change.old, &change.new) {
            _ if change.reordered => change
                .fields()
                .any(|field| field == "customErrorResponses")
                .then_some((Severity::UpdatesForEver, &UNSORTED)),
            _ if field == "cloudFrontDefaultCertificate" || change.is_reshuffle() => None,
            (None | Some(Value::Null), _) if change.is_inside_list() => {
                change.new.as_ref().map(|_| (Severity::GenerationClimbs, &REFILLED))
            }
            (None | Some(Value::Null), _) => {
                (field == "certificate").then_some((Severity::Warning, &STALE_CERTIFICATE))
            }
            (Some(_), None) if field.ends_with("TTL") => Some((Severity::Refused, &MIXED_CACHING)),
            (Some(old), None) if field == "items" && is_blank(old) => Some((Severity::UpdatesForEver, &EMPTY_LIST)),
            (Some(_), None) => Some((Severity::UpdatesForEver, &UNREAD)),
            (Some(_), Some(_)) => Some((Severity::UpdatesForEver, &REWRITTEN)),
        }
    }

    fn unreadable(&self, distribution: &Opened) -> Vec<Diagnostic> {
        let config = self.sent(distribution);
        let stated = NEVER_READ
            .into_iter()
            .filter(|field| !is_blank(&config.get(field).to_json()));
        let finding = |field| Diagnostic {
            fix: "use another provider for continuous deployment".to_owned(),
            severity: Severity::UpdatesForEver,
            ..UNREAD.at(Path::from("spec.forProvider.distributionConfig").field(field))
        };
        stated.map(finding).collect()
    }
}
