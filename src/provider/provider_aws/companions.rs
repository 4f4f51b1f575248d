//! The other kinds of a site on provider-aws.

use serde_json::{Value, json};

use super::attachments::SHARE_A_POLICY;
use super::bucket::{encode_bucket, read_bucket};
use super::{lookup, quirks, record};
use crate::cloudfront::{CachePolicy, HOME_REGION, HOSTED_ZONE_ID, Text};
use crate::document::{Code, object};
use crate::plan::{
    Access, CertificateRequest, CertificateState, Evidence, Facts, Health, Kind, Policy, Quirk, Record, RecordKind,
    Validation,
};
use crate::provider::companions::{Codec, Companions, ObjectKind, Seen, Writer};
use crate::provider::dialect::policies::{self, Spelling};
use crate::provider::managed::{self, EXTERNAL_NAME, for_provider, tag_list};
use crate::provider::{Manifest, Placeholders};

pub static TABLE: Companions = Companions {
    access: Ok(Codec {
        object: ObjectKind {
            service: "cloudfront",
            name: "CloudFrontOriginAccessIdentity",
            parts: &[],
            is_named_by_us: false,
            read: read_access,
            fake_status: |_, ids| json!({"atProvider": {"cloudFrontOriginAccessIdentity": {"id": ids.id}}}),
        },
        encode: encode_access,
    }),
    bucket: Ok(Codec {
        object: ObjectKind {
            service: "s3",
            name: "Bucket",
            parts: &[],
            is_named_by_us: true,
            read: read_bucket,
            fake_status: no_outputs,
        },
        encode: encode_bucket,
    }),
    function: Err(Quirk {
        code: Code::Unsupported,
        reason: "needs a CloudFront Function, and aws.crossplane.io has no such kind",
        fix: "use aws.m.upbound.io, aws.upbound.io or services.k8s.aws, or attach your own by ARN",
    }),
    cache_policy: Ok(Codec {
        object: ObjectKind {
            service: "cloudfront",
            name: "CachePolicy",
            parts: &[],
            is_named_by_us: false,
            read: read_cache_policy,
            fake_status: |_, ids| json!({"atProvider": {"cachePolicy": {"id": ids.id}}}),
        },
        encode: encode_cache_policy,
    }),
    headers_policy: Err(Quirk {
        code: Code::ReadBackDiffers,
        reason: "needs a response headers policy, which aws.crossplane.io would update on every poll",
        fix: SHARE_A_POLICY,
    }),
    permission: Err(quirks::ACCESS_CONTROL),
    vpc_origin: Err(quirks::VPC_ORIGIN),
    certificate: Ok(Codec {
        object: ObjectKind {
            service: "acm",
            name: "Certificate",
            parts: &[],
            is_named_by_us: false,
            read: read_certificate,
            fake_status: fake_issuance,
        },
        encode: encode_certificate,
    }),
    record: Ok(Codec {
        object: ObjectKind {
            service: "route53",
            name: "ResourceRecordSet",
            parts: &[],
            is_named_by_us: true,
            read: read_record,
            fake_status: no_outputs,
        },
        encode: encode_record,
    }),
    lookup: Some(lookup::CODEC),
};

fn no_outputs(_: &Value, _: &Placeholders) -> Value {
    json!({"atProvider": {}})
}

fn read_access<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let name = managed::spec(object).at(&["cloudFrontOriginAccessIdentityConfig", "comment"]);
    let id = managed::status(object).at(&["cloudFrontOriginAccessIdentity", "id"]);
    (object.health.clone(), Facts::attachment(Kind::Access, name, id))
}

fn encode_access(Access { name, origin_type: _ }: &Access, writer: &Writer) -> Vec<Manifest> {
    let fields = json!({"cloudFrontOriginAccessIdentityConfig": {"comment": name}, "region": HOME_REGION});
    vec![writer.manifest(for_provider(fields))]
}

fn read_cache_policy<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let name = managed::spec(object).at(&["cachePolicyConfig", "name"]);
    let id = managed::status(object).at(&["cachePolicy", "id"]);
    (object.health.clone(), Facts::attachment(Kind::CachePolicy, name, id))
}

fn encode_cache_policy(policy: &Policy<CachePolicy>, writer: &Writer) -> Vec<Manifest> {
    let config = policies::cache_policy(policy, Spelling::ProviderAws);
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
    let kind = RecordKind::parse(managed::spec(object).get("type").text());
    (
        health,
        Facts::Record {
            name,
            kind,
            replaced: record::replaced(object),
            withdrawal: None,
        },
    )
}

/// Route 53 returns names with a trailing dot, and the comparison is exact.
fn encode_record(
    Record {
        zone,
        name,
        kind,
        value,
        overwrite: _,
    }: &Record,
    writer: &Writer,
) -> Vec<Manifest> {
    let value = format!("{value}.");
    let mut fields = match kind {
        RecordKind::Validation => json!({"resourceRecords": [{"value": value}], "ttl": Record::TTL}),
        RecordKind::A | RecordKind::Aaaa => {
            json!({"aliasTarget": {"dnsName": value, "evaluateTargetHealth": false, "hostedZoneId": HOSTED_ZONE_ID}})
        }
    };
    fields["type"] = kind.name().into();
    fields["zoneId"] = zone.as_str().into();
    let mut manifest = writer.manifest(for_provider(fields)).annotated(EXTERNAL_NAME, name);
    if *kind != RecordKind::Validation && writer.context.management.create {
        record::take_over(&mut manifest, name, writer.seen());
    }
    vec![manifest]
}
