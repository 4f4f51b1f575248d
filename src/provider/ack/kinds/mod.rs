//! The other kinds of a site on ACK.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::bucket::{encode_bucket, read_bucket};
use super::{ADOPTION_POLICY, AUTO_PUBLISH, Ack, REGION, arn, is_ready};
use crate::cloudfront::{HOME_REGION, HOSTED_ZONE_ID, Text};
use crate::document::{Code, Node, object};
use crate::plan::kinds::access::AccessControl;
use crate::plan::kinds::certificate::CertificateRequest;
use crate::plan::kinds::function::{Function, SentCode};
use crate::plan::kinds::record::{Record, RecordType, TTL};
use crate::plan::kinds::vpc_origin::{self, VpcOrigin};
use crate::plan::{CertificateState, Facts, Health, LinkFacts, Validation, kinds};
use crate::plan::{Opened, Quirk};
use crate::provider::companions::{Codec, Companions, ObjectKind, Seen, Writer};
use crate::provider::compose::resend;
use crate::provider::dialect::policies::{self, Spelling};
use crate::provider::managed::tag_list;
use crate::provider::manifest::{CODE_DIGEST, HOLDS_PASSWORD, UNCONFIRMED};
use crate::provider::{Manifest, Placeholders, as_sent};

/// Without it ACK gives up for good on what a site has left behind, or has made under another object.
pub const ADOPT_OR_CREATE: &str = "adopt-or-create";
const ACCESS_CONFIG: &str = "originAccessControlConfig";
const VPC_CONFIG: &str = "vpcOriginEndpointConfig";
const CACHE_CONFIG: &str = "cachePolicyConfig";
const HEADERS_CONFIG: &str = "responseHeadersPolicyConfig";

pub static TABLE: Companions = Companions {
    codecs: &[
        &Codec {
            kind: &kinds::access::CONTROL,
            object: kind("cloudfront", "OriginAccessControl", |seen| {
                read_attachment(ACCESS_CONFIG, seen)
            }),
            encode: encode_access,
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::bucket::KIND,
            object: kind("s3", "Bucket", read_bucket),
            encode: encode_bucket,
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::function::KIND,
            object: kind("cloudfront", "Function", read_function),
            encode: encode_function,
            unsupported: super::attachments::in_function,
        },
        &Codec {
            kind: &kinds::cache_policy::KIND,
            object: kind("cloudfront", "CachePolicy", |seen| read_attachment(CACHE_CONFIG, seen)),
            encode: |policy, writer| {
                vec![writer.manifest(json!({CACHE_CONFIG: policies::cache_policy(writer.name, policy, Spelling::Ack)}))]
            },
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::headers_policy::KIND,
            object: kind("cloudfront", "ResponseHeadersPolicy", |seen| {
                read_attachment(HEADERS_CONFIG, seen)
            }),
            encode: |policy, writer| {
                vec![
                    writer.manifest(
                        json!({HEADERS_CONFIG: policies::headers_policy(writer.name, policy, Spelling::Ack)}),
                    ),
                ]
            },
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::vpc_origin::KIND,
            object: kind("cloudfront", "VPCOrigin", read_vpc_origin),
            encode: encode_vpc_origin,
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::certificate::KIND,
            object: kind("acm", "Certificate", read_certificate),
            encode: encode_certificate,
            unsupported: |_| None,
        },
        &Codec {
            kind: &kinds::record::KIND,
            object: kind("route53", "RecordSet", read_record),
            encode: encode_record,
            unsupported: |_| None,
        },
    ],
    refused: &[
        (
            &kinds::permission::KIND,
            Quirk {
                code: Code::Unsupported,
                reason: "ACK has no kind for a function's permissions",
                fix: "add those in status.lambdaPermissions yourself",
            },
        ),
        (&kinds::access::IDENTITY, crate::provider::companions::NO_IDENTITY),
    ],
    lookup: None,
};

