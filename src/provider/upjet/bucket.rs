//! A bucket on upjet, whose access block, policy and CORS rules are objects of their own.

use crate::document::{Node, tree};
use crate::plan::{Bucket, Evidence, Facts, Grant, Health, Opened};
use crate::provider::Manifest;
use crate::provider::companions::{Seen, Writer};
use crate::provider::dialect::{blocks, cors_rules};
use crate::provider::managed::{self, EXTERNAL_NAME, for_provider};
use crate::provider::manifest::GOES_WITH_SITE;

pub const BLOCK_PREFIX: &str = "public-access-block-";
pub const POLICY_PREFIX: &str = "policy-";
pub const CORS_PREFIX: &str = "cors-";
pub const CORS_KIND: &str = "BucketCorsConfiguration";

fn block_key(bucket: &str) -> String {
    [BLOCK_PREFIX, bucket].concat()
}

fn policy_key(bucket: &str) -> String {
    [POLICY_PREFIX, bucket].concat()
}

fn cors_key(bucket: &str) -> String {
    [CORS_PREFIX, bucket].concat()
}

fn grant_in(part: Node) -> Option<Grant> {
    part.get("policy").filled().map(Grant::of_policy)
}

/// Listing was sent, and the status does not show it yet. The grant must not change until it does:
/// that old status would pass for proof that listing has been revoked.
fn is_gaining_listing(policy: &Opened) -> bool {
    let lists = |part: Node| part.get("policy").filled().map(Grant::allows_listing);
    (lists(managed::spec(policy)), lists(managed::status(policy))) == (Some(true), Some(false))
        && managed::allows(policy, "Update")
        && policy.health.failure.is_none()
}

pub fn read_bucket<'a>(Seen { key, object, composed }: &Seen<'a>) -> (Health, Facts<'a>) {
    let (block, policy) = (composed.seen(&block_key(key)), composed.seen(&policy_key(key)));
    let (grant, cors) = (grant_in(managed::spec(policy)), composed.seen(&cors_key(key)));
    let exists = object.health.exists && block.health.exists;
    // An update runs in the background, so only the policy that is read back tells.
    let [sent, read_back] = [managed::spec(policy), managed::status(policy)];
    let is_applied =
        exists && (read_back.get("policy").text() == sent.get("policy").text() || grant_in(read_back) == grant);
    let health = Health {
        exists,
        evidence: if is_applied { policy.health.evidence } else { Evidence::Sent },
        failure: [*object, block, policy, cors].iter().find_map(|part| part.health.failure.clone()),
        is_terminating: object.is_terminating,
    };
    let name = object.annotation(EXTERNAL_NAME).unwrap_or_default();
    let cors =
        cors_rules::read(if cors.health.exists { managed::status(cors).get("corsRule") } else { Node::absent() });
    (health, Facts::Bucket { name, region: managed::spec(object).get("region").text(), grant, cors })
}

/// S3 encrypts every bucket by default, and this provider leaves that alone.
pub fn encode_bucket(Bucket { name, region, grant, cors, tags }: &Bucket, writer: &Writer) -> Vec<Manifest> {
    let (composed, block_key, policy_key) = (writer.context.composed, block_key(writer.key), policy_key(writer.key));
    let fields = tree([("region", region.as_str().into()), ("tags", blocks::tags(tags))]);
    let mut manifests = vec![writer.manifest(for_provider(fields)).annotated(EXTERNAL_NAME, name)];
    // The name may turn out to be taken, and nothing is tried on a stranger's bucket.
    let is_ours = writer.seen().health.exists || composed.seen(&block_key).exists();
    if is_ours {
        let fields = tree([
            ("blockPublicAcls", true.into()),
            ("blockPublicPolicy", true.into()),
            ("bucket", name.into()),
            ("ignorePublicAcls", true.into()),
            ("region", region.into()),
            ("restrictPublicBuckets", true.into()),
        ]);
        manifests.push(writer.part(block_key, "BucketPublicAccessBlock", for_provider(fields)));
    }
    if is_ours && !cors.is_empty() {
        let fields =
            tree([("bucket", name.into()), ("corsRule", cors_rules::write(cors).into()), ("region", region.into())]);
        manifests
            .push(writer.part(cors_key(writer.key), CORS_KIND, for_provider(fields)).annotated(GOES_WITH_SITE, "true"));
    }
    match grant {
        Some(grant) if is_ours && !is_gaining_listing(composed.seen(&policy_key)) => {
            let fields =
                tree([("bucket", name.into()), ("policy", grant.policy(name).into()), ("region", region.into())]);
            manifests
                .push(writer.part(policy_key, "BucketPolicy", for_provider(fields)).annotated(GOES_WITH_SITE, "true"));
        }
        _ => manifests.extend(writer.resend(&policy_key)),
    }
    manifests
}
