//! Watches the A and AAAA records that Crossplane has been told to delete, and no longer reports as observed.
//!
//! An annotation on the Distribution names the records' objects, and each call asks for those objects as required
//! resources.

use std::collections::BTreeMap;

use crate::document::Node;
use crate::plan::{DISTRIBUTION, Facts, LeavingRecord};
use crate::provider::annotations::{LeavingRecords, WatchedRecord};
use crate::provider::interface::{ObservedCompanion, Provider};
use crate::provider::object::{Composed, Manifest};

/// What Crossplane says of an object that was asked for.
#[derive(Clone, Copy)]
pub enum RequiredObject<'a> {
    Unanswered,
    Found(Node<'a>),
    Gone,
}

/// The records that the annotation names, by the composition resource name that each had.
pub fn watched(composed: &Composed) -> BTreeMap<String, WatchedRecord> {
    LeavingRecords::read(composed.get(DISTRIBUTION)).0
}

/// The watched records that are not known to be gone.
pub fn leaving_records<'a>(
    provider: &Provider,
    composed: &Composed<'a>,
    look_up: impl Fn(&str) -> RequiredObject<'a>,
) -> Vec<LeavingRecord> {
    let mut records = Vec::new();
    for (key, record) in watched(composed) {
        let failure = match look_up(&key) {
            _ if composed.get(&key).exists() => None,
            RequiredObject::Unanswered => None,
            RequiredObject::Found(object) => provider.open(object).health.failure,
            RequiredObject::Gone => continue,
        };
        records.push(LeavingRecord {
            key,
            name: record.dns_name,
            failure,
        });
    }
    records
}

/// Writes on the Distribution the annotation that names the records with these `keys`.
pub fn watch(provider: &Provider, distribution: &mut Manifest, keys: &[String], composed: &Composed) {
    if keys.is_empty() {
        return;
    }
    let mut already_watched = watched(composed);
    let mut records = LeavingRecords::default();
    for key in keys {
        if let Some(record) = already_watched
            .remove(key)
            .or_else(|| describe(provider, key, composed))
        {
            records.0.insert(key.clone(), record);
        }
    }
    records.write(distribution);
}

fn describe(provider: &Provider, key: &str, composed: &Composed) -> Option<WatchedRecord> {
    let object = composed.get(key);
    let reading = provider.kinds.read(&ObservedCompanion { key, object, composed })?;
    let Facts::Record { name: dns_name, .. } = reading.facts else {
        return None;
    };
    Some(WatchedRecord {
        api_version: object.api_version.to_owned(),
        kind: object.kind.to_owned(),
        name: object.metadata.get("name").text().to_owned(),
        namespace: object.metadata.get("namespace").filled().map(str::to_owned),
        dns_name,
    })
}
