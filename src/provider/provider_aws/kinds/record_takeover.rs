//! The detour for a name that has an A or AAAA record already.
//!
//! provider-aws takes that record for its own, and copies its `ttl`, `resourceRecords` and
//! `evaluateTargetHealth` into the spec, where Route 53 refuses them or they fight with ours. It looks
//! a record up by the exact name, and creates by upsert. So under the name in capitals it finds
//! nothing to copy, and writes our record over the old one in a single change.

use serde_json::json;

use crate::plan::Opened;
use crate::provider::Manifest;
use crate::provider::managed::{self, EXTERNAL_NAME};
use crate::provider::manifest::UNCONFIRMED;
use crate::provider::ownership::{is_foreign, is_owned_by_composition};

const REPLACED: &str = "cloudfront.fn.crossplane.io/replaced-record";
const LAST_CREATION: &str = "crossplane.io/external-create-succeeded";
const AN_ALIAS: &str = "an alias";
const COPIED: [&str; 2] = ["ttl", "resourceRecords"];

fn has_copies(record: &Opened) -> bool {
    let spec = managed::spec(record);
    let alias = spec.get("aliasTarget");
    // A later step of the pipeline may ask for that itself.
    let is_asked_for =
        || is_owned_by_composition(record, &["spec", "forProvider", "aliasTarget", "evaluateTargetHealth"]);
    alias.exists()
        && ((alias.get("evaluateTargetHealth").is_true() && !is_asked_for())
            || COPIED.iter().any(|name| spec.get(name).exists()))
}

fn last_creation<'a>(record: &Opened<'a>) -> &'a str {
    record.annotation(LAST_CREATION).unwrap_or("never")
}

/// The detour lasts until the provider has created the record once more than when it began.
pub fn is_under_way(record: &Opened) -> bool {
    has_copies(record) || record.annotation(UNCONFIRMED) == Some(last_creation(record))
}

/// What had the name before. A record that is in sync and was never created has been found.
pub fn replaced<'a>(record: &Opened<'a>) -> Option<&'a str> {
    let was_found = record.annotation(LAST_CREATION).is_none()
        && record.is_condition("Synced", "True")
        && record.is_condition("Ready", "True");
    record.annotation(REPLACED).or(was_found.then_some(AN_ALIAS))
}

pub fn take_over(manifest: &mut Manifest, name: &str, seen: &Opened) {
    manifest.carry(REPLACED, seen);
    if !is_under_way(seen) {
        return;
    }
    if seen.annotation(UNCONFIRMED).is_none() {
        let values: Vec<_> = managed::spec(seen)
            .get("resourceRecords")
            .items()
            .map(|one| one.get("value").text())
            .collect();
        manifest.annotate(
            REPLACED,
            &if values.is_empty() {
                AN_ALIAS.to_owned()
            } else {
                values.join(", ")
            },
        );
    }
    manifest.annotate(UNCONFIRMED, last_creation(seen));
    manifest.annotate(EXTERNAL_NAME, &name.to_uppercase());
    manifest.apply_only_to(seen);
    // What the provider owns stays when we leave it out. Another value makes it ours, to drop next.
    if COPIED
        .iter()
        .any(|name| is_foreign(seen, &["spec", "forProvider", name]))
    {
        let ttl = managed::spec(seen).get("ttl").as_integer().unwrap_or_default();
        manifest.spec.json_mut()["forProvider"]["ttl"] = i64::from(ttl == 0).into();
        manifest.spec.json_mut()["forProvider"]["resourceRecords"] = json!([]);
        manifest.annotate("crossplane.io/paused", "true");
    }
}
