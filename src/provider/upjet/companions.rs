//! The other kinds of a site on upjet, where a bucket, a certificate and a function each take several objects.

use serde_json::{Value, json};

use super::{Upjet, function};
use crate::cloudfront::{HOME_REGION, HOSTED_ZONE_ID, Tags};
use crate::document::{Node, digest, object};
use crate::plan::{
    Access, Attachment, AttachmentFacts, Bucket, CertificateRequest, CertificateState, Companion, Evidence, Facts,
    Function, Grant, Health, Kind, Record, RecordKind, Validation,
};
use crate::provider::compose::resend;
use crate::provider::dialect::blocks;
use crate::provider::managed::{self, EXTERNAL_NAME, for_provider};
use crate::provider::manifest::{GOES_WITH_SITE, PART_OF, annotation};
use crate::provider::{Composed, Context, Manifest, Placeholders, Provider};

const LOST_ID: &str = "; the provider may have stopped before it saved the id, so find the access control by its name \
    and put its id in that resource's annotation crossplane.io/external-name";

fn block_key(bucket: &str) -> String {
    format!("public-access-block-{bucket}")
}

fn policy_key(bucket: &str) -> String {
    format!("policy-{bucket}")
}

/// The ARN is in the key, since it cannot be changed and a certificate that timed out gets a new one.
fn waiter_key(arn: &str) -> String {
    format!("issuance-{}", digest(&[arn], 8))
}

fn grant_in(part: Node) -> Option<Grant> {
    part.get("policy").filled().map(Grant::of_policy)
}

/// Were listing taken back now, the old status would look like proof of that while it is being granted.
fn is_gaining_listing(policy: Node) -> bool {
    let lists = |part| grant_in(part).map(|grant| grant.lists);
    (lists(managed::spec(policy)), lists(managed::status(policy))) == (Some(true), Some(false))
        && managed::allows(policy, "Update")
        && managed::health(policy).failure.is_none()
}

pub fn observe<'a>(key: &str, object: Node<'a>, composed: &Composed<'a>) -> Option<(Health, Facts<'a>)> {
    let (spec, status, mut health) = (managed::spec(object), managed::status(object), managed::health(object));
    let part = |key: String| composed.get(key.as_str()).copied().unwrap_or_else(Node::absent);
    let external_name = || annotation(object, EXTERNAL_NAME).unwrap_or_default();
    let facts = match object.get("kind").text() {
        "OriginAccessControl" => {
            if let Some(failure) = health.failure.as_mut().filter(|failure| failure.contains("AlreadyExists")) {
                failure.push_str(LOST_ID);
            }
            Facts::Attachment(AttachmentFacts {
                kind: Kind::Access,
                version: None,
                name: spec.get("name").text(),
                id: status.get("id").filled(),
            })
        }
        "Bucket" => {
            let (block, policy) = (managed::health(part(block_key(key))), part(policy_key(key)));
            let (grant, policy_health) = (grant_in(managed::spec(policy)), managed::health(policy));
            health.exists &= block.exists;
            health.failure = health.failure.or(block.failure).or(policy_health.failure);
            // An update runs in the background, so only the policy that is read back tells.
            let is_applied = health.exists && grant_in(managed::status(policy)) == grant;
            health.evidence = if is_applied { policy_health.evidence } else { Evidence::Sent };
            Facts::Bucket { name: external_name(), region: spec.get("region").text(), grant }
        }
        "Certificate" => {
            let arn = status.get("arn").filled();
            let state = match CertificateState::parse(status.get("status").text()) {
                // The status lags by up to a poll of ten minutes; the validation is ready at once.
                CertificateState::Pending if arn.is_some_and(|arn| managed::health(part(waiter_key(arn))).exists) => {
                    CertificateState::Issued
                }
                state => state,
            };
            let options = status.get("domainValidationOptions").items();
            let validations = options.filter_map(|option| {
                Validation::new(option.get("resourceRecordName"), option.get("resourceRecordValue"))
            });
            Facts::Certificate { arn, state, validations: validations.collect() }
        }
        "Record" => Facts::Record {
            name: spec.get("name").text().to_owned(),
            kind: RecordKind::parse(spec.get("type").text()),
            replaced: None,
        },
        "Function" => Facts::Attachment(AttachmentFacts {
            kind: Kind::Function,
            name: external_name(),
            id: status.get("arn").filled(),
            version: function::published(object),
        }),
        _ => return None,
    };
    Some((health, facts))
}

pub struct Writer<'a> {
    pub provider: &'a Upjet,
    pub key: &'a str,
    pub context: &'a Context<'a>,
}

