//! A lookup on upjet: an observe-only Record, which shows where an existing DNS record points.

use crate::document::Node;
use crate::plan::Opened;
use crate::plan::kinds::lookup::{LookupResult, RecordLookup};
use crate::provider::annotations::EXTERNAL_NAME;
use crate::provider::common::managed::{self, for_provider};
use crate::provider::dialect::block;
use crate::provider::interface::{LookupCodec, Writer};
use crate::provider::json::fields;
use crate::provider::object::Manifest;

pub const CODEC: LookupCodec = LookupCodec {
    encode,
    read,
    no_record: "external resource does not exist",
};

fn encode(RecordLookup(record): &RecordLookup, writer: &Writer) -> Manifest {
    let zone = record.zone.id();
    let name = record.name.as_str();
    let record_type = record.record_type.name();
    let mut manifest = writer.manifest(for_provider(
        fields! {"name": name, "type": record_type, "zoneId": zone},
    ));
    let terraform_id = format!("{zone}_{name}_{record_type}");
    EXTERNAL_NAME.write(&mut manifest, &terraform_id);
    manifest
}

fn read(lookup: &Opened) -> LookupResult {
    if lookup.health.failure.is_some() {
        return LookupResult::NotLookedYet;
    }
    let status = managed::status(lookup);
    let addresses: Vec<_> = status.get("records").items().map(Node::text).collect();
    LookupResult::of_record(block(status.get("alias")).get("name").text(), &addresses)
}
