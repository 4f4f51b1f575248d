//! What ACK does with a Distribution that is not at its fixed point.

use serde_json::Value;

use super::{Ack, quirks};
use crate::cloudfront::Config;
use crate::document::{Change, Code, Diagnostic, Severity};
use crate::plan::{Opened, Quirk};
use crate::provider::findings::{OwnFields, Verdict};
use crate::provider::jobs::{Distributions, Linting};
use crate::provider::refusals::Envelope;

const OWN_FIELDS: OwnFields = OwnFields {
    more: "cacheTagConfig connectionFunctionAssociation connectionMode continuousDeploymentPolicyID staging tenantConfig viewerMtlsConfig \
        acmCertificateRef iamCertificateID ipAddressType originMtlsConfig responseCompletionTimeout s3OriginConfig.originReadTimeout ownerAccountID",
    less: "",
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

impl Linting for Ack {
    fn own_fields(&self) -> OwnFields {
        OWN_FIELDS
    }

    fn envelope(&self, _distribution: &Opened) -> Envelope {
        Envelope {
            versions: &["v1alpha1"],
            spec_fields: &["distributionConfig", "tags"],
            required: vec!["distributionConfig"],
        }
    }

    fn lint(&self, change: &Change) -> Verdict {
        let is_nothing = |side: &Option<Value>| {
            side.as_ref()
                .is_none_or(|value| value.is_null() || value.as_array().is_some_and(Vec::is_empty))
        };
        let quirk = match (is_nothing(&change.old), is_nothing(&change.new)) {
            _ if change.reordered => &REORDERED,
            _ if change.is_reshuffle() => change.is_inside_list().then_some(&REORDERED)?,
            (true, true) => return None,
            // Outside a list, ACK writes it into the spec once and it stays.
            (true, false) => change.is_inside_list().then_some(&WIPED)?,
            (false, _) => &DIFFERENT,
        };
        Some((Severity::UpdatesForEver, quirk))
    }

    fn unreadable(&self, distribution: &Opened) -> Vec<Diagnostic> {
        let config = self.sent(distribution);
        let path = "spec.distributionConfig.viewerCertificate.acmCertificateRef";
        let fault = "ACK swaps it for the ARN after create, and refuses both once the Composition restores it";
        let is_referred = config.at(&["viewerCertificate", "acmCertificateRef"]).exists();
        is_referred
            .then(|| Diagnostic::refusal(Code::Refilled, path, fault, "give acmCertificateARN"))
            .into_iter()
            .collect()
    }

    fn doubts(&self, config: &Config) -> Vec<Diagnostic> {
        quirks::lists_in_unknown_order(config)
    }
}
