//! Learns the live configuration from a reader: a second, read-only Distribution object that adopts the same
//! distribution. ACK copies the live configuration into a spec only as it adopts.
//!
//! We use a reader before we take control of a distribution, and to learn CloudFront's order of the lists that ACK
//! compares by position. ACK fills the reader's spec before its status says so, and also while a deployment lasts.

use super::spec::{self, CONFIG};
use super::{evidence, order, status};
use crate::document::digest;
use crate::plan::{DistributionFacts, Opened};
use crate::provider::annotations::{IN_ORDER, REREAD};
use crate::provider::dialect::items;
use crate::provider::interface::{ReaderKey, Sending, observed_reader};
use crate::provider::object::{Composed, Manifest};

pub fn apply_reread_result<'a>(facts: &mut DistributionFacts<'a>, composed: &'a Composed<'a>) {
    let Some(reader) = observed_reader(composed) else {
        return;
    };
    if facts.health.failure.is_none() {
        facts.health.failure.clone_from(&reader.health.failure);
    }
    let accepted = spec::read_sorted(reader);
    if reader.health.exists || accepted.is_some() {
        facts.reread = REREAD.read(reader);
    }
    if accepted.is_some() {
        facts.accepted = accepted;
        facts.inexpressible = items::DIALECT.inexpressible(spec::config_in(reader));
    }
}

/// What has become of the order of a manifest's lists.
pub enum Order {
    Unchanged,
    NeedsReader(ReaderKey),
    Corrected,
}

/// Puts the lists of `manifest` in CloudFront's order, once a reader has shown it.
pub fn learn_order(manifest: &mut Manifest, sending: &Sending, observed: &Opened) -> Order {
    if sending.planned.is_edit || order::lists_in_unknown_order(sending.config).is_empty() {
        return Order::Unchanged;
    }
    let config_digest = sending.config.digest();
    if IN_ORDER.read(observed) == Some(&config_digest) {
        IN_ORDER.write(manifest, &config_digest);
        return Order::Unchanged;
    }
    let etag = status::etag(observed);
    if etag.is_empty() || evidence::awaits_a_first_pass(observed) {
        return Order::Unchanged;
    }
    // A reading from before the update does not match. The update moves the ETag, and so brings another reader.
    let reader_key = ReaderKey::new(digest(&[etag], 8));
    let reader = sending.context.composed.get(&reader_key.text());
    if !spec::read_sorted(reader).is_some_and(|accepted| accepted.serves_like(sending.config)) {
        return Order::NeedsReader(reader_key);
    }

    IN_ORDER.write(manifest, &config_digest);
    let config = &mut manifest.spec[CONFIG];
    let before = config.clone();
    order::arrange(config, spec::config_in(reader));
    if *config == before {
        Order::Unchanged
    } else {
        Order::Corrected
    }
}
