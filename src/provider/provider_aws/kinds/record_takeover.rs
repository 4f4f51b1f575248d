//! The workaround for a name that has an A or AAAA record already.
//!
//! provider-aws adopts that record, and copies its `ttl`, `resourceRecords` and `evaluateTargetHealth` into the spec,
//! where Route 53 refuses them or they conflict with our values. The provider looks a record up by the exact name, and
//! creates by upsert. So under the name in capitals it finds nothing to copy, and writes our record over the old record
//! in a single change.

use serde_json::json;

use super::shared;
use crate::document::set;
use crate::plan::Opened;
use crate::provider::annotations::unconfirmed::{self, BeforeTakeover};
use crate::provider::annotations::{EXTERNAL_NAME, LAST_CREATION, PAUSED, REPLACED_RECORD};
use crate::provider::common::managed;
use crate::provider::object::{Manifest, is_owned_by_composition, is_owned_by_other_manager};

const AN_ALIAS: &str = "an alias";
/// The fields of a plain record, which an alias must not have.
const PLAIN_FIELDS: [&str; 2] = ["ttl", "resourceRecords"];

/// Whether a takeover is needed or under way. It lasts until the provider has created the record anew.
pub fn is_under_way(record: &Opened) -> bool {
    let awaits_creation =
        BeforeTakeover::read(record).is_some_and(|before| before.last_creation == last_creation(record));
    awaits_creation || has_copied_fields(record)
}

fn last_creation<'a>(record: &Opened<'a>) -> &'a str {
    LAST_CREATION.read(record).unwrap_or("never")
}

fn has_copied_fields(record: &Opened) -> bool {
    let spec = managed::spec(record);
    let alias = spec.get("aliasTarget");
    if !alias.exists() {
        return false;
    }
    if PLAIN_FIELDS.iter().any(|field| spec.get(field).exists()) {
        return true;
    }
    // A later step of the pipeline may ask for health evaluation itself.
    alias.get("evaluateTargetHealth").is_true()
        && !is_owned_by_composition(record, &["spec", "forProvider", "aliasTarget", "evaluateTargetHealth"])
}

/// What the name pointed at before our record. `None` if no record is known to have been replaced.
pub fn replaced<'a>(record: &Opened<'a>) -> Option<&'a str> {
    if let Some(noted) = REPLACED_RECORD.read(record) {
        return Some(noted);
    }
    // A record that is in sync and was never created was there already.
    let is_in_sync = record.is_condition("Synced", "True") && record.is_condition("Ready", "True");
    if is_in_sync && LAST_CREATION.read(record).is_none() {
        Some(AN_ALIAS)
    } else {
        None
    }
}

/// Adds the next step of a takeover to the record's manifest, if a takeover is under way.
pub fn apply(manifest: &mut Manifest, name: &str, observed: &Opened) {
    REPLACED_RECORD.keep(manifest, observed);
    if !is_under_way(observed) {
        return;
    }
    let is_beginning = !unconfirmed::is_on(observed);
    if is_beginning {
        let values = shared::record_values(observed);
        let replaced = if values.is_empty() {
            AN_ALIAS.to_owned()
        } else {
            values.join(", ")
        };
        REPLACED_RECORD.write(manifest, &replaced);
    }
    BeforeTakeover {
        last_creation: last_creation(observed),
    }
    .write(manifest);
    EXTERNAL_NAME.write(manifest, &name.to_uppercase());
    manifest.require_version_of(observed);
    if PLAIN_FIELDS
        .iter()
        .any(|field| is_owned_by_other_manager(observed, &["spec", "forProvider", field]))
    {
        claim_plain_fields(manifest, observed);
    }
}

/// Makes us the field manager of `ttl` and `resourceRecords`, by writing other values, so that the next call can remove
/// them. A field that the provider owns stays when we leave it out. The provider is paused meanwhile, since these
/// values are not meant for Route 53.
fn claim_plain_fields(manifest: &mut Manifest, observed: &Opened) {
    let copied_ttl = managed::spec(observed).get("ttl").as_integer().unwrap_or_default();
    let other_ttl = if copied_ttl == 0 { 1 } else { 0 };
    set(&mut manifest.spec, &["forProvider", "ttl"], other_ttl);
    set(&mut manifest.spec, &["forProvider", "resourceRecords"], json!([]));
    PAUSED.set(manifest);
}
