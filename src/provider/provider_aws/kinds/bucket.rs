//! A bucket on provider-aws, which spells a policy as fields and not as JSON.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::document::{Node, object};
use crate::plan::kinds::bucket::Bucket;
use crate::plan::{Facts, Grant, Health, PolicyStatement, keys_and_strings};
use crate::provider::Manifest;
use crate::provider::as_sent::{self, AsSent};
use crate::provider::companions::{Seen, Writer};
use crate::provider::managed::{self, EXTERNAL_NAME, for_provider, tag_list};
use crate::provider::ownership::is_owned_by_composition;

const VERSIONING: &str = "versioningConfiguration";

fn is_versioned(versioning: Node) -> bool {
    versioning.get("status").text() == Bucket::VERSIONED
}

fn grant_in(policy: Node) -> Grant {
    Grant::of_statements(policy.get("statements").items().map(|statement| PolicyStatement {
        allows: statement.get("effect").text() == "Allow",
        principals: keys_and_strings(&statement.get("principal").to_json()),
        actions: keys_and_strings(&statement.get("action").to_json()),
        condition: keys_and_strings(&statement.get("condition").to_json()),
    }))
}

pub fn read_bucket<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let sent = AsSent::of(object);
    let policy = sent.field("policy");
    let facts = Facts::Bucket {
        name: object.annotation(EXTERNAL_NAME).unwrap_or_default(),
        region: managed::spec(object).get("locationConstraint").text(),
        grant: policy.exists().then(|| grant_in(policy)),
        cors: BTreeSet::new(),
        is_versioned: object
            .health
            .is_deployed()
            .then(|| is_versioned(sent.field(VERSIONING))),
        deletes_files: Some(false),
    };
    (object.health.clone(), facts)
}

/// What S3 sets by itself is stated, since it would be late-initialised or, for encryption, deleted on every poll.
/// It has no CORS rules, since `cors` needs the kind of policy that is refused here.
pub fn encode_bucket(
    bucket @ Bucket {
        name,
        region,
        grant,
        tags,
        ..
    }: &Bucket,
    writer: &Writer,
) -> Vec<Manifest> {
    let (seen, in_spec) = (writer.seen(), managed::spec(writer.seen()));
    let policy = grant.as_ref().map_or_else(
        || AsSent::of(seen).field("policy").to_json(),
        |grant| policy(grant, name),
    );
    // Versioning that someone else turned on is the provider's copy, and none of our business.
    let was_sent =
        in_spec.get(VERSIONING).exists() && is_owned_by_composition(seen, &["spec", "forProvider", VERSIONING]);
    let is_seen = [
        ("policy", in_spec.get("policy").equals(&policy)),
        (
            VERSIONING,
            is_versioned(in_spec.get(VERSIONING)) == (bucket.versioning == Some(true)),
        ),
    ];
    let blocked = json!({"blockPublicAcls": true, "blockPublicPolicy": true, "ignorePublicAcls": true, "restrictPublicBuckets": true});
    let encryption = json!({"rules": [{"applyServerSideEncryptionByDefault": {"sseAlgorithm": "AES256"}}]});
    let fields = object([
        ("locationConstraint", region.as_str().into()),
        ("objectOwnership", "BucketOwnerEnforced".into()),
        ("paymentConfiguration", json!({"payer": "BucketOwner"})),
        ("policy", policy),
        ("publicAccessBlockConfiguration", blocked),
        ("serverSideEncryptionConfiguration", encryption),
        (
            "tagging",
            (!tags.is_empty())
                .then(|| object([("tagSet", tag_list(tags).into())]))
                .into(),
        ),
        (
            VERSIONING,
            bucket
                .versioning_status(was_sent)
                .map(|status| json!({"status": status}))
                .into(),
        ),
    ]);
    let mut manifest = writer.manifest(for_provider(fields)).annotated(EXTERNAL_NAME, name);
    as_sent::note(&mut manifest, seen, is_seen);
    vec![manifest]
}

/// Access controls are refused on this provider, so only identities are granted.
fn policy(grant: &Grant, bucket: &str) -> Value {
    let readers = grant.identities.iter().map(|identity| {
        let principal = json!({"awsPrincipals": [{"iamUserArn": Grant::identity_arn(identity)}]});
        json!({"action": grant.actions(), "effect": "Allow", "principal": principal, "resource": grant.resources(bucket)})
    });
    let writers = grant.writers.iter().map(|arn| {
        let principal = json!({"awsPrincipals": [{"iamRoleArn": arn}]});
        json!({"action": Grant::WRITING, "effect": "Allow", "principal": principal, "resource": Grant::everything_in(bucket)})
    });
    let only_tls = grant.requires_tls.then(|| {
        let condition = json!([{"conditions": [{"key": Grant::SECURE_TRANSPORT, "stringValue": "false"}], "operatorKey": "Bool"}]);
        let (principal, resource) = (json!({"allowAnon": true}), Grant::everything_in(bucket));
        json!({"action": ["s3:*"], "condition": condition, "effect": "Deny", "principal": principal, "resource": resource})
    });
    object([
        ("statements", readers.chain(writers).chain(only_tls).collect()),
        ("version", "2012-10-17".into()),
    ])
}
