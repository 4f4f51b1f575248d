//! The annotations `leaving-records` and `leaving-referrers`, on a Distribution. They name objects that Crossplane has
//! been told to delete, and no longer reports as observed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::names::{LEAVING_RECORDS, LEAVING_REFERRERS};
use crate::plan::Opened;
use crate::provider::object::Manifest;

/// The objects, by the composition resource name that each had. An annotation has them as a JSON object.
#[derive(Default)]
pub struct WatchedObjects(pub BTreeMap<String, WatchedObject>);

/// Identifies a Kubernetes object that is being deleted.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WatchedObject {
    pub api_version: String,
    pub kind: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    /// Only a record has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dns_name: Option<String>,
}

impl WatchedObjects {
    pub fn read(distribution: &Opened) -> Self {
        let mut objects = BTreeMap::new();
        for annotation in [LEAVING_RECORDS, LEAVING_REFERRERS] {
            let note = annotation.read(distribution);
            if let Some(mut noted) = note.and_then(|note| serde_json::from_str(note).ok()) {
                objects.append(&mut noted);
            }
        }
        Self(objects)
    }

    pub fn write(self, distribution: &mut Manifest) {
        let (records, referrers): (BTreeMap<_, _>, BTreeMap<_, _>) =
            self.0.into_iter().partition(|(_, object)| object.dns_name.is_some());
        for (annotation, objects) in [(LEAVING_RECORDS, records), (LEAVING_REFERRERS, referrers)] {
            if !objects.is_empty() {
                annotation.write(distribution, &serde_json::to_string(&objects).unwrap_or_default());
            }
        }
    }
}
