//! What CloudFront has, from a reader. ACK copies it into a spec only as it adopts.
//!
//! It serves before taking control, and to learn the order of the lists that ACK compares by position:
//! with another order than CloudFront's, ACK would update again and again.

use serde_json::{Value, json};

use super::{Ack, confirmation, quirks};
use crate::cloudfront::Config;
use crate::document::{Object, digest, set};
use crate::plan::{DistributionFacts, Opened};
use crate::provider::jobs::{Distributions, Objects, Rewriting};
use crate::provider::manifest::REREAD;
use crate::provider::tracking::Sending;
use crate::provider::{Composed, Manifest, reader};

/// The digest of the configuration whose lists are in CloudFront's order.
const IN_ORDER: &str = "cloudfront.fn.crossplane.io/in-order";

/// The spec is filled before the status says so, and also while a deployment lasts.
fn reading(reader: &Opened) -> Option<Config> {
    Ack.read(Ack.sent(reader), reader).map(Config::sorted)
}

pub fn take_reading<'a>(facts: &mut DistributionFacts<'a>, composed: &'a Composed<'a>) {
    let Some(reader) = reader::observed(composed) else {
        return;
    };
    let (health, accepted) = (reader.health.clone(), reading(reader));
    facts.health.failure = facts.health.failure.take().or(health.failure);
    if health.exists || accepted.is_some() {
        facts.reread = reader.annotation(REREAD);
    }
    if accepted.is_some() {
        facts.accepted = accepted;
        facts.inexpressible = Ack.dialect().inexpressible(Ack.sent(reader));
    }
}

pub enum Order {
    Unchanged,
    /// It takes a reader with this token.
    ToBeRead(String),
    Corrected,
}

/// Puts the lists of `manifest` in CloudFront's order, once a reader has shown it.
pub fn learn_order(manifest: &mut Manifest, sending: &Sending, seen: &Opened) -> Order {
    if quirks::lists_in_unknown_order(sending.config).is_empty() || sending.planned.is_edit {
        return Order::Unchanged;
    }
    let version = sending.config.digest();
    if seen.annotation(IN_ORDER) == Some(&version) {
        manifest.annotate(IN_ORDER, &version);
        return Order::Unchanged;
    }
    let etag = seen.status.get("eTag").text();
    if etag.is_empty() || confirmation::is_unseen(seen) {
        return Order::Unchanged;
    }
    // A reading from before the update does not match. The update moves the ETag, and so brings another.
    let token = digest(&[etag], 8);
    let reader = sending.context.composed.seen(&reader::key(&token));
    if !reading(reader).is_some_and(|accepted| accepted.serves_like(sending.config)) {
        return Order::ToBeRead(token);
    }
    let before = manifest.spec.to_json();
    Ack.arrange(&mut manifest.spec.json_mut()["distributionConfig"], Ack.sent(reader));
    manifest.annotate(IN_ORDER, &version);
    if *manifest.spec.json_mut() == before {
        Order::Unchanged
    } else {
        Order::Corrected
    }
}

/// Offline there is nothing to read, and any order will do.
pub fn fake_order(object: &mut Value) {
    let config = reading(&Ack.open(Object::from(&*object).root()));
    if let Some(config) = config {
        set(object, &["metadata", "annotations", IN_ORDER], json!(config.digest()));
    }
}
