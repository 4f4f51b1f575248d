//! A bucket on upjet. Its public access block, policy, CORS rules and versioning are separate objects, called parts.
//!
//! An update runs in the background, so only what is read back tells that a part is in force.

use std::collections::BTreeSet;

use super::shared;
use crate::document::Node;
use crate::plan::kinds::bucket::{self, Bucket, CorsRule};
use crate::plan::{Evidence, Facts, Grant, Health, Opened};
use crate::provider::annotations::{AsSent, EXTERNAL_NAME, GOES_WITH_SITE, Recovered};
use crate::provider::common::managed::{self, for_provider};
use crate::provider::dialect::cors_rules;
use crate::provider::dialect::lists::tag_map;
use crate::provider::interface::{Codec, ObjectCodec, ObservedCompanion, Part, Reading, Writer};
use crate::provider::json::fields;
use crate::provider::object::{Composed, Manifest, ObjectKind, is_owned_by_composition};
use crate::provider::upjet::status;

pub const ACCESS_BLOCK: Part = Part::single(
    "public-access-block-",
    ObjectKind::new("s3", "v1beta1", "BucketPublicAccessBlock"),
);
const POLICY: Part = Part::single("policy-", ObjectKind::new("s3", "v1beta1", "BucketPolicy"));
const CORS: Part = Part::single("cors-", ObjectKind::new("s3", "v1beta1", "BucketCorsConfiguration"));
const VERSIONING: Part = Part::single("versioning-", ObjectKind::new("s3", "v1beta2", "BucketVersioning"));

const VERSIONING_FIELD: &str = "versioningConfiguration";
const FORCE_DESTROY: &str = "forceDestroy";

pub static CODEC: Codec<Bucket> = Codec {
    kind: &bucket::KIND,
    object: ObjectCodec {
        parts: &[ACCESS_BLOCK, POLICY, CORS, VERSIONING],
        is_named_by_us: true,
        recover: Some(recover),
        ..shared::object(ObjectKind::new("s3", "v1beta2", "Bucket"), read)
    },
    encode,
    unsupported: |_| None,
};

fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let bucket = observed.object;
    let part = |part: Part| observed.composed.get(&part.key(observed.key));
    let access_block = part(ACCESS_BLOCK);
    let policy = part(POLICY);
    let cors = part(CORS);
    let versioning = part(VERSIONING);

    let exists = bucket.health.exists && access_block.health.exists;
    let objects = [bucket, access_block, policy, cors, versioning];
    let health = Health {
        exists,
        evidence: if exists && is_read_back(policy) {
            policy.health.evidence
        } else {
            Evidence::Sent
        },
        failure: objects.iter().find_map(|object| object.health.failure.clone()),
        is_name_taken: false,
        is_terminating: bucket.is_terminating,
    };
    let facts = Facts::Bucket {
        name: EXTERNAL_NAME.read(bucket).unwrap_or_default(),
        region: managed::spec(bucket).get("region").text(),
        grant: grant_in(AsSent::read(policy).field("policy")),
        cors: cors_in_force(cors),
        is_versioned: versioning_in_force(versioning),
        deletes_files: force_destroy_in_force(bucket),
    };
    Reading { health, facts }
}

fn grant_in(policy: Node) -> Option<Grant> {
    policy.filled().map(Grant::of_policy)
}

/// Whether the status shows the policy in the spec. S3 may reword a policy, so two texts that differ are compared by
/// their meaning.
fn is_read_back(policy: &Opened) -> bool {
    let sent = managed::spec(policy).get("policy");
    let read_back = managed::status(policy).get("policy");
    sent.text() == read_back.text() || grant_in(sent) == grant_in(read_back)
}

fn cors_in_force(part: &Opened) -> BTreeSet<CorsRule> {
    if !part.health.exists {
        return BTreeSet::new();
    }
    let sent = cors_rules::read(managed::spec(part).get("corsRule"));
    let read_back = cors_rules::read(managed::status(part).get("corsRule"));
    if sent == read_back {
        cors_rules::read(AsSent::read(part).field("corsRule"))
    } else {
        read_back
    }
}

/// Whether the bucket is versioned. `None` while a change is not yet read back.
fn versioning_in_force(part: &Opened) -> Option<bool> {
    if !part.exists() {
        return Some(false);
    }
    if !part.health.exists || versioning_status(managed::spec(part)) != versioning_status(managed::status(part)) {
        return None;
    }
    Some(AsSent::read(part).field(VERSIONING_FIELD).get("status").text() == Bucket::VERSIONED)
}

fn versioning_status(settings: Node<'_>) -> &str {
    settings.at(&[VERSIONING_FIELD, "status"]).text()
}

/// Whether the files would be deleted with the bucket. `None` while a change is not yet read back.
fn force_destroy_in_force(bucket: &Opened) -> Option<bool> {
    let sent = managed::spec(bucket).get(FORCE_DESTROY).is_true();
    let read_back = managed::status(bucket).get(FORCE_DESTROY).is_true();
    if sent == read_back {
        Some(AsSent::read(bucket).field(FORCE_DESTROY).is_true())
    } else {
        None
    }
}

