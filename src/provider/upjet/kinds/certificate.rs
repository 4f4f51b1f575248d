//! A certificate on upjet.
//!
//! A Certificate's status lags by up to a poll of ten minutes. So we also compose a CertificateValidation, which is
//! Ready as soon as the certificate is issued.

use serde_json::{Value, json};

use super::shared;
use crate::cloudfront::HOME_REGION;
use crate::document::digest;
use crate::plan::kinds::certificate::{self, CertificateRequest};
use crate::plan::{CertificateState, Facts, Opened, Validation};
use crate::provider::annotations::EXTERNAL_NAME;
use crate::provider::common::managed::{self, for_provider};
use crate::provider::dialect::lists::tag_map;
use crate::provider::interface::{Codec, ObjectCodec, ObservedCompanion, Part, Placeholders, Reading, Writer};
use crate::provider::json::{fields, items_of, list_or_null};
use crate::provider::object::{Composed, Manifest, ObjectKind};
use crate::provider::upjet::status;

const OBJECT: ObjectKind = ObjectKind::new("acm", "v1beta2", "Certificate");
const ISSUANCE: Part = Part {
    kind: ObjectKind::new("acm", "v1beta1", "CertificateValidation"),
    key_prefix: "issuance-",
    main_key: certificate_key,
};

pub static CODEC: Codec<CertificateRequest> = Codec {
    kind: &certificate::KIND,
    object: ObjectCodec {
        parts: &[ISSUANCE],
        fake_status,
        ..shared::object(OBJECT, read)
    },
    encode,
    unsupported: |_| None,
};

/// The composition resource name of the CertificateValidation. It depends on the ARN, since that object's ARN cannot be
/// changed, and a certificate that timed out gets a new ARN.
fn issuance_key(arn: &str) -> String {
    ISSUANCE.key(&digest(&[arn], 8))
}

fn certificate_key<'a>(_: &'a str, issuance: &Opened<'a>, composed: &Composed<'a>) -> Option<&'a str> {
    let arn = managed::spec(issuance).get("certificateArn").filled()?;
    for (key, object) in composed.iter() {
        let has_arn = EXTERNAL_NAME.read(object) == Some(arn) || status::id(object) == Some(arn);
        if object.kind == OBJECT.name && has_arn {
            return Some(key);
        }
    }
    None
}

fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let status = managed::status(observed.object);
    let arn = status.get("arn").filled();
    let mut state = CertificateState::parse(status.get("status").text());
    if state == CertificateState::Pending
        && let Some(arn) = arn
        && observed.composed.get(&issuance_key(arn)).health.exists
    {
        state = CertificateState::Issued;
    }
    let mut validations = Vec::new();
    for option in status.get("domainValidationOptions").items() {
        validations.extend(Validation::new(
            option.get("resourceRecordName"),
            option.get("resourceRecordValue"),
        ));
    }
    Reading::of(
        observed.object,
        Facts::Certificate {
            arn,
            state,
            validations,
        },
    )
}

fn encode(request: &CertificateRequest, writer: &Writer) -> Vec<Manifest> {
    let CertificateRequest { names, tags } = request;
    let settings = fields! {
        "domainName": names.first(),
        "region": HOME_REGION,
        "subjectAlternativeNames": list_or_null(names),
        "tags": tag_map(tags),
        "validationMethod": "DNS",
    };
    let mut manifests = vec![writer.manifest(for_provider(settings))];
    if let Some(arn) = managed::status(writer.observed()).get("arn").filled() {
        let settings = fields! {"certificateArn": arn, "region": HOME_REGION};
        manifests.push(writer.part(issuance_key(arn), ISSUANCE.kind, for_provider(settings)));
    } else {
        for (key, _) in writer.observed_parts(ISSUANCE.kind) {
            manifests.extend(writer.resend(key));
        }
    }
    manifests
}

fn fake_status(certificate: &Value, ids: &Placeholders) -> Value {
    let mut options = Vec::new();
    for host in items_of(&certificate["spec"]["forProvider"]["subjectAlternativeNames"]) {
        let record = ids.validation(host);
        options.push(json!({"resourceRecordName": record.name, "resourceRecordValue": record.value}));
    }
    let arn = ids.certificate_arn();
    status::fake(
        certificate,
        json!({"arn": arn, "domainValidationOptions": options, "id": arn, "status": "ISSUED"}),
    )
}
