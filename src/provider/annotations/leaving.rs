//! `leaving-records` names the address records that Crossplane has been told to delete, and has since forgotten.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::names::LEAVING_RECORDS;
use crate::plan::Opened;
use crate::provider::object::Manifest;

/// A JSON object, by the key that each record had as a composed resource.
#[derive(Default)]
pub struct LeavingRecords(pub BTreeMap<String, Watched>);

/// The object of one such record.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Watched {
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