/// Writes the bucket and its parts. Encryption needs no part: S3 encrypts every bucket by default, and upjet leaves
/// that alone.
fn encode(bucket: &Bucket, writer: &Writer) -> Vec<Manifest> {
    let mut manifests = vec![main_object(bucket, writer)];
    // The parts wait until the bucket is ours: its name may turn out to be taken, and nothing may be tried on a
    // stranger's bucket.
    let is_ours = writer.observed().health.exists || writer.observed_part(&ACCESS_BLOCK.key(writer.key)).exists();
    if is_ours {
        manifests.push(access_block(bucket, writer));
        manifests.extend(cors(bucket, writer));
        manifests.extend(versioning(bucket, writer));
        manifests.extend(policy(bucket, writer));
    } else {
        manifests.extend(writer.resend(&VERSIONING.key(writer.key)));
        manifests.extend(writer.resend(&POLICY.key(writer.key)));
    }
    manifests
}

fn main_object(bucket: &Bucket, writer: &Writer) -> Manifest {
    let observed = writer.observed();
    let in_spec = managed::spec(observed).get(FORCE_DESTROY);
    // Late initialisation would put `true` back if it were only left out.
    let was_stated = in_spec.exists() && is_owned_by_composition(observed, &["spec", "forProvider", FORCE_DESTROY]);
    let force_destroy = if bucket.deletes_files || was_stated {
        Some(bucket.deletes_files)
    } else {
        None
    };
    let mut manifest = writer.manifest(for_provider(fields! {
        FORCE_DESTROY: force_destroy,
        "region": &bucket.region,
        "tags": tag_map(&bucket.tags),
    }));
    EXTERNAL_NAME.write(&mut manifest, &bucket.name);
    if in_spec.is_true() != bucket.deletes_files {
        AsSent::write(&mut manifest, observed, &[FORCE_DESTROY]);
    }
    manifest
}

fn access_block(bucket: &Bucket, writer: &Writer) -> Manifest {
    let settings = fields! {
        "blockPublicAcls": true,
        "blockPublicPolicy": true,
        "bucket": &bucket.name,
        "ignorePublicAcls": true,
        "region": &bucket.region,
        "restrictPublicBuckets": true,
    };
    writer.part(ACCESS_BLOCK.key(writer.key), ACCESS_BLOCK.kind, for_provider(settings))
}

fn cors(bucket: &Bucket, writer: &Writer) -> Option<Manifest> {
    if bucket.cors.is_empty() {
        return None;
    }
    let key = CORS.key(writer.key);
    let observed = writer.observed_part(&key);
    let settings = fields! {
        "bucket": &bucket.name,
        "corsRule": cors_rules::write(&bucket.cors),
        "region": &bucket.region,
    };
    let mut manifest = writer.part(key, CORS.kind, for_provider(settings));
    GOES_WITH_SITE.set(&mut manifest);
    if cors_rules::read(managed::spec(observed).get("corsRule")) != bucket.cors {
        AsSent::write(&mut manifest, observed, &["corsRule"]);
    }
    Some(manifest)
}

/// The versioning part. Once it exists we keep sending it, since dropping the object would not suspend versioning.
fn versioning(bucket: &Bucket, writer: &Writer) -> Option<Manifest> {
    let key = VERSIONING.key(writer.key);
    let observed = writer.observed_part(&key);
    let status = bucket.versioning_status(observed.exists())?;
    let settings = fields! {
        "bucket": &bucket.name,
        "region": &bucket.region,
        VERSIONING_FIELD: fields! {"status": status},
    };
    let mut manifest = writer.part(key, VERSIONING.kind, for_provider(settings));
    if versioning_status(managed::spec(observed)) != status {
        AsSent::write(&mut manifest, observed, &[VERSIONING_FIELD]);
    }
    Some(manifest)
}

fn policy(bucket: &Bucket, writer: &Writer) -> Option<Manifest> {
    let key = POLICY.key(writer.key);
    let observed = writer.observed_part(&key);
    let policy = match &bucket.grant {
        Some(grant) if !has_unconfirmed_addition(observed) => grant.policy(&bucket.name),
        _ => return writer.resend(&key),
    };
    let is_in_spec = managed::spec(observed).get("policy").text() == policy;
    let settings = fields! {"bucket": &bucket.name, "policy": policy, "region": &bucket.region};
    let mut manifest = writer.part(key, POLICY.kind, for_provider(settings));
    GOES_WITH_SITE.set(&mut manifest);
    if !is_in_spec {
        AsSent::write(&mut manifest, observed, &["policy"]);
    }
    Some(manifest)
}

/// Whether `ListBucket` or the demand for TLS was added to the policy, and the status does not show that yet. The
/// policy must not change until it does: the old status would pass for proof that the addition has been revoked.
fn has_unconfirmed_addition(policy: &Opened) -> bool {
    let sent = managed::spec(policy).get("policy");
    let read_back = managed::status(policy).get("policy");
    if sent.text() == read_back.text() || !managed::allows(policy, "Update") || policy.health.failure.is_some() {
        return false;
    }
    let Some(new) = grant_in(sent) else { return false };
    let Some(old) = grant_in(read_back) else { return false };
    (new.lists && !old.lists) || (new.requires_tls && !old.requires_tls)
}

/// Works out a lost external name. The parts' specs come before the status, which may be of a bucket that the provider
/// has made by mistake.
fn recover<'a>(key: &'a str, composed: &Composed<'a>) -> Vec<Recovered<'a>> {
    let object = composed.get(key);
    let name_in = |part: Part| managed::spec(composed.get(&part.key(key))).get("bucket").filled();
    managed::recover_external_name(object, || {
        bucket::name_in_key(key)
            .or(name_in(ACCESS_BLOCK))
            .or(name_in(POLICY))
            .or(status::id(object))
    })
}
