//! What CloudFront has, from a reader. ACK copies it into a spec only as it adopts.
//!
//! It serves before taking control, and to learn the order of the lists that ACK compares by position:
//! with another order than CloudFront's, ACK would update again and again.

use serde_json::{Value, json};

use super::{Ack, confirmation, health, quirks};
use crate::cloudfront::Config;
use crate::document::{Node, Object, digest, set};
use crate::plan::DistributionFacts;
use crate::provider::manifest::{REREAD, annotation};
use crate::provider::tracking::Sending;
use crate::provider::{Composed, Manifest, Provider, reader};

/// The digest of the configuration whose lists are in CloudFront's order.
const IN_ORDER: &str = "cloudfront.fn.crossplane.io/in-order";

/// The spec is filled before the status says so, and also while a deployment lasts.
fn reading(reader: Node) -> Option<Config> {
    Ack.read(reader.at(Ack.config_path()), reader).map(Config::sorted)
}

pub fn take_reading<'a>(facts: &mut DistributionFacts<'a>, composed: &Composed<'a>) {
    let Some(reader) = reader::observed(composed) else { return };
    let (health, accepted) = (health(reader), reading(reader));
    facts.health.failure = facts.health.failure.take().or(health.failure);
    if health.exists || accepted.is_some() {
        facts.reread = annotation(reader, REREAD);
    }
    if accepted.is_some() {
        facts.accepted = accepted;
        facts.inexpressible = Ack.dialect().inexpressible(reader.at(Ack.config_path()));
    }
}

pub enum Order {
    Unchanged,
    /// It takes a reader with this token.
    ToBeRead(String),
    Corrected,
}

/// Puts the lists of `manifest` in CloudFront's order, once a reader has shown it.
pub fn learn_order(manifest: &mut Manifest, sending: &Sending, seen: Node) -> Order {
    if quirks::lists_in_unknown_order(sending.config).is_empty() || sending.is_edit() {
        return Order::Unchanged;
    }
    let version = sending.config.digest();
    if annotation(seen, IN_ORDER) == Some(&version) {
        manifest.annotate(IN_ORDER, &version);
        return Order::Unchanged;
    }
    let etag = seen.at(&["status", "eTag"]).text();
    if etag.is_empty() || confirmation::is_unseen(seen) {
        return Order::Unchanged;
    }
    // A reading from before the update does not match. The update moves the ETag, and so brings another.
    let token = digest(&[etag], 8);
    let reader = sending.context.seen(&reader::key(&token));
    if !reading(reader).is_some_and(|accepted| accepted.serves_like(sending.config)) {
        return Order::ToBeRead(token);
    }
    let before = manifest.spec.clone();
    Ack.arrange(&mut manifest.spec["distributionConfig"], reader.at(Ack.config_path()));
    manifest.annotate(IN_ORDER, &version);
    if manifest.spec == before { Order::Unchanged } else { Order::Corrected }
}

/// Offline there is nothing to read, and any order will do.
pub fn fake_status(object: &mut Value) {
    if let Some(config) = reading(Object::from(&*object).root()) {
        set(object, &["metadata", "annotations", IN_ORDER], json!(config.digest()));
    }
}