impl Writer<'_> {
    pub fn manifest(&self, key: impl Into<String>, service: &str, kind: &str, fields: Value) -> Manifest {
        Manifest::new(key, self.provider.api_version(service, kind), kind, for_provider(fields))
    }

    pub fn resend(&self, key: &str) -> Option<Manifest> {
        self.context.composed.get(key).map(|seen| resend(self.provider, key, *seen))
    }

    /// The observed objects of this kind that belong to the resource.
    pub fn parts(&self, kind: &'static str) -> impl Iterator<Item = (&str, Node<'_>)> {
        let all = self.context.composed.iter().map(|(key, object)| (*key, *object));
        all.filter(move |(_, object)| {
            object.get("kind").text() == kind && annotation(*object, PART_OF) == Some(self.key)
        })
    }

    pub fn write(&self, resource: &Companion) -> Vec<Manifest> {
        match resource {
            Companion::Attachment(Attachment::Access(Access { name })) => {
                let fields = json!({
                    "description": name, "name": name, "originAccessControlOriginType": "s3", "signingBehavior": "always", "signingProtocol": "sigv4",
                });
                vec![self.manifest(self.key, "cloudfront", "OriginAccessControl", fields)]
            }
            Companion::Bucket(Bucket { name, region, grant, tags }) => self.bucket(name, region, grant.as_ref(), tags),
            Companion::Certificate(CertificateRequest { names, tags }) => self.certificate(names, tags),
            Companion::Record(record) => vec![self.record(record)],
            Companion::Attachment(Attachment::Function(Function { name, runtime, code })) => {
                self.function(name, runtime, code)
            }
        }
    }

    /// S3 encrypts every bucket by default, and this provider leaves that alone.
    fn bucket(&self, name: &str, region: &str, grant: Option<&Grant>, tags: &Tags) -> Vec<Manifest> {
        let fields = object([("region", region.into()), ("tags", blocks::tags(tags))]);
        let blocked = json!({
            "blockPublicAcls": true, "blockPublicPolicy": true, "bucket": name, "ignorePublicAcls": true, "region": region, "restrictPublicBuckets": true,
        });
        let (bucket, block) = (self.context.seen(self.key), self.context.seen(&block_key(self.key)));
        // The name may turn out to be taken, and nothing is tried on a stranger's bucket.
        let is_ours = managed::health(bucket).exists || block.exists();
        let can_grant = is_ours && !is_gaining_listing(self.context.seen(&policy_key(self.key)));
        let policy = if can_grant { grant } else { None }.map(|grant| {
            let fields = json!({"bucket": name, "policy": grant.policy(name), "region": region});
            self.manifest(policy_key(self.key), "s3", "BucketPolicy", fields).annotated(GOES_WITH_SITE, "true")
        });
        let parts = [
            Some(self.manifest(self.key, "s3", "Bucket", fields).annotated(EXTERNAL_NAME, name)),
            is_ours.then(|| self.manifest(block_key(self.key), "s3", "BucketPublicAccessBlock", blocked)),
            policy.or_else(|| self.resend(&policy_key(self.key))),
        ];
        parts.into_iter().flatten().collect()
    }

    fn certificate(&self, names: &[String], tags: &Tags) -> Vec<Manifest> {
        let fields = object([
            ("domainName", names.first().cloned().into()),
            ("region", HOME_REGION.into()),
            ("subjectAlternativeNames", names.into()),
            ("tags", blocks::tags(tags)),
            ("validationMethod", "DNS".into()),
        ]);
        let mut manifests = vec![self.manifest(self.key, "acm", "Certificate", fields)];
        match managed::status(self.context.seen(self.key)).get("arn").filled() {
            Some(arn) => {
                let fields = json!({"certificateArn": arn, "region": HOME_REGION});
                manifests.push(self.manifest(waiter_key(arn), "acm", "CertificateValidation", fields));
            }
            None => manifests.extend(self.parts("CertificateValidation").filter_map(|(key, _)| self.resend(key))),
        }
        manifests
    }

    fn record(&self, Record { zone, name, kind, value, overwrite }: &Record) -> Manifest {
        let mut fields = match kind {
            RecordKind::Validation => json!({"records": [format!("{value}.")], "ttl": Record::TTL}),
            _ => json!({"alias": {"evaluateTargetHealth": false, "name": value, "zoneId": HOSTED_ZONE_ID}}),
        };
        fields["allowOverwrite"] = (*overwrite).into();
        (fields["name"], fields["type"], fields["zoneId"]) =
            (name.as_str().into(), kind.name().into(), zone.as_str().into());
        self.manifest(self.key, "route53", "Record", fields)
    }
}

pub fn fake_status(object: &mut Value, ids: &Placeholders) -> Value {
    let mut outputs = object["spec"]["forProvider"].clone();
    match object["kind"].as_str() {
        Some("Distribution") => (outputs["domainName"], outputs["status"]) = (ids.host.into(), "Deployed".into()),
        Some("Function") => outputs["liveStageEtag"] = ids.id.as_str().into(),
        Some("Certificate") => {
            let validations =
                outputs["subjectAlternativeNames"].as_array().into_iter().flatten().map(|name| ids.validation(name));
            let options = validations
                .map(|(name, value)| json!({"resourceRecordName": name, "resourceRecordValue": value}))
                .collect();
            (outputs["domainValidationOptions"], outputs["status"]) = (options, "ISSUED".into());
        }
        _ => {}
    }
    let id = if object["kind"] == "Certificate" { &ids.arn } else { &ids.id };
    (outputs["id"], outputs["arn"]) = (id.as_str().into(), ids.arn.as_str().into());
    json!({"atProvider": outputs})
}
