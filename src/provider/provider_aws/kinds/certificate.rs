//! A certificate on provider-aws, whose status shows only one validation record.

use serde_json::{Value, json};

use super::shared;
use crate::cloudfront::HOME_REGION;
use crate::plan::kinds::certificate::{self, CertificateRequest};
use crate::plan::{CertificateState, Facts, Validation};
use crate::provider::common::managed::{self, for_provider};
use crate::provider::dialect::lists::tag_entries;
use crate::provider::interface::{Codec, ObjectCodec, ObservedCompanion, Placeholders, Reading, Writer};
use crate::provider::json::fields;
use crate::provider::object::{Manifest, ObjectKind};

const ARN: &str = "certificateARN";

pub static CODEC: Codec<CertificateRequest> = Codec {
    kind: &certificate::KIND,
    object: ObjectCodec {
        kind: ObjectKind::new("acm", "v1beta1", "Certificate"),
        parts: &[],
        is_named_by_us: false,
        read,
        recover: Some(|key, composed| shared::recover_id(composed.get(key), &[ARN])),
        fake_status,
    },
    encode,
    unsupported: |_| None,
};

fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let status = managed::status(observed.object);
    let record = status.get("resourceRecord");
    let facts = Facts::Certificate {
        arn: status.get(ARN).filled(),
        state: CertificateState::parse(status.get("status").text()),
        validations: Vec::from_iter(Validation::new(record.get("name"), record.get("value"))),
    };
    Reading::of(observed.object, facts)
}

fn encode(request: &CertificateRequest, writer: &Writer) -> Vec<Manifest> {
    let CertificateRequest { names, tags } = request;
    let mut settings = fields! {
        "domainName": names.first(),
        "options": json!({"certificateTransparencyLoggingPreference": "ENABLED"}),
        "region": HOME_REGION,
        "tags": tag_entries(tags),
        "validationMethod": "DNS",
    };
    if names.len() > 1 {
        settings["subjectAlternativeNames"] = json!(names);
    }
    vec![writer.manifest(for_provider(settings))]
}

fn fake_status(certificate: &Value, ids: &Placeholders) -> Value {
    let validation = ids.validation(&certificate["spec"]["forProvider"]["domainName"]);
    let record = json!({"name": validation.name, "value": validation.value});
    json!({"atProvider": {ARN: ids.certificate_arn(), "resourceRecord": record, "status": "ISSUED"}})
}