/// Each companion is one object here, and has no external name.
const fn kind(
    service: &'static str,
    name: &'static str,
    read: for<'a> fn(&Seen<'a>) -> (Health, Facts<'a>),
) -> ObjectKind {
    ObjectKind {
        service,
        name,
        parts: &[],
        is_named_by_us: false,
        read,
        fake_status,
    }
}

fn read_attachment<'a>(config: &str, Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    (
        object.health.clone(),
        Facts::Link(LinkFacts::new(
            object.spec.at(&[config, "name"]),
            object.status.get("id"),
        )),
    )
}

fn encode_access(control: &AccessControl, writer: &Writer) -> Vec<Manifest> {
    let name = writer.name;
    let origin_type = control.origin_type();
    let config = json!({
        "description": name, "name": name, "originAccessControlOriginType": origin_type, "signingBehavior": "always", "signingProtocol": "sigv4",
    });
    vec![writer.manifest(object([(ACCESS_CONFIG, config)]))]
}

fn read_vpc_origin<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let (name, [id, status]) = (
        object.spec.at(&[VPC_CONFIG, "name"]),
        object.status.pick(["id", "status"]),
    );
    (
        object.health.clone(),
        Facts::Link(LinkFacts {
            version: (status.text() == "Deployed").then_some(vpc_origin::DEPLOYED),
            ..LinkFacts::new(name, id)
        }),
    )
}

fn encode_vpc_origin(origin: &VpcOrigin, writer: &Writer) -> Vec<Manifest> {
    let name = writer.name;
    let VpcOrigin {
        arn,
        protocol_policy,
        http_port,
        https_port,
        ssl_protocols,
        tags,
    } = origin;
    let config = json!({
        "arn": arn, "httpPort": http_port, "httpsPort": https_port, "name": name,
        "originProtocolPolicy": protocol_policy, "originSSLProtocols": {"items": ssl_protocols},
    });
    vec![writer.manifest(object([
        (VPC_CONFIG, config),
        ("tags", (!tags.is_empty()).then(|| tag_list(tags)).into()),
    ]))]
}

fn read_certificate<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let records = object
        .status
        .get("domainValidations")
        .items()
        .map(|validation| validation.get("resourceRecord"));
    let validations = records
        .filter_map(|record| Validation::new(record.get("name"), record.get("value")))
        .collect();
    let state = CertificateState::parse(object.status.get("status").text());
    (
        object.health.clone(),
        Facts::Certificate {
            arn: arn(object),
            state,
            validations,
        },
    )
}

/// ACM lists the first name among the alternatives, and ACK compares them.
fn encode_certificate(CertificateRequest { names, tags }: &CertificateRequest, writer: &Writer) -> Vec<Manifest> {
    let spec = object([
        ("domainName", names.first().map(Text::as_str).into()),
        ("keyAlgorithm", "RSA_2048".into()),
        (
            "options",
            json!({"certificateTransparencyLoggingPreference": "ENABLED"}),
        ),
        ("subjectAlternativeNames", json!(names)),
        ("tags", (!tags.is_empty()).then(|| tag_list(tags)).into()),
    ]);
    vec![writer.manifest(spec).annotated(REGION, HOME_REGION)]
}

fn read_record<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let name = object.spec.get("name").text().trim_end_matches('.').to_owned();
    let kind = RecordType::parse(object.spec.get("recordType").text());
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

/// A name without its dot gets the zone appended; an alias target must have none.
fn encode_record(Record { id, value, overwrite }: &Record, writer: &Writer) -> Vec<Manifest> {
    let zone = id.zone.id();
    let name = id.name.as_str();
    let kind = &id.record_type;
    let mut spec = match kind {
        RecordType::Validation => json!({"resourceRecords": [{"value": format!("{value}.")}], "ttl": TTL}),
        RecordType::A | RecordType::Aaaa => {
            json!({"aliasTarget": {"dnsName": value, "evaluateTargetHealth": false, "hostedZoneID": HOSTED_ZONE_ID}})
        }
    };
    spec["hostedZoneID"] = zone.into();
    spec["name"] = format!("{name}.").into();
    spec["recordType"] = kind.name().into();
    let mut record = writer.manifest(spec);
    record.carry(ADOPTION_POLICY, writer.seen());
    if *overwrite {
        record.annotate(ADOPTION_POLICY, ADOPT_OR_CREATE);
    }
    vec![record]
}

