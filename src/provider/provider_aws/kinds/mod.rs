//! The other kinds of a site on provider-aws.

use serde_json::{Value, json};

use super::attachments::SHARE_A_POLICY;
use super::bucket::{encode_bucket, read_bucket};
use super::{lookup, quirks, record};
use crate::cloudfront::{CachePolicy, HOME_REGION, HOSTED_ZONE_ID, Text};
use crate::document::{Code, object};
use crate::plan::kinds::access::AccessIdentity;
use crate::plan::kinds::certificate::CertificateRequest;
use crate::plan::kinds::record::{Record, RecordType, TTL};
use crate::plan::{CertificateState, Facts, Health, LinkFacts, Validation, kinds};
use crate::plan::{Evidence, Quirk};
use crate::provider::companions::{Codec, Companions, ObjectKind, Seen, Writer};
use crate::provider::dialect::policies::{self, Spelling};
use crate::provider::managed::{self, EXTERNAL_NAME, for_provider, tag_list};
use crate::provider::{Manifest, Placeholders};

pub static TABLE: Companions = Companions {
    codecs: &[
        &Codec {
            kind: &kinds::access::IDENTITY,
            object: ObjectKind {
                service: "cloudfront",
                name: "CloudFrontOriginAccessIdentity",
                parts: &[],
                is_named_by_us: false,
                read: read_access,
                fake_status: |_, ids| json!({"atProvider": {"cloudFrontOriginAccessIdentity": {"id": ids.id}}}),
            },
            encode: encode_access,
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::bucket::KIND,
            object: ObjectKind {
                service: "s3",
                name: "Bucket",
                parts: &[],
                is_named_by_us: true,
                read: read_bucket,
                fake_status: no_outputs,
            },
            encode: encode_bucket,
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::cache_policy::KIND,
            object: ObjectKind {
                service: "cloudfront",
                name: "CachePolicy",
                parts: &[],
                is_named_by_us: false,
                read: read_cache_policy,
                fake_status: |_, ids| json!({"atProvider": {"cachePolicy": {"id": ids.id}}}),
            },
            encode: encode_cache_policy,
            unsupported: super::attachments::in_cache_policy,
        },
        &Codec {
            kind: &kinds::certificate::KIND,
            object: ObjectKind {
                service: "acm",
                name: "Certificate",
                parts: &[],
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
                name: "ResourceRecordSet",
                parts: &[],
                is_named_by_us: true,
                read: read_record,
                fake_status: no_outputs,
            },
            encode: encode_record,
            unsupported: |_| None,
        },
    ],
    refused: &[
        (
            &kinds::function::KIND,
            Quirk {
                code: Code::Unsupported,
                reason: "needs a CloudFront Function, and aws.crossplane.io has no such kind",
                fix: "use aws.m.upbound.io, aws.upbound.io or services.k8s.aws, or attach your own by ARN",
            },
        ),
        (
            &kinds::headers_policy::KIND,
            Quirk {
                code: Code::ReadBackDiffers,
                reason: "needs a response headers policy, which aws.crossplane.io would update on every poll",
                fix: SHARE_A_POLICY,
            },
        ),
        (&kinds::permission::KIND, quirks::ACCESS_CONTROL),
        (&kinds::vpc_origin::KIND, quirks::VPC_ORIGIN),
        (&kinds::access::CONTROL, quirks::ACCESS_CONTROL),
    ],
    lookup: Some(lookup::CODEC),
};

fn no_outputs(_: &Value, _: &Placeholders) -> Value {
    json!({"atProvider": {}})
}

fn read_access<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let name = managed::spec(object).at(&["cloudFrontOriginAccessIdentityConfig", "comment"]);
    let id = managed::status(object).at(&["cloudFrontOriginAccessIdentity", "id"]);
    (object.health.clone(), Facts::Link(LinkFacts::new(name, id)))
}

fn encode_access(_: &AccessIdentity, writer: &Writer) -> Vec<Manifest> {
    let name = writer.name;
    let fields = json!({"cloudFrontOriginAccessIdentityConfig": {"comment": name}, "region": HOME_REGION});
    vec![writer.manifest(for_provider(fields))]
}

fn read_cache_policy<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let name = managed::spec(object).at(&["cachePolicyConfig", "name"]);
    let id = managed::status(object).at(&["cachePolicy", "id"]);
    (object.health.clone(), Facts::Link(LinkFacts::new(name, id)))
}

fn encode_cache_policy(policy: &CachePolicy, writer: &Writer) -> Vec<Manifest> {
    let config = policies::cache_policy(writer.name, policy, Spelling::ProviderAws);
    vec![writer.manifest(for_provider(
        json!({"cachePolicyConfig": config, "region": HOME_REGION}),
    ))]
}

fn read_certificate<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let status = managed::status(object);
    let record = status.get("resourceRecord");
    let facts = Facts::Certificate {
        arn: status.get("certificateARN").filled(),
        state: CertificateState::parse(status.get("status").text()),
        validations: Validation::new(record.get("name"), record.get("value"))
            .into_iter()
            .collect(),
    };
    (object.health.clone(), facts)
}

fn encode_certificate(CertificateRequest { names, tags }: &CertificateRequest, writer: &Writer) -> Vec<Manifest> {
    let fields = object([
        ("domainName", names.first().map(Text::as_str).into()),
        (
            "options",
            json!({"certificateTransparencyLoggingPreference": "ENABLED"}),
        ),
        ("region", HOME_REGION.into()),
        (
            "subjectAlternativeNames",
            (names.len() > 1).then(|| json!(names)).into(),
        ),
        ("tags", tag_list(tags).into()),
        ("validationMethod", "DNS".into()),
    ]);
    vec![writer.manifest(for_provider(fields))]
}

fn fake_issuance(certificate: &Value, ids: &Placeholders) -> Value {
    let (name, value) = ids.validation(&certificate["spec"]["forProvider"]["domainName"]);
    json!({"atProvider": {"certificateARN": ids.arn, "status": "ISSUED", "resourceRecord": {"name": name, "value": value}}})
}

fn read_record<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let mut health = object.health.clone();
    if record::is_under_way(object) {
        health.limit(Evidence::Sent);
    }
    let name = object.annotation(EXTERNAL_NAME).unwrap_or_default().to_lowercase();
    let kind = RecordType::parse(managed::spec(object).get("type").text());
    (
        health,
        Facts::Record {
            name,
            record_type: kind,
            replaced: record::replaced(object),
            withdrawal: None,
        },
    )
}

/// Route 53 returns names with a trailing dot, and the comparison is exact.
fn encode_record(
    Record {
        id,
        value,
        overwrite: _,
    }: &Record,
    writer: &Writer,
) -> Vec<Manifest> {
    let zone = id.zone.id();
    let name = id.name.as_str();
    let kind = &id.record_type;
    let value = format!("{value}.");
    let mut fields = match kind {
        RecordType::Validation => json!({"resourceRecords": [{"value": value}], "ttl": TTL}),
        RecordType::A | RecordType::Aaaa => {
            json!({"aliasTarget": {"dnsName": value, "evaluateTargetHealth": false, "hostedZoneId": HOSTED_ZONE_ID}})
        }
    };
    fields["type"] = kind.name().into();
    fields["zoneId"] = zone.into();
    let mut manifest = writer.manifest(for_provider(fields)).annotated(EXTERNAL_NAME, name);
    if *kind != RecordType::Validation && writer.context.management.create {
        record::take_over(&mut manifest, name, writer.seen());
    }
    vec![manifest]
}
