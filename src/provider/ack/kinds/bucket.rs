//! A bucket on ACK, which has its policy, CORS rules and versioning in the one object.
//!
//! # Flow
//!
//! 1. The spec states everything, since ACK deletes from the bucket whatever is left out, S3's own defaults included.
//! 2. Where the observed spec has other settings than ours, the annotation `as-sent` records ours.
//! 3. `evidence.rs` follows each change until ACK has confirmed it. To force a reconcile, we toggle a space after the
//!    policy.
//!
//! # Guarantees
//!
//! - While the bucket's grant (who may read it) is not known, the policy stays as it was sent.
//! - CORS rules and versioning are reported only once they are in force.
//!
//! # Assumptions
//!
//! - ACK compares a policy by its meaning, so the space causes a reconcile and no update.
//! - ACK suspends versioning when it is left out.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::shared::{self, ADOPT_OR_CREATE};
use crate::document::{Node, set};
use crate::plan::kinds::bucket::{self, Bucket, CorsRule};
use crate::plan::{Facts, Grant, Opened};
use crate::provider::ack::evidence;
use crate::provider::annotations::{ADOPTION_POLICY, AsSent, REGION};
use crate::provider::dialect::cors_rules;
use crate::provider::dialect::lists::tag_set;
use crate::provider::interface::{Codec, ObjectCodec, ObservedCompanion, Reading, Writer};
use crate::provider::json::{fields, unless_empty};
use crate::provider::object::Manifest;

pub static CODEC: Codec<Bucket> = Codec {
    kind: &bucket::KIND,
    object: ObjectCodec {
        recover: Some(shared::recover_region),
        ..shared::object("s3", "Bucket", read)
    },
    encode,
    unsupported: |_| None,
};

const POLICY: &str = "policy";
const CORS: &str = "cors";
const VERSIONING: &str = "versioning";

/// The settings whose changes we follow until they are in force.
#[derive(PartialEq)]
struct Settings<'a> {
    /// The policy's JSON, without the trailing space. Empty if there is no policy.
    policy: &'a str,
    cors: BTreeSet<CorsRule>,
    versioning: Option<&'a str>,
}

impl<'a> Settings<'a> {
    fn read(field: impl Fn(&str) -> Node<'a>) -> Self {
        Self {
            policy: field(POLICY).text().trim_end(),
            cors: cors_rules::read(field(CORS).get("corsRules")),
            versioning: field(VERSIONING).get("status").filled(),
        }
    }

    fn fields_that_differ(&self, other: &Self) -> Vec<&'static str> {
        let mut fields = Vec::new();
        if self.policy != other.policy {
            fields.push(POLICY);
        }
        if self.cors != other.cors {
            fields.push(CORS);
        }
        if self.versioning != other.versioning {
            fields.push(VERSIONING);
        }
        fields
    }
}

fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let object = observed.object;
    let mut health = object.health.clone();
    health.limit(evidence::upper_bound(object));

    let as_sent = AsSent::read(object);
    let mut cors = BTreeSet::new();
    let mut is_versioned = None;
    if health.is_deployed() {
        let in_force = Settings::read(|name| as_sent.field(name));
        cors = in_force.cors;
        is_versioned = Some(in_force.versioning == Some(Bucket::VERSIONED));
    }
    let facts = Facts::Bucket {
        name: object.spec.get("name").text(),
        region: REGION.read(object).unwrap_or_default(),
        grant: as_sent.field(POLICY).filled().map(Grant::of_policy),
        cors,
        is_versioned,
        deletes_files: Some(false),
    };
    Reading { health, facts }
}

fn encode(bucket: &Bucket, writer: &Writer) -> Vec<Manifest> {
    let observed = writer.observed();
    let as_sent = AsSent::read(observed);
    let sent = Settings::read(|name| as_sent.field(name));
    let new_policy = bucket.grant.as_ref().map(|grant| grant.policy(&bucket.name));
    let wanted = Settings {
        policy: new_policy.as_deref().unwrap_or(sent.policy),
        cors: bucket.cors.clone(),
        versioning: bucket.versioning_status(false),
    };

    let mut manifest = writer.manifest(spec(bucket, &wanted));
    REGION.write(&mut manifest, &bucket.region);
    ADOPTION_POLICY.write(&mut manifest, ADOPT_OR_CREATE);
    follow(&mut manifest, observed, &wanted, &sent);
    vec![manifest]
}

