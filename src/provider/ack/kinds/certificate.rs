//! A certificate on ACK.

use serde_json::{Value, json};

use super::shared;
use crate::cloudfront::HOME_REGION;
use crate::plan::kinds::certificate::{self, CertificateRequest};
use crate::plan::{CertificateState, Facts, Validation};
use crate::provider::ack::status;
use crate::provider::annotations::REGION;
use crate::provider::dialect::lists::tag_list;
use crate::provider::interface::{Codec, ObjectCodec, ObservedCompanion, Placeholders, Reading, Writer};
use crate::provider::json::{fields, items_of};
use crate::provider::object::Manifest;

pub static CODEC: Codec<CertificateRequest> = Codec {
    kind: &certificate::KIND,
    object: ObjectCodec {
        recover: Some(shared::recover_region),
        fake_status,
        ..shared::object("acm", "Certificate", read)
    },
    encode,
    unsupported: |_| None,
};

fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let object = observed.object;
    let mut validations = Vec::new();
    for validation in object.status.get("domainValidations").items() {
        let record = validation.get("resourceRecord");
        validations.extend(Validation::new(record.get("name"), record.get("value")));
    }
    let facts = Facts::Certificate {
        arn: status::arn(object),
        state: CertificateState::parse(object.status.get("status").text()),
        validations,
    };
    Reading::of(object, facts)
}

fn encode(request: &CertificateRequest, writer: &Writer) -> Vec<Manifest> {
    let CertificateRequest { names, tags } = request;
    let mut manifest = writer.manifest(fields! {
        "domainName": names.first(),
        "keyAlgorithm": "RSA_2048",
        "options": json!({"certificateTransparencyLoggingPreference": "ENABLED"}),
        // ACM lists the first name among the alternatives, and ACK compares them.
        "subjectAlternativeNames": json!(names),
        "tags": tag_list(tags),
    });
    REGION.write(&mut manifest, HOME_REGION);
    vec![manifest]
}

fn fake_status(certificate: &Value, ids: &Placeholders) -> Value {
    let mut validations = Vec::new();
    for host in items_of(&certificate["spec"]["subjectAlternativeNames"]) {
        let record = ids.validation(host);
        validations.push(json!({"resourceRecord": {"name": record.name, "value": record.value}}));
    }
    json!({"ackResourceMetadata": {"arn": ids.certificate_arn()}, "domainValidations": validations, "status": "ISSUED"})
}
