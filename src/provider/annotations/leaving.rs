//! The annotation `leaving-records`, on a Distribution. It names the A and AAAA records that Crossplane has been told
//! to delete, and no longer reports as observed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::names::LEAVING_RECORDS;
use crate::plan::Opened;
use crate::provider::object::Manifest;

/// The records, by the composition resource name that each had. The annotation has them as a JSON object.
#[derive(Default)]
pub struct LeavingRecords(pub BTreeMap<String, WatchedRecord>);

/// Identifies the Kubernetes object of a record that is being deleted.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WatchedRecord {
    pub api_version: String,
    pub kind: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    pub dns_name: String,
}

impl LeavingRecords {
    pub fn read(distribution: &Opened) -> Self {
        let records = LEAVING_RECORDS
            .read(distribution)
            .and_then(|note| serde_json::from_str(note).ok());
        Self(records.unwrap_or_default())
    }

    pub fn write(&self, distribution: &mut Manifest) {
        LEAVING_RECORDS.write(distribution, &serde_json::to_string(&self.0).unwrap_or_default());
    }
}
