//! A bucket on ACK, which has its policy, CORS rules and versioning in the one object.

use std::collections::BTreeSet;

use serde_json::json;

use super::companions::ADOPT_OR_CREATE;
use super::{ADOPTION_POLICY, REGION, confirmation};
use crate::document::{Node, object};
use crate::plan::kinds::bucket::{Bucket, CorsRule};
use crate::plan::{Facts, Grant, Health};
use crate::provider::Manifest;
use crate::provider::as_sent::{self, AsSent};
use crate::provider::companions::{Seen, Writer};
use crate::provider::dialect::cors_rules;
use crate::provider::managed::tag_list;

fn rules_in(cors: Node) -> BTreeSet<CorsRule> {
    cors_rules::read(cors.get("corsRules"))
}

pub fn read_bucket<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let (mut health, sent) = (object.health.clone(), AsSent::of(object));
    health.limit(confirmation::evidence(object));
    let facts = Facts::Bucket {
        name: object.spec.get("name").text(),
        region: object.annotation(REGION).unwrap_or_default(),
        grant: sent.field("policy").filled().map(Grant::of_policy),
        cors: if health.is_deployed() {
            rules_in(sent.field("cors"))
        } else {
            BTreeSet::new()
        },
        is_versioned: health
            .is_deployed()
            .then(|| sent.field("versioning").get("status").text() == Bucket::VERSIONED),
        deletes_files: Some(false),
    };
    (health, facts)
}

/// Whatever is left out is deleted from the bucket, S3's own defaults included. Versioning is then suspended.
pub fn encode_bucket(
    bucket @ Bucket {
        name,
        region,
        grant,
        cors,
        tags,
        ..
    }: &Bucket,
    writer: &Writer,
) -> Vec<Manifest> {
    let (seen, versioning) = (writer.seen(), bucket.versioning_status(false));
    let sent = AsSent::of(seen);
    let policy = grant.as_ref().map_or_else(
        || sent.field("policy").text().trim_end().to_owned(),
        |grant| grant.policy(name),
    );
    let rule = json!({"applyServerSideEncryptionByDefault": {"sseAlgorithm": "AES256"}, "bucketKeyEnabled": false});
    let blocked = json!({"blockPublicACLs": true, "blockPublicPolicy": true, "ignorePublicACLs": true, "restrictPublicBuckets": true});
    let spec = object([
        (
            "cors",
            (!cors.is_empty())
                .then(|| object([("corsRules", cors_rules::write(cors))]))
                .into(),
        ),
        ("encryption", object([("rules", vec![rule].into())])),
        ("name", name.as_str().into()),
        (
            "ownershipControls",
            json!({"rules": [{"objectOwnership": "BucketOwnerEnforced"}]}),
        ),
        ("policy", (!policy.is_empty()).then_some(policy.as_str()).into()),
        ("publicAccessBlock", blocked),
        (
            "tagging",
            (!tags.is_empty())
                .then(|| object([("tagSet", tag_list(tags).into())]))
                .into(),
        ),
        ("versioning", versioning.map(|status| json!({"status": status})).into()),
    ]);
    let mut manifest = writer
        .manifest(spec)
        .annotated(REGION, region)
        .annotated(ADOPTION_POLICY, ADOPT_OR_CREATE);

    let names = ["policy", "cors", "versioning"];
    let compare = |[other_policy, other_cors, other_versioning]: [Node; 3]| {
        let has_versioning = other_versioning.get("status").filled() == versioning;
        [
            other_policy.text().trim_end() == policy,
            rules_in(other_cors) == *cors,
            has_versioning,
        ]
    };
    let is_change = seen.exists() && compare(names.map(|name| sent.field(name))).contains(&false);
    let is_seen = compare(seen.spec.pick(names));
    as_sent::note(
        &mut manifest,
        seen,
        std::array::from_fn::<_, 3, _>(|index| (names[index], is_seen[index])),
    );

    // The nudge is a space after the policy, which ACK compares by its meaning. A later step's policy has none.
    let [has_our_policy, ..] = is_seen;
    let cannot_be_nudged = !has_our_policy && !is_change && confirmation::is_unmoved(seen);
    let needs_nudge = !cannot_be_nudged && confirmation::follow(&mut manifest, seen, is_change);
    if !policy.is_empty() && seen.spec.get("policy").text().ends_with(' ') != needs_nudge {
        manifest.spec.json_mut()["policy"] = format!("{policy} ").into();
    }
    vec![manifest]
}
