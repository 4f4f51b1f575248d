//! The other kinds of a site on ACK.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{ADOPTION_POLICY, AUTO_PUBLISH, Ack, REGION, arn, confirmation, health, is_ready};
use crate::cloudfront::{HOME_REGION, HOSTED_ZONE_ID};
use crate::document::{Node, object};
use crate::plan::{
    Access, Attachment, AttachmentFacts, Bucket, CertificateRequest, CertificateState, Companion, Facts, Function,
    Grant, Kind, Record, RecordKind, Validation,
};
use crate::provider::compose::resend;
use crate::provider::managed::tag_list;
use crate::provider::manifest::{CODE_DIGEST, UNCONFIRMED, annotation};
use crate::provider::{Context, Manifest, Placeholders, Provider};

/// Without it ACK gives up for good on what a site has left behind, or has made under another object.
const ADOPT_OR_CREATE: &str = "adopt-or-create";

pub fn observe(object: Node<'_>) -> Option<Facts<'_>> {
    let (spec, status) = (object.get("spec"), object.get("status"));
    let name = spec.get("name").text();
    Some(match object.get("kind").text() {
        "OriginAccessControl" => Facts::Attachment(AttachmentFacts {
            kind: Kind::Access,
            version: None,
            name: spec.at(&["originAccessControlConfig", "name"]).text(),
            id: status.get("id").filled(),
        }),
        "Bucket" => {
            let grant = spec.get("policy").filled().map(Grant::of_policy);
            Facts::Bucket { name, region: annotation(object, REGION).unwrap_or_default(), grant }
        }
        "Certificate" => {
            let records = status.get("domainValidations").items().map(|validation| validation.get("resourceRecord"));
            let validations =
                records.filter_map(|record| Validation::new(record.get("name"), record.get("value"))).collect();
            Facts::Certificate {
                arn: arn(object),
                state: CertificateState::parse(status.get("status").text()),
                validations,
            }
        }
        "RecordSet" => {
            let kind = RecordKind::parse(spec.get("recordType").text());
            Facts::Record { name: name.trim_end_matches('.').to_owned(), kind, replaced: None }
        }
        "Function" => {
            let published = if is_published(object) { annotation(object, CODE_DIGEST) } else { None };
            Facts::Attachment(AttachmentFacts { kind: Kind::Function, name, id: arn(object), version: published })
        }
        _ => return None,
    })
}

pub fn write(key: &str, resource: &Companion, context: &Context) -> Option<Manifest> {
    let manifest = |service, kind, spec| Manifest::new(key, Ack.api_version(service, kind), kind, spec);
    Some(match resource {
        Companion::Attachment(Attachment::Access(Access { name })) => {
            let config = json!({
                "description": name, "name": name, "originAccessControlOriginType": "s3", "signingBehavior": "always", "signingProtocol": "sigv4",
            });
            manifest("cloudfront", "OriginAccessControl", object([("originAccessControlConfig", config)]))
        }
        // Whatever is left out is deleted from the bucket, S3's own defaults included.
        Companion::Bucket(Bucket { name, region, grant, tags }) => {
            let rule =
                json!({"applyServerSideEncryptionByDefault": {"sseAlgorithm": "AES256"}, "bucketKeyEnabled": false});
            let blocked = json!({"blockPublicACLs": true, "blockPublicPolicy": true, "ignorePublicACLs": true, "restrictPublicBuckets": true});
            let spec = object([
                ("encryption", object([("rules", vec![rule].into())])),
                ("name", name.as_str().into()),
                ("ownershipControls", json!({"rules": [{"objectOwnership": "BucketOwnerEnforced"}]})),
                ("publicAccessBlock", blocked),
                ("tagging", (!tags.is_empty()).then(|| object([("tagSet", tag_list(tags).into())])).into()),
            ]);
            let mut bucket = manifest("s3", "Bucket", spec).annotated(REGION, region);
            write_policy(&mut bucket, grant.as_ref().map(|grant| grant.policy(name)), context.seen(key));
            bucket.annotated(ADOPTION_POLICY, ADOPT_OR_CREATE)
        }
        // ACM lists the first name among the alternatives, and ACK compares them.
        Companion::Certificate(CertificateRequest { names, tags }) => {
            let spec = object([
                ("domainName", names.first()?.as_str().into()),
                ("keyAlgorithm", "RSA_2048".into()),
                ("options", json!({"certificateTransparencyLoggingPreference": "ENABLED"})),
                ("subjectAlternativeNames", names.as_slice().into()),
                ("tags", (!tags.is_empty()).then(|| tag_list(tags)).into()),
            ]);
            manifest("acm", "Certificate", spec).annotated(REGION, HOME_REGION)
        }
        // A name without its dot gets the zone appended; an alias target must have none.
        Companion::Record(Record { zone, name, kind, value, overwrite }) => {
            let mut spec = match kind {
                RecordKind::Validation => {
                    json!({"resourceRecords": [{"value": format!("{value}.")}], "ttl": Record::TTL})
                }
                _ => {
                    json!({"aliasTarget": {"dnsName": value, "evaluateTargetHealth": false, "hostedZoneID": HOSTED_ZONE_ID}})
                }
            };
            (spec["hostedZoneID"], spec["name"], spec["recordType"]) =
                (zone.as_str().into(), format!("{name}.").into(), kind.name().into());
            let record = manifest("route53", "RecordSet", spec);
            if *overwrite { record.annotated(ADOPTION_POLICY, ADOPT_OR_CREATE) } else { record }
        }
        Companion::Attachment(Attachment::Function(Function { name, runtime, code })) => {
            let spec = json!({"functionCode": BASE64_STANDARD.encode(code), "functionConfig": {"comment": key, "runtime": runtime}, "name": name});
            let function = manifest("cloudfront", "Function", spec)
                .annotated(ADOPTION_POLICY, ADOPT_OR_CREATE)
                .annotated(AUTO_PUBLISH, "true")
                .annotated(CODE_DIGEST, &crate::document::digest(&[code], 10));
            follow_function(function, context.seen(key))
        }
    })
}

/// The nudge is a space after the policy, which ACK compares by its meaning.
fn write_policy(bucket: &mut Manifest, wanted: Option<String>, seen: Node) {
    let sent = seen.at(&["spec", "policy"]).text();
    let mut policy = wanted.unwrap_or_else(|| sent.trim_end().to_owned());
    let needs_nudge = confirmation::follow(bucket, seen, seen.exists() && policy != sent.trim_end());
    if policy.is_empty() {
        return;
    }
    if sent.ends_with(' ') != needs_nudge {
        policy.push(' ');
    }
    bucket.spec["policy"] = policy.into();
}

/// The ARN is there before publishing and `liveETag` lags, but with auto-publish it is Ready only once live.
fn is_published(function: Node) -> bool {
    let etag_before_change = annotation(function, UNCONFIRMED);
    let is_unmoved = etag_before_change.is_some() && etag_before_change == function.at(&["status", "eTag"]).filled();
    is_ready(function) && !is_unmoved
}

/// A Function has no field to nudge, so a change notes the ETag, and waits until the last one is through.
fn follow_function(mut function: Manifest, seen: Node) -> Manifest {
    let is_change = seen.exists()
        && (annotation(seen, CODE_DIGEST) != function.annotations[CODE_DIGEST].as_str()
            || !seen.at(&["spec", "functionConfig", "runtime"]).equals(&function.spec["functionConfig"]["runtime"]));
    let is_busy = !is_published(seen) && health(seen).failure.is_none();
    if is_change && is_busy {
        return resend(&Ack, &function.key, seen);
    }
    if !is_change && !is_published(seen) {
        function.carry(UNCONFIRMED, seen);
    }
    if let Some(etag) = seen.at(&["status", "eTag"]).filled()
        && is_change
        && is_published(seen)
    {
        function.annotate(UNCONFIRMED, etag);
    }
    function
}

pub fn fake_status(object: &mut Value, ids: &Placeholders) -> Value {
    let validations =
        object["spec"]["subjectAlternativeNames"].as_array().into_iter().flatten().map(|name| ids.validation(name));
    json!({
        "ackResourceMetadata": {"arn": ids.arn},
        "domainName": ids.host,
        "domainValidations": validations.map(|(name, value)| json!({"resourceRecord": {"name": name, "value": value}})).collect::<Value>(),
        "id": ids.id,
        "status": if object["kind"] == "Certificate" { "ISSUED" } else { "Deployed" },
    })
}