fn spec(bucket: &Bucket, settings: &Settings) -> Value {
    let encryption =
        json!({"applyServerSideEncryptionByDefault": {"sseAlgorithm": "AES256"}, "bucketKeyEnabled": false});
    let mut spec = fields! {
        "encryption": fields! {"rules": vec![encryption]},
        "name": &bucket.name,
        "ownershipControls": json!({"rules": [{"objectOwnership": "BucketOwnerEnforced"}]}),
        POLICY: unless_empty(settings.policy),
        "publicAccessBlock": fields! {
            "blockPublicACLs": true,
            "blockPublicPolicy": true,
            "ignorePublicACLs": true,
            "restrictPublicBuckets": true,
        },
        "tagging": tag_set(&bucket.tags),
        VERSIONING: settings.versioning.map(|status| json!({"status": status})),
    };
    if !settings.cors.is_empty() {
        spec[CORS] = fields! {"corsRules": cors_rules::write(&settings.cors)};
    }
    spec
}

enum State {
    /// We send other settings than last time.
    Changed,
    /// The last change is confirmed, or on its way.
    Unchanged,
    /// A later pipeline step writes the policy, without our trailing space. No reconcile will come, so we stop waiting.
    Unconfirmable,
}

fn state(observed: &Opened, wanted: &Settings, sent: &Settings, in_spec: &Settings) -> State {
    if observed.exists() && wanted != sent {
        State::Changed
    } else if wanted.policy != in_spec.policy && evidence::was_undone(observed) {
        State::Unconfirmable
    } else {
        State::Unchanged
    }
}

/// Adds to `manifest` what it takes to learn that the wanted settings are in force.
fn follow(manifest: &mut Manifest, observed: &Opened, wanted: &Settings, sent: &Settings) {
    let in_spec = Settings::read(|name| observed.spec.get(name));
    AsSent::write(manifest, observed, &wanted.fields_that_differ(&in_spec));

    let force_reconcile = match state(observed, wanted, sent, &in_spec) {
        State::Changed => evidence::follow(manifest, observed, true),
        State::Unchanged => evidence::follow(manifest, observed, false),
        State::Unconfirmable => false,
    };
    // Toggling a trailing space makes ACK reconcile again.
    let was_padded = observed.spec.get(POLICY).text().ends_with(' ');
    let is_padded = if force_reconcile { !was_padded } else { was_padded };
    if is_padded && !wanted.policy.is_empty() {
        set(&mut manifest.spec, &[POLICY], format!("{} ", wanted.policy));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::provider::ack::status;
    use crate::provider::annotations::unconfirmed::AckProgress;
    use crate::provider::annotations::unconfirmed::AckStage::{PassEnded, Sent};
    use crate::provider::testing::{encoded, manifest, merged, opened};

    /// A Ready bucket with this policy, as ACK left it at `time`.
    fn ready(policy: &str, generation: i64, time: &str) -> Value {
        let status = json!({"conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": time}]});
        json!({"metadata": {"generation": generation}, "spec": {"policy": policy}, "status": status})
    }

    /// What we send for this policy.
    fn send(policy: &str, observed: &Value) -> Value {
        let observed = opened(observed, status::health);
        let as_sent = AsSent::read(observed);
        let wanted = Settings {
            policy,
            cors: BTreeSet::new(),
            versioning: None,
        };
        let mut manifest = manifest(json!({"policy": policy}));
        follow(
            &mut manifest,
            observed,
            &wanted,
            &Settings::read(|name| as_sent.field(name)),
        );
        encoded(manifest)
    }

    #[test]
    fn a_change_is_followed_until_a_forced_pass_confirms_it() {
        let settled = &ready("old", 1, "0");
        let just_sent = &merged(send("new", settled), &ready("new", 2, "0"));
        let first_pass = &merged(just_sent.clone(), &ready("new", 2, "1"));
        let second_pass = &merged(send("new", first_pass), &ready("new ", 3, "2"));
        let padded_pass = &merged(just_sent.clone(), &ready("new ", 2, "1"));
        let overwritten = &merged(just_sent.clone(), &ready("theirs", 1, "0"));
        let no_policy = &merged(send("", settled), &ready("", 2, "1"));
        for (why, observed, wanted, policy, stage) in [
            ("a new bucket needs no note", &Value::Null, "new", "new", None),
            ("nothing changes", settled, "old", "old", None),
            ("a change is noted", settled, "new", "new", Some(Sent)),
            ("the old status proves nothing", just_sent, "new", "new", Some(Sent)),
            ("a space forces a pass", first_pass, "new", "new ", Some(PassEnded)),
            ("so does its removal", padded_pass, "new", "new", Some(PassEnded)),
            ("once confirmed, the space stays", second_pass, "new", "new ", None),
            ("a later step drops the space", overwritten, "new", "new", None),
            ("a space alone is no policy", no_policy, "", "", Some(PassEnded)),
        ] {
            let sent = send(wanted, observed);
            assert_eq!(sent["spec"]["policy"], policy, "{why}");
            let note = AckProgress::read(opened(&sent, status::health));
            assert_eq!(note.map(|note| note.stage), stage, "{why}");
        }
    }
}
