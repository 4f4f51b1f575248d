//! The other kinds of a site on provider-aws.

use serde_json::{Value, json};

use super::{ProviderAws, record};
use crate::cloudfront::{HOME_REGION, HOSTED_ZONE_ID};
use crate::document::{Node, object};
use crate::plan::{
    Access, Attachment, AttachmentFacts, Bucket, CertificateRequest, CertificateState, Companion, Facts, Function,
    Grant, Kind, Record, RecordKind, Validation,
};
use crate::provider::managed::{self, EXTERNAL_NAME, for_provider, tag_list};
use crate::provider::manifest::annotation;
use crate::provider::{Context, Manifest, Placeholders, Provider};

pub fn observe(object: Node<'_>) -> Option<Facts<'_>> {
    let (spec, status) = (managed::spec(object), managed::status(object));
    let external_name = annotation(object, EXTERNAL_NAME).unwrap_or_default();
    Some(match object.get("kind").text() {
        "CloudFrontOriginAccessIdentity" => Facts::Attachment(AttachmentFacts {
            kind: Kind::Access,
            version: None,
            name: spec.at(&["cloudFrontOriginAccessIdentityConfig", "comment"]).text(),
            id: status.at(&["cloudFrontOriginAccessIdentity", "id"]).filled(),
        }),
        "Bucket" => {
            let policy = spec.get("policy");
            let grant = policy.exists().then(|| Grant::of_policy(&policy.to_json().to_string()));
            Facts::Bucket { name: external_name, region: spec.get("locationConstraint").text(), grant }
        }
        "Certificate" => Facts::Certificate {
            arn: status.get("certificateARN").filled(),
            state: CertificateState::parse(status.get("status").text()),
            validations: Validation::new(
                status.at(&["resourceRecord", "name"]),
                status.at(&["resourceRecord", "value"]),
            )
            .into_iter()
            .collect(),
        },
        "ResourceRecordSet" => Facts::Record {
            name: external_name.to_lowercase(),
            kind: RecordKind::parse(spec.get("type").text()),
            replaced: record::replaced(object),
        },
        _ => return None,
    })
}

pub fn write(key: &str, resource: &Companion, context: &Context) -> Option<Manifest> {
    let manifest =
        |service, kind, fields| Manifest::new(key, ProviderAws.api_version(service, kind), kind, for_provider(fields));
    Some(match resource {
        Companion::Attachment(Attachment::Access(Access { name })) => {
            let fields = json!({"cloudFrontOriginAccessIdentityConfig": {"comment": name}, "region": HOME_REGION});
            manifest("cloudfront", "CloudFrontOriginAccessIdentity", fields)
        }
        // What S3 sets by itself is stated, since it would be late-initialised or, for encryption, deleted on every poll.
        Companion::Bucket(Bucket { name, region, grant, tags }) => {
            let sent = || managed::spec(context.seen(key)).get("policy").to_json();
            let blocked = json!({"blockPublicAcls": true, "blockPublicPolicy": true, "ignorePublicAcls": true, "restrictPublicBuckets": true});
            let fields = object([
                ("locationConstraint", region.as_str().into()),
                ("objectOwnership", "BucketOwnerEnforced".into()),
                ("paymentConfiguration", json!({"payer": "BucketOwner"})),
                ("policy", grant.as_ref().map_or_else(sent, |grant| policy(grant, name))),
                ("publicAccessBlockConfiguration", blocked),
                (
                    "serverSideEncryptionConfiguration",
                    json!({"rules": [{"applyServerSideEncryptionByDefault": {"sseAlgorithm": "AES256"}}]}),
                ),
                ("tagging", (!tags.is_empty()).then(|| object([("tagSet", tag_list(tags).into())])).into()),
            ]);
            manifest("s3", "Bucket", fields).annotated(EXTERNAL_NAME, name)
        }
        Companion::Certificate(CertificateRequest { names, tags }) => {
            let fields = object([
                ("domainName", names.first()?.as_str().into()),
                ("options", json!({"certificateTransparencyLoggingPreference": "ENABLED"})),
                ("region", HOME_REGION.into()),
                ("subjectAlternativeNames", (names.len() > 1).then(|| names.clone()).into()),
                ("tags", tag_list(tags).into()),
                ("validationMethod", "DNS".into()),
            ]);
            manifest("acm", "Certificate", fields)
        }
        // Route 53 echoes names with a trailing dot, and the comparison is exact.
        Companion::Record(Record { zone, name, kind, value, overwrite: _ }) => {
            let mut fields = match kind {
                RecordKind::Validation => {
                    json!({"resourceRecords": [{"value": format!("{value}.")}], "ttl": Record::TTL})
                }
                _ => {
                    json!({"aliasTarget": {"dnsName": format!("{value}."), "evaluateTargetHealth": false, "hostedZoneId": HOSTED_ZONE_ID}})
                }
            };
            (fields["type"], fields["zoneId"]) = (kind.name().into(), zone.as_str().into());
            let mut manifest = manifest("route53", "ResourceRecordSet", fields).annotated(EXTERNAL_NAME, name);
            if *kind != RecordKind::Validation && context.management.create {
                record::take_over(&mut manifest, name, context.seen(key));
            }
            manifest
        }
        Companion::Attachment(Attachment::Function(Function { .. })) => return None,
    })
}

/// Access controls are refused on this provider, so only identities are granted.
fn policy(grant: &Grant, bucket: &str) -> Value {
    let statement = |identity: &String| {
        let principal = json!({"awsPrincipals": [{"iamUserArn": Grant::identity_arn(identity)}]});
        json!({"action": grant.actions(), "effect": "Allow", "principal": principal, "resource": grant.resources(bucket)})
    };
    object([("statements", grant.identities.iter().map(statement).collect()), ("version", "2012-10-17".into())])
}

pub fn fake_status(object: &mut Value, ids: &Placeholders) -> Value {
    drop_empty_items(&mut object["spec"]);
    let spec = &object["spec"]["forProvider"];
    let outputs = match object["kind"].as_str() {
        Some("Distribution") => json!({"distribution": {
            "id": ids.id, "arn": ids.arn, "domainName": ids.host, "status": "Deployed", "distributionConfig": spec["distributionConfig"],
        }}),
        Some("CloudFrontOriginAccessIdentity") => json!({"cloudFrontOriginAccessIdentity": {"id": ids.id}}),
        Some("Certificate") => {
            let (name, value) = ids.validation(&spec["domainName"]);
            json!({"certificateARN": ids.arn, "status": "ISSUED", "resourceRecord": {"name": name, "value": value}})
        }
        _ => json!({}),
    };
    json!({"atProvider": outputs})
}

fn drop_empty_items(value: &mut Value) {
    match value {
        Value::Array(entries) => entries.iter_mut().for_each(drop_empty_items),
        Value::Object(fields) => {
            fields.retain(|name, inner| name != "items" || inner.get(0).is_some());
            fields.values_mut().for_each(drop_empty_items);
        }
        _ => {}
    }
}
