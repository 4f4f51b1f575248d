//! Watches the address records that Crossplane has been told to delete, and has since forgotten.
//!
//! A note on the Distribution names their objects, and each call asks for them as required resources.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::manifest::annotation;
use super::{Composed, Context, Manifest, Provider};
use crate::document::Node;
use crate::plan::{DISTRIBUTION, Facts, LeavingRecord};

const LEAVING: &str = "cloudfront.fn.crossplane.io/leaving-records";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Watched {
    pub api_version: String,
    pub kind: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    dns_name: String,
}

/// What Crossplane says of an object that was asked for.
#[derive(Clone, Copy)]
pub enum Lookup<'a> {
    Unanswered,
    Found(Node<'a>),
    Gone,
}

/// By the key that each had as a composed resource.
pub fn watched(composed: &Composed) -> BTreeMap<String, Watched> {
    let note = composed.get(DISTRIBUTION).and_then(|distribution| annotation(*distribution, LEAVING));
    note.and_then(|note| serde_json::from_str(note).ok()).unwrap_or_default()
}

pub fn leaving_records<'a>(
    provider: &dyn Provider,
    composed: &Composed<'a>,
    look_up: impl Fn(&str) -> Lookup<'a>,
) -> Vec<LeavingRecord> {
    let mut records = Vec::new();
    for (key, Watched { dns_name, .. }) in watched(composed) {
        let failure = match look_up(&key) {
            _ if composed.contains_key(key.as_str()) => None,
            Lookup::Unanswered => None,
            Lookup::Found(object) => {
                provider.observe_companion(&key, object, composed).and_then(|(health, _)| health.failure)
            }
            Lookup::Gone => continue,
        };
        records.push(LeavingRecord { key, name: dns_name, failure });
    }
    records
}

pub fn note(provider: &dyn Provider, distribution: &mut Manifest, keys: &[String], context: &Context) {
    if keys.is_empty() {
        return;
    }
    let mut known = watched(context.composed);
    let mut noted = BTreeMap::new();
    for key in keys {
        noted.extend(known.remove(key).or_else(|| describe(provider, key, context)).map(|record| (key, record)));
    }
    distribution.annotate(LEAVING, &serde_json::to_string(&noted).unwrap_or_default());
}

fn describe(provider: &dyn Provider, key: &str, context: &Context) -> Option<Watched> {
    let object = context.seen(key);
    let (_, Facts::Record { name: dns_name, .. }) = provider.observe_companion(key, object, context.composed)? else {
        return None;
    };
    Some(Watched {
        api_version: object.get("apiVersion").text().to_owned(),
        kind: object.get("kind").text().to_owned(),
        name: object.at(&["metadata", "name"]).text().to_owned(),
        namespace: object.at(&["metadata", "namespace"]).filled().map(str::to_owned),
        dns_name,
    })
}
