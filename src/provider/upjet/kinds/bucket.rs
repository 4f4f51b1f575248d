//! A bucket on upjet, whose access block, policy, CORS rules and versioning are objects of their own.
//!
//! An update runs in the background, so only what is read back tells that a part is in force.

use std::collections::BTreeSet;

use crate::document::{Node, tree};
use crate::plan::kinds::bucket::{Bucket, CorsRule};
use crate::plan::{Evidence, Facts, Grant, Health, Opened};
use crate::provider::Manifest;
use crate::provider::as_sent::{self, AsSent};
use crate::provider::companions::{Seen, Writer};
use crate::provider::dialect::{blocks, cors_rules};
use crate::provider::managed::{self, EXTERNAL_NAME, for_provider};
use crate::provider::manifest::GOES_WITH_SITE;
use crate::provider::ownership::is_owned_by_composition;

pub const BLOCK_PREFIX: &str = "public-access-block-";
pub const BLOCK_KIND: &str = "BucketPublicAccessBlock";
pub const POLICY_PREFIX: &str = "policy-";
pub const CORS_PREFIX: &str = "cors-";
pub const CORS_KIND: &str = "BucketCorsConfiguration";
pub const VERSIONING_PREFIX: &str = "versioning-";
pub const VERSIONING_KIND: &str = "BucketVersioning";

const VERSIONING: &str = "versioningConfiguration";
const FORCE_DESTROY: &str = "forceDestroy";

fn grant_in(policy: Node) -> Option<Grant> {
    policy.filled().map(Grant::of_policy)
}

/// The field as it is in the spec, and as it is read back.
fn both<'a>(part: &Opened<'a>, field: &str) -> [Node<'a>; 2] {
    [managed::spec(part).get(field), managed::status(part).get(field)]
}

/// Listing or the demand for TLS was sent, and the status does not show it yet. The grant must not change
/// until it does: that old status would pass for proof that it has been revoked.
fn is_gaining(policy: &Opened) -> bool {
    let [sent, read_back] = both(policy, "policy");
    if sent.text() == read_back.text() || !managed::allows(policy, "Update") || policy.health.failure.is_some() {
        return false;
    }
    let grants = grant_in(sent).zip(grant_in(read_back));
    grants.is_some_and(|(new, old)| (new.lists && !old.lists) || (new.requires_tls && !old.requires_tls))
}

pub fn read_bucket<'a>(Seen { key, object, composed }: &Seen<'a>) -> (Health, Facts<'a>) {
    let [block, policy, cors, versioning] = [BLOCK_PREFIX, POLICY_PREFIX, CORS_PREFIX, VERSIONING_PREFIX]
        .map(|prefix| composed.seen(&[prefix, key].concat()));
    let exists = object.health.exists && block.health.exists;
    let [sent, read_back] = both(policy, "policy");
    let is_applied = exists && (read_back.text() == sent.text() || grant_in(read_back) == grant_in(sent));
    let health = Health {
        is_name_taken: false,
        exists,
        evidence: if is_applied {
            policy.health.evidence
        } else {
            Evidence::Sent
        },
        failure: [*object, block, policy, cors, versioning]
            .iter()
            .find_map(|part| part.health.failure.clone()),
        is_terminating: object.is_terminating,
    };
    let [sent, read_back] = both(object, FORCE_DESTROY).map(Node::is_true);
    let facts = Facts::Bucket {
        name: object.annotation(EXTERNAL_NAME).unwrap_or_default(),
        region: managed::spec(object).get("region").text(),
        grant: grant_in(AsSent::of(policy).field("policy")),
        cors: cors_in_force(cors),
        is_versioned: versioning_in_force(versioning),
        deletes_files: (sent == read_back).then(|| AsSent::of(object).field(FORCE_DESTROY).is_true()),
    };
    (health, facts)
}

fn cors_in_force(part: &Opened) -> BTreeSet<CorsRule> {
    if !part.health.exists {
        return BTreeSet::new();
    }
    let [sent, read_back] = both(part, "corsRule").map(cors_rules::read);
    if sent == read_back {
        cors_rules::read(AsSent::of(part).field("corsRule"))
    } else {
        read_back
    }
}

fn versioning_in_force(part: &Opened) -> Option<bool> {
    if !part.exists() {
        return Some(false);
    }
    let [sent, read_back] = both(part, VERSIONING).map(|versioning| versioning.get("status").text());
    let is_applied = part.health.exists && sent == read_back;
    is_applied.then(|| AsSent::of(part).field(VERSIONING).get("status").text() == Bucket::VERSIONED)
}

