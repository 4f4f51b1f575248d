//! The other kinds of a site on upjet, where a bucket, a certificate and a function each take several objects.

use serde_json::{Value, json};

use super::bucket::{BLOCK_KIND, CORS_KIND, VERSIONING_KIND, encode_bucket, read_bucket};
use super::function::{encode_function, read_function};
use super::private_origins::{encode_permission, encode_vpc_origin, read_permission, read_vpc_origin};
use crate::cloudfront::{HOME_REGION, HOSTED_ZONE_ID};
use crate::document::{Node, Tree, digest, object, tree};
use crate::plan::Opened;
use crate::plan::kinds::access::AccessControl;
use crate::plan::kinds::certificate::CertificateRequest;
use crate::plan::kinds::record::{Record, RecordType, TTL};
use crate::plan::{CertificateState, Facts, Health, LinkFacts, Validation, kinds};
use crate::provider::companions::{Codec, Companions, ObjectKind, Seen, Writer};
use crate::provider::dialect::blocks;
use crate::provider::dialect::policies::{self, Spelling};
use crate::provider::managed::{self, for_provider};
use crate::provider::{Manifest, Placeholders};

pub static TABLE: Companions = Companions {
    codecs: &[
        &Codec {
            kind: &kinds::access::CONTROL,
            object: with_assigned_id("OriginAccessControl", read_attachment),
            encode: encode_access,
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::bucket::KIND,
            object: ObjectKind {
                service: "s3",
                name: "Bucket",
                parts: &[BLOCK_KIND, "BucketPolicy", CORS_KIND, VERSIONING_KIND],
                is_named_by_us: true,
                read: read_bucket,
                fake_status: with_id,
            },
            encode: encode_bucket,
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::function::KIND,
            object: ObjectKind {
                service: "cloudfront",
                name: "Function",
                parts: &["Secret"],
                is_named_by_us: true,
                read: read_function,
                fake_status: |function, ids| with_outputs(function, json!({"arn": ids.arn, "liveStageEtag": ids.id})),
            },
            encode: encode_function,
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::cache_policy::KIND,
            object: with_assigned_id("CachePolicy", read_attachment),
            encode: |policy, writer| {
                vec![writer.manifest(for_provider(policies::cache_policy(
                    writer.name,
                    policy,
                    Spelling::Upjet,
                )))]
            },
            unsupported: super::attachments::in_cache_policy,
        },
        &Codec {
            kind: &kinds::headers_policy::KIND,
            object: with_assigned_id("ResponseHeadersPolicy", read_attachment),
            encode: |policy, writer| {
                vec![writer.manifest(for_provider(policies::headers_policy(
                    writer.name,
                    policy,
                    Spelling::Upjet,
                )))]
            },
            unsupported: super::attachments::in_headers_policy,
        },
        &Codec {
            kind: &kinds::permission::KIND,
            object: ObjectKind {
                service: "lambda",
                name: "Permission",
                parts: &[],
                is_named_by_us: true,
                read: read_permission,
                fake_status: with_id,
            },
            encode: encode_permission,
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::vpc_origin::KIND,
            object: with_assigned_id("VPCOrigin", read_vpc_origin),
            encode: encode_vpc_origin,
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::certificate::KIND,
            object: ObjectKind {
                service: "acm",
                name: "Certificate",
                parts: &["CertificateValidation"],
                is_named_by_us: false,
                read: read_certificate,
                fake_status: fake_issuance,
            },
            encode: encode_certificate,
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::record::KIND,
            object: ObjectKind {
                service: "route53",
                name: "Record",
                parts: &[],
                is_named_by_us: false,
                read: read_record,
                fake_status: with_id,
            },
            encode: encode_record,
            unsupported: |_| None,
        },
    ],
    refused: &[(&kinds::access::IDENTITY, crate::provider::companions::NO_IDENTITY)],
    lookup: Some(super::lookup::CODEC),
};

const fn with_assigned_id(name: &'static str, read: for<'a> fn(&Seen<'a>) -> (Health, Facts<'a>)) -> ObjectKind {
    ObjectKind {
        service: "cloudfront",
        name,
        parts: &[],
        is_named_by_us: false,
        read,
        fake_status: with_id,
    }
}

const LOST_ID: &str = "; the provider may have stopped before it saved the id, so find it in CloudFront by its name \
    and put its id in that resource's annotation crossplane.io/external-name";

pub const WAITER_PREFIX: &str = "issuance-";

/// The ARN is in the key, since it cannot be changed and a certificate that timed out gets a new one.
fn waiter_key(arn: &str) -> String {
    [WAITER_PREFIX, &digest(&[arn], 8)].concat()
}

/// A status is the spec as it was applied, and what AWS adds to it.
pub fn with_outputs(object: &Value, outputs: Value) -> Value {
    let mut status = object["spec"]["forProvider"].clone();
    if let (Value::Object(status), Value::Object(outputs)) = (&mut status, outputs) {
        status.extend(outputs);
    }
    self::object([("atProvider", status)])
}

