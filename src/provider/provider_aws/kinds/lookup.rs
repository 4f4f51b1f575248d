//! A lookup on provider-aws: an object that shows where an existing DNS record points, without changing it.
//!
//! The provider can only observe if a flag turns management policies on, and by default that flag is off. But it fills
//! an empty spec from the record that it finds. If it finds no record it tries to write one, so we send a spec that
//! Route 53 always refuses: no target, and a latency region that does not exist. The provider sends that region and
//! never compares it, so a record that is found is left as it is.

use serde_json::json;

use super::shared;
use crate::plan::Opened;
use crate::plan::kinds::lookup::{LookupResult, RecordLookup};
use crate::provider::annotations::EXTERNAL_NAME;
use crate::provider::common::managed::{self, for_provider};
use crate::provider::interface::{LookupCodec, Writer};
use crate::provider::object::Manifest;

const NO_SUCH_REGION: &str = "lookup-only";

pub const CODEC: LookupCodec = LookupCodec {
    encode,
    read,
    no_record: "create failed",
};

fn encode(RecordLookup(record): &RecordLookup, writer: &Writer) -> Manifest {
    let settings = json!({"region": NO_SUCH_REGION, "type": record.record_type.name(), "zoneId": record.zone.id()});
    let mut manifest = writer.manifest(for_provider(settings));
    EXTERNAL_NAME.write(&mut manifest, &record.name);
    manifest
}

fn read(lookup: &Opened) -> LookupResult {
    // The spec is filled once. If the record changes after that, the provider tries in vain to put it back.
    if let Some(failure) = &lookup.health.failure
        && failure.contains("update failed")
    {
        return LookupResult::PointsAt("a target that has changed since it was looked up".to_owned());
    }
    let alias_target = managed::spec(lookup).at(&["aliasTarget", "dnsName"]).text();
    LookupResult::of_record(alias_target, &shared::record_values(lookup))
}