/// S3 encrypts every bucket by default, and this provider leaves that alone.
pub fn encode_bucket(bucket: &Bucket, writer: &Writer) -> Vec<Manifest> {
    let (name, region, block_key) = (&bucket.name, &bucket.region, [BLOCK_PREFIX, writer.key].concat());
    let mut manifests = vec![main_object(bucket, writer)];
    // The name may turn out to be taken, and nothing is tried on a stranger's bucket.
    let is_ours = writer.seen().health.exists || writer.context.composed.seen(&block_key).exists();
    if is_ours {
        let fields = tree([
            ("blockPublicAcls", true.into()),
            ("blockPublicPolicy", true.into()),
            ("bucket", name.into()),
            ("ignorePublicAcls", true.into()),
            ("region", region.into()),
            ("restrictPublicBuckets", true.into()),
        ]);
        manifests.push(writer.part(block_key, BLOCK_KIND, for_provider(fields)));
        manifests.extend(cors(bucket, writer));
        manifests.extend(versioning(bucket, writer));
    } else {
        manifests.extend(writer.resend(&[VERSIONING_PREFIX, writer.key].concat()));
    }
    manifests.extend(policy(bucket, bucket.grant.as_ref().filter(|_| is_ours), writer));
    manifests
}

fn main_object(
    Bucket {
        name,
        region,
        deletes_files,
        tags,
        ..
    }: &Bucket,
    writer: &Writer,
) -> Manifest {
    let seen = writer.seen();
    let in_spec = managed::spec(seen).get(FORCE_DESTROY);
    // Late initialisation would put `true` back if it were only left out.
    let is_stated =
        *deletes_files || (in_spec.exists() && is_owned_by_composition(seen, &["spec", "forProvider", FORCE_DESTROY]));
    let fields = tree([
        (FORCE_DESTROY, is_stated.then_some(*deletes_files).into()),
        ("region", region.as_str().into()),
        ("tags", blocks::tags(tags)),
    ]);
    let mut manifest = writer.manifest(for_provider(fields)).annotated(EXTERNAL_NAME, name);
    as_sent::note(
        &mut manifest,
        seen,
        [(FORCE_DESTROY, in_spec.is_true() == *deletes_files)],
    );
    manifest
}

fn cors(Bucket { name, region, cors, .. }: &Bucket, writer: &Writer) -> Option<Manifest> {
    cors.first()?;
    let key = [CORS_PREFIX, writer.key].concat();
    let seen = writer.context.composed.seen(&key);
    let fields = tree([
        ("bucket", name.into()),
        ("corsRule", cors_rules::write(cors).into()),
        ("region", region.into()),
    ]);
    let mut manifest = writer
        .part(key, CORS_KIND, for_provider(fields))
        .annotated(GOES_WITH_SITE, "true");
    as_sent::note(
        &mut manifest,
        seen,
        [(
            "corsRule",
            cors_rules::read(managed::spec(seen).get("corsRule")) == *cors,
        )],
    );
    Some(manifest)
}

/// It is left behind with its bucket, so dropping it would not suspend anything.
fn versioning(bucket: &Bucket, writer: &Writer) -> Option<Manifest> {
    let key = [VERSIONING_PREFIX, writer.key].concat();
    let seen = writer.context.composed.seen(&key);
    let status = bucket.versioning_status(seen.exists())?;
    let fields = tree([
        ("bucket", (&bucket.name).into()),
        ("region", (&bucket.region).into()),
        (VERSIONING, tree([("status", status.into())])),
    ]);
    let mut manifest = writer.part(key, VERSIONING_KIND, for_provider(fields));
    as_sent::note(
        &mut manifest,
        seen,
        [(
            VERSIONING,
            managed::spec(seen).at(&[VERSIONING, "status"]).text() == status,
        )],
    );
    Some(manifest)
}

fn policy(Bucket { name, region, .. }: &Bucket, grant: Option<&Grant>, writer: &Writer) -> Option<Manifest> {
    let key = [POLICY_PREFIX, writer.key].concat();
    let seen = writer.context.composed.seen(&key);
    let Some(grant) = grant.filter(|_| !is_gaining(seen)) else {
        return writer.resend(&key);
    };
    let policy = grant.policy(name);
    let is_seen = managed::spec(seen).get("policy").text() == policy;
    let fields = tree([
        ("bucket", name.into()),
        ("policy", policy.into()),
        ("region", region.into()),
    ]);
    let mut manifest = writer
        .part(key, "BucketPolicy", for_provider(fields))
        .annotated(GOES_WITH_SITE, "true");
    as_sent::note(&mut manifest, seen, [("policy", is_seen)]);
    Some(manifest)
}