fn with_id(object: &Value, ids: &Placeholders) -> Value {
    with_outputs(object, json!({"id": ids.id}))
}

/// The health of something whose name is unique, and whose id AWS assigns.
pub fn health_with_a_way_out(object: &Opened) -> Health {
    let mut health = object.health.clone();
    if let Some(failure) = &mut health.failure
        && failure.contains("AlreadyExists")
    {
        failure.push_str(LOST_ID);
    }
    health
}

fn read_attachment<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let (name, id) = (managed::spec(object).get("name"), managed::status(object).get("id"));
    (health_with_a_way_out(object), Facts::Link(LinkFacts::new(name, id)))
}

fn encode_access(control: &AccessControl, writer: &Writer) -> Vec<Manifest> {
    let name = writer.name;
    let origin_type = control.origin_type();
    let fields = tree([
        ("description", name.into()),
        ("name", name.into()),
        ("originAccessControlOriginType", origin_type.into()),
        ("signingBehavior", "always".into()),
        ("signingProtocol", "sigv4".into()),
    ]);
    vec![writer.manifest(for_provider(fields))]
}

fn read_certificate<'a>(Seen { object, composed, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let status = managed::status(object);
    let arn = status.get("arn").filled();
    let mut state = CertificateState::parse(status.get("status").text());
    // The status lags by up to a poll of ten minutes; the validation is ready at once.
    if state == CertificateState::Pending && arn.is_some_and(|arn| composed.seen(&waiter_key(arn)).health.exists) {
        state = CertificateState::Issued;
    }
    let validation =
        |option: Node<'a>| Validation::new(option.get("resourceRecordName"), option.get("resourceRecordValue"));
    let validations = status
        .get("domainValidationOptions")
        .items()
        .filter_map(validation)
        .collect();
    (
        object.health.clone(),
        Facts::Certificate {
            arn,
            state,
            validations,
        },
    )
}

fn encode_certificate(CertificateRequest { names, tags }: &CertificateRequest, writer: &Writer) -> Vec<Manifest> {
    let fields = tree([
        ("domainName", names.first().into()),
        ("region", HOME_REGION.into()),
        ("subjectAlternativeNames", Tree::list(names)),
        ("tags", blocks::tags(tags)),
        ("validationMethod", "DNS".into()),
    ]);
    let mut manifests = vec![writer.manifest(for_provider(fields))];
    match managed::status(writer.seen()).get("arn").filled() {
        Some(arn) => {
            let fields = tree([("certificateArn", arn.into()), ("region", HOME_REGION.into())]);
            manifests.push(writer.part(waiter_key(arn), "CertificateValidation", for_provider(fields)));
        }
        None => manifests.extend(
            writer
                .seen_parts("CertificateValidation")
                .filter_map(|(key, _)| writer.resend(key)),
        ),
    }
    manifests
}

fn fake_issuance(certificate: &Value, ids: &Placeholders) -> Value {
    let names = certificate["spec"]["forProvider"]["subjectAlternativeNames"]
        .as_array()
        .into_iter()
        .flatten();
    let records = names.map(|name| ids.validation(name));
    let options: Value = records
        .map(|(name, value)| json!({"resourceRecordName": name, "resourceRecordValue": value}))
        .collect();
    with_outputs(
        certificate,
        json!({"id": ids.arn, "arn": ids.arn, "status": "ISSUED", "domainValidationOptions": options}),
    )
}

fn read_record<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let spec = managed::spec(object);
    let (name, kind) = (
        spec.get("name").text().to_owned(),
        RecordType::parse(spec.get("type").text()),
    );
    (
        object.health.clone(),
        Facts::Record {
            name,
            record_type: kind,
            replaced: None,
            withdrawal: None,
        },
    )
}

fn encode_record(Record { id, value, overwrite }: &Record, writer: &Writer) -> Vec<Manifest> {
    let zone = id.zone.id();
    let name = id.name.as_str();
    let kind = &id.record_type;
    let (alias, records, ttl) = match kind {
        RecordType::Validation => (Tree::Absent, Tree::list([format!("{value}.")]), TTL.into()),
        RecordType::A | RecordType::Aaaa => {
            let alias = tree([
                ("evaluateTargetHealth", false.into()),
                ("name", value.into()),
                ("zoneId", HOSTED_ZONE_ID.into()),
            ]);
            (alias, Tree::Absent, Tree::Absent)
        }
    };
    // Turning it off again would be an update of the record.
    let allows_overwrite = *overwrite || managed::spec(writer.seen()).get("allowOverwrite").is_true();
    let fields = tree([
        ("alias", alias),
        ("allowOverwrite", allows_overwrite.into()),
        ("name", name.into()),
        ("records", records),
        ("ttl", ttl),
        ("type", kind.name().into()),
        ("zoneId", zone.into()),
    ]);
    vec![writer.manifest(for_provider(fields))]
}
