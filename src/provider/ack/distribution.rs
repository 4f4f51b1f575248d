//! Writes and observes a Distribution on ACK.

use serde_json::{Value, json};

use super::spec::{self, CONFIG};
use super::{evidence, order, status};
use crate::cloudfront::Config;
use crate::cloudfront::values::DEFAULT_READ_TIMEOUT;
use crate::document::{Code, Object, each_mut};
use crate::plan::{DistributionFacts, Opened, Quirk};
use crate::provider::annotations::{ADOPTED, BRAKE, IN_ORDER, READ_ONLY};
use crate::provider::dialect::collections::{self, BEHAVIOR_COLLECTIONS, OPTIONAL_IDS, ORIGINS, TOP_COLLECTIONS};
use crate::provider::dialect::items;
use crate::provider::dialect::lists::{tag_entries, tag_list};
use crate::provider::interface::{Accepted, DistributionCodec, Encoded, Encoding, Placeholders, Sent};
use crate::provider::json::fields;
use crate::provider::object::{ObjectKind, is_owned_by_composition, is_owned_by_other_manager};

pub const CODEC: DistributionCodec = DistributionCodec {
    kind: ObjectKind::new("cloudfront", "v1alpha1", "Distribution"),
    dialect: &items::DIALECT,
    config_path: &["spec", CONFIG],
    id_path: &["id"],
    accepted: Accepted::ReadySpec,
    read: spec::read,
    observe,
    encode,
    fake_status,
};

const NEVER_EQUAL: Quirk = Quirk {
    code: Code::ReadBackDiffers,
    reason: "ACK updated it twice for one edit, so it never finds the spec equal to what CloudFront returns, and redeploys on every resync (10 hours)",
    fix: "find the field in the controller's log, under desired resource state has changed, and state its live value",
};

fn observe<'a>(object: &'a Opened<'a>) -> DistributionFacts<'a> {
    let mut endless_updates = Vec::new();
    if evidence::has_updated_twice(object) {
        endless_updates.push(NEVER_EQUAL.at("distribution"));
    }
    DistributionFacts {
        id: object.status.get("id").filled(),
        arn: status::arn(object),
        domain_name: object.status.get("domainName").filled(),
        // `status.status` is of no use: it can say InProgress for ten hours after an update.
        health: object.health.clone(),
        is_controlled: READ_ONLY.read(object) != Some("true") || BRAKE.is_set(object),
        endless_updates,
        ..DistributionFacts::of(object)
    }
}

fn encode(config: &Config, encoding: &Encoding) -> Encoded {
    let observed = encoding.observed;
    let mut wanted = fixed_point(config, observed);
    let mut tags = tag_list(&config.tags);
    let mut sent = Sent::FixedPoint;
    if ADOPTED.read(observed).is_some() {
        if take_over_copied_fields(&mut wanted, observed) {
            sent = Sent::Workaround;
        }
        if spec::read_sorted(observed).is_some_and(|old| old.serves_like(config)) {
            collections::keep_default_certificate(&mut wanted, spec::config_in(observed));
        }
        // ACK shares the tags that it copied at adoption, so only an empty list removes the last one.
        if is_owned_by_composition(observed, &["spec", "tags"]) {
            tags = tag_entries(&config.tags).into();
        }
    }
    Encoded {
        spec: fields! {CONFIG: wanted, "tags": tags},
        sent,
    }
}

/// The configuration as CloudFront reads it back, which ACK neither rewrites nor finds different.
fn fixed_point(config: &Config, observed: &Opened) -> Value {
    let mut wanted = items::write(config);
    wanted["continuousDeploymentPolicyID"] = "".into();
    wanted["staging"] = false.into();
    for origin in each_mut(&mut wanted, ORIGINS) {
        if let Some(bucket) = origin.get_mut("s3OriginConfig") {
            bucket["originReadTimeout"] = DEFAULT_READ_TIMEOUT.into();
        }
    }
    order::arrange(&mut wanted, spec::config_in(observed));
    // ACK treats `[]` as absent, and server-side apply refuses the step from `{items: …}` to `{}`.
    for path in TOP_COLLECTIONS {
        collections::add_empty_items(&mut wanted, path);
    }
    for path in BEHAVIOR_COLLECTIONS {
        collections::add_empty_items(&mut wanted["defaultCacheBehavior"], path);
    }
    wanted
}

/// Writes `""` for each optional field that ACK has copied into the spec at adoption, and that `wanted` leaves out.
/// Returns whether it wrote any.
///
/// ACK is such a field's manager, so the field stays when we leave it out. Writing `""` once makes us its only manager,
/// so that it goes when we next leave it out.
fn take_over_copied_fields(wanted: &mut Value, observed: &Opened) -> bool {
    let optional_fields: [(&str, &[&str]); 2] = [
        ("defaultCacheBehavior", &OPTIONAL_IDS),
        ("viewerCertificate", &["acmCertificateARN", "certificate"]),
    ];
    let mut has_written = false;
    for (block, fields) in optional_fields {
        for field in fields {
            let path = ["spec", CONFIG, block, field];
            let is_dropped = wanted[block].get(field).is_none() && observed.root.at(&path).filled().is_some();
            if is_dropped && is_owned_by_other_manager(observed, &path) {
                wanted[block][field] = "".into();
                has_written = true;
            }
        }
    }
    has_written
}

fn fake_status(object: &mut Value, ids: &Placeholders) -> Value {
    // Offline there is no order to learn from CloudFront, and any will do.
    let config = spec::read_sorted(&Opened::new(Object::from(&*object).root(), status::health));
    if let Some(config) = config {
        IN_ORDER.write_json(object, config.digest());
    }
    fields! {
        "ackResourceMetadata": json!({"arn": ids.distribution_arn()}),
        "domainName": ids.host,
        "id": &ids.id,
        "status": "Deployed",
    }
}
