//! How upjet shows a record without writing it: as an object that only observes.

use crate::document::{Node, tree};
use crate::plan::Opened;
use crate::plan::kinds::lookup::{LookupResult, RecordLookup};
use crate::provider::Manifest;
use crate::provider::companions::{LookupCodec, Writer};
use crate::provider::dialect::block;
use crate::provider::managed::{self, EXTERNAL_NAME, for_provider};

pub const CODEC: LookupCodec = LookupCodec {
    encode,
    read,
    no_record: "external resource does not exist",
};

fn encode(RecordLookup(record): &RecordLookup, writer: &Writer) -> Manifest {
    let zone = record.zone.id();
    let name = record.name.as_str();
    let kind = record.record_type;
    let fields = tree([
        ("name", name.into()),
        ("type", kind.name().into()),
        ("zoneId", zone.into()),
    ]);
    let terraform_id = format!("{zone}_{name}_{}", kind.name());
    writer
        .manifest(for_provider(fields))
        .annotated(EXTERNAL_NAME, &terraform_id)
}

fn read(lookup: &Opened) -> LookupResult {
    if lookup.health.failure.is_some() {
        return LookupResult::NotLookedYet;
    }
    let status = managed::status(lookup);
    let addresses: Vec<_> = status.get("records").items().map(Node::text).collect();
    LookupResult::of_record(block(status.get("alias")).get("name").text(), &addresses)
}