fn read_function<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let version = if is_published(object) {
        object.annotation(CODE_DIGEST)
    } else {
        None
    };
    let [name, base64] = object.spec.pick(["name", "functionCode"]).map(Node::text);
    let sent_code = object
        .annotation(CODE_DIGEST)
        .map(|version| SentCode { version, base64 });
    let facts = LinkFacts {
        references: Vec::new(),
        name,
        id: arn(object),
        version,
        sent_code,
    };
    (object.health.clone(), Facts::Link(facts))
}

fn encode_function(
    function @ Function {
        runtime,
        code,
        store: _,
        edition,
    }: &Function,
    writer: &Writer,
) -> Vec<Manifest> {
    let config = json!({"comment": writer.key, "runtime": runtime});
    let mut manifest = writer
        .manifest(json!({"functionCode": BASE64_STANDARD.encode(code), "functionConfig": config, "name": writer.name}))
        .annotated(ADOPTION_POLICY, ADOPT_OR_CREATE)
        .annotated(AUTO_PUBLISH, "true")
        .annotated(CODE_DIGEST, &function.code_version());
    if edition.is_some() {
        manifest.annotate(HOLDS_PASSWORD, "true");
    }
    vec![follow_function(manifest, runtime, writer.seen())]
}

/// The ARN is there before publishing and `liveETag` lags, but with auto-publish it is Ready only once live.
fn is_published(function: &Opened) -> bool {
    let Some(before_change) = function.annotation(UNCONFIRMED) else {
        return is_ready(function);
    };
    let (etag, generation) = before_change.split_once(' ').unwrap_or((before_change, ""));
    // A later step of the pipeline may set the very field that was changed.
    let came_to_nothing = generation_of(function).is_some_and(|now| now.to_string() == generation);
    is_ready(function) && (function.status.get("eTag").text() != etag || came_to_nothing)
}

fn generation_of(function: &Opened) -> Option<i64> {
    function.metadata.get("generation").as_integer()
}

/// A Function has no field to nudge, so a change notes the ETag and the generation, and waits until the last one is through.
fn follow_function(mut function: Manifest, runtime: &str, seen: &Opened) -> Manifest {
    let spec = function.spec.json_mut();
    let is_same = seen.spec.get("functionCode").equals(&spec["functionCode"])
        && seen
            .spec
            .at(&["functionConfig", "runtime"])
            .equals(&spec["functionConfig"]["runtime"]);
    let summary = [function.annotation(CODE_DIGEST).unwrap_or_default(), runtime].join(" ");
    let is_change = as_sent::is_new(&mut function, seen, is_same, &summary);
    let is_busy = !is_published(seen) && seen.health.failure.is_none();
    if is_change && is_busy {
        return resend(&Ack, &function.key, seen);
    }
    if !is_change && !is_published(seen) {
        function.carry(UNCONFIRMED, seen);
    }
    if let Some(etag) = seen.status.get("eTag").filled()
        && is_change
        && is_published(seen)
    {
        function.annotate(
            UNCONFIRMED,
            &format!("{etag} {}", generation_of(seen).unwrap_or_default()),
        );
    }
    function
}

pub fn fake_status(object: &Value, ids: &Placeholders) -> Value {
    let validations = object["spec"]["subjectAlternativeNames"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|name| ids.validation(name));
    json!({
        "ackResourceMetadata": {"arn": ids.arn},
        "domainName": ids.host,
        "domainValidations": validations.map(|(name, value)| json!({"resourceRecord": {"name": name, "value": value}})).collect::<Value>(),
        "id": ids.id,
        "status": if object["kind"] == "Certificate" { "ISSUED" } else { "Deployed" },
    })
}
