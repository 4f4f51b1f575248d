//! Watches the address records that Crossplane has been told to delete, and has since forgotten.
//!
//! A note on the Distribution names their objects, and each call asks for them as required resources.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::companions::Seen;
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
    let note = composed.seen(DISTRIBUTION).annotation(LEAVING);
    note.and_then(|note| serde_json::from_str(note).ok())
        .unwrap_or_default()
}

pub fn leaving_records<'a>(
    provider: &Provider,
    composed: &Composed<'a>,
    look_up: impl Fn(&str) -> Lookup<'a>,
) -> Vec<LeavingRecord> {
    let mut records = Vec::new();
    for (key, Watched { dns_name, .. }) in watched(composed) {
        let failure = match look_up(&key) {
            _ if composed.seen(&key).exists() => None,
            Lookup::Unanswered => None,
            Lookup::Found(object) => provider.open(object).health.failure,
            Lookup::Gone => continue,
        };
        records.push(LeavingRecord {
            key,
            name: dns_name,
            failure,
        });
    }
    records
}

pub fn note(provider: &Provider, distribution: &mut Manifest, keys: &[String], context: &Context) {
    if keys.is_empty() {
        return;
    }
    let mut known = watched(context.composed);
    let mut noted = BTreeMap::new();
    for key in keys {
        noted.extend(
            known
                .remove(key)
                .or_else(|| describe(provider, key, context))
                .map(|record| (key, record)),
        );
    }
    distribution.annotate(LEAVING, &serde_json::to_string(&noted).unwrap_or_default());
}

fn describe(provider: &Provider, key: &str, context: &Context) -> Option<Watched> {
    let object = context.composed.seen(key);
    let (_, Facts::Record { name: dns_name, .. }) = provider.companions().read(&Seen {
        key,
        object,
        composed: context.composed,
    })?
    else {
        return None;
    };
    Some(Watched {
        api_version: object.api_version.to_owned(),
        kind: object.kind.to_owned(),
        name: object.metadata.get("name").text().to_owned(),
        namespace: object.metadata.get("namespace").filled().map(str::to_owned),
        dns_name,
    })
}
