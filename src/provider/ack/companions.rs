//! The other kinds of a site on ACK.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{ADOPTION_POLICY, AUTO_PUBLISH, Ack, REGION, arn, health};
use crate::cloudfront::{HOME_REGION, HOSTED_ZONE_ID};
use crate::document::{Node, object};
use crate::plan::{CertificateState, Facts, Record, RecordKind, Resource, Validation, code_digest};
use crate::provider::managed::tag_list;
use crate::provider::manifest::{CODE_DIGEST, annotation};
use crate::provider::{Context, Manifest, Placeholders, Provider};

pub fn observe(object: Node<'_>) -> Option<Facts<'_>> {
    let (spec, status, is_ready) = (object.get("spec"), object.get("status"), health(object).ready);
    let name = spec.get("name").text();
    Some(match object.get("kind").text() {
        "OriginAccessControl" => Facts::Access {
            name: spec.at(&["originAccessControlConfig", "name"]).text(),
            id: status.get("id").filled(),
        },
        "Bucket" => {
            let policy = spec.get("policy").filled().filter(|_| is_ready).map(str::to_owned);
            Facts::Bucket { name, region: annotation(object, REGION).unwrap_or_default(), policy }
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
            Facts::Record { name: name.trim_end_matches('.'), kind: RecordKind::parse(spec.get("recordType").text()) }
        }
        // The ARN is there before publishing and `liveETag` lags, but with auto-publish it is Ready only once live.
        "Function" => {
            Facts::Function { name, arn: arn(object), published: annotation(object, CODE_DIGEST).filter(|_| is_ready) }
        }
        _ => return None,
    })
}

pub fn write(key: &str, resource: &Resource, context: &Context) -> Option<Manifest> {
    let manifest = |service, kind, spec| Manifest::new(key, Ack.api_version(service, kind), kind, spec);
    Some(match resource {
        Resource::Access { name } => {
            let config = json!({
                "description": name, "name": name, "originAccessControlOriginType": "s3", "signingBehavior": "always", "signingProtocol": "sigv4",
            });
            manifest("cloudfront", "OriginAccessControl", object([("originAccessControlConfig", config)]))
        }
        // Whatever is left out is deleted from the bucket, S3's own defaults included.
        Resource::Bucket { name, region, grant, tags } => {
            let standing = context.seen(key).at(&["spec", "policy"]).filled();
            let policy = grant.as_ref().map(|grant| grant.policy(name));
            let rule =
                json!({"applyServerSideEncryptionByDefault": {"sseAlgorithm": "AES256"}, "bucketKeyEnabled": false});
            let blocked = json!({"blockPublicACLs": true, "blockPublicPolicy": true, "ignorePublicACLs": true, "restrictPublicBuckets": true});
            let spec = object([
                ("encryption", object([("rules", vec![rule].into())])),
                ("name", name.as_str().into()),
                ("ownershipControls", json!({"rules": [{"objectOwnership": "BucketOwnerEnforced"}]})),
                ("policy", policy.as_deref().or(standing).into()),
                ("publicAccessBlock", blocked),
                ("tagging", (!tags.is_empty()).then(|| object([("tagSet", tag_list(tags).into())])).into()),
            ]);
            manifest("s3", "Bucket", spec).annotated(REGION, region)
        }
        // ACM lists the first name among the alternatives, and ACK compares them.
        Resource::Certificate { names, tags } => {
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
        Resource::Record(Record { zone, name, kind, value, overwrite }) => {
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
            if *overwrite { record.annotated(ADOPTION_POLICY, "adopt-or-create") } else { record }
        }
        Resource::Function { name, runtime, code } => {
            let spec = json!({"functionCode": BASE64_STANDARD.encode(code), "functionConfig": {"comment": key, "runtime": runtime}, "name": name});
            manifest("cloudfront", "Function", spec)
                .annotated(AUTO_PUBLISH, "true")
                .annotated(CODE_DIGEST, &code_digest(code))
        }
        Resource::Distribution(_) => return None,
    })
}

pub fn pretend(object: &mut Value, ids: &Placeholders) -> Value {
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
