//! Watches objects that Crossplane has been told to delete, and no longer reports as observed.
//!
//! Annotations on the Distribution name them, and each call asks for them as required resources.

use std::collections::BTreeMap;

use crate::document::Node;
use crate::plan::{DISTRIBUTION, Facts, KeyMatch, Leaving, kinds};
use crate::provider::annotations::{WatchedObject, WatchedObjects};
use crate::provider::interface::{ObservedCompanion, Provider};
use crate::provider::object::{Composed, Manifest};

/// What Crossplane says of an object that was asked for.
#[derive(Clone, Copy)]
pub enum RequiredObject<'a> {
    Unanswered,
    Found(Node<'a>),
    Gone,
}

/// The objects that the annotations name, by the composition resource name that each had.
pub fn watched(composed: &Composed) -> BTreeMap<String, WatchedObject> {
    WatchedObjects::read(composed.get(DISTRIBUTION)).0
}

/// The watched objects that are not known to be gone.
pub fn leaving<'a>(
    provider: &Provider,
    composed: &Composed<'a>,
    look_up: impl Fn(&str) -> RequiredObject<'a>,
) -> Vec<Leaving> {
    let mut remaining = Vec::new();
    for (key, WatchedObject { dns_name, .. }) in watched(composed) {
        let failure = match look_up(&key) {
            _ if composed.get(&key).exists() => None,
            RequiredObject::Unanswered => None,
            RequiredObject::Found(object) => provider.open(object).health.failure,
            RequiredObject::Gone => continue,
        };
        let kind = kinds::ALL
            .iter()
            .copied()
            .find(|kind| (kind.recognise_key)(&key) != KeyMatch::No);
        remaining.push(Leaving {
            key,
            kind,
            dns_name,
            failure,
        });
    }
    remaining
}

/// Writes on the Distribution the annotations that name the objects with these `keys`.
pub fn watch(provider: &Provider, distribution: &mut Manifest, keys: &[String], composed: &Composed) {
    if keys.is_empty() {
        return;
    }
    let mut already_watched = watched(composed);
    let mut objects = WatchedObjects::default();
    for key in keys {
        if let Some(object) = already_watched
            .remove(key)
            .or_else(|| describe(provider, key, composed))
        {
            objects.0.insert(key.clone(), object);
        }
    }
    objects.write(distribution);
}

fn describe(provider: &Provider, key: &str, composed: &Composed) -> Option<WatchedObject> {
    let object = composed.get(key);
    let reading = provider.kinds.read(&ObservedCompanion { key, object, composed })?;
    let dns_name = match reading.facts {
        Facts::Record { name, .. } => Some(name),
        _ => None,
    };
    Some(WatchedObject {
        api_version: object.api_version.to_owned(),
        kind: object.kind.to_owned(),
        name: object.metadata.get("name").text().to_owned(),
        namespace: object.metadata.get("namespace").filled().map(str::to_owned),
        dns_name,
    })
}
