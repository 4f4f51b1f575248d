//! How upjet shows a record without writing it: as an object that only observes.

use crate::document::{Node, tree};
use crate::plan::{Finding, Opened, RecordLookup};
use crate::provider::Manifest;
use crate::provider::companions::{LookupCodec, Writer};
use crate::provider::dialect::block;
use crate::provider::managed::{self, EXTERNAL_NAME, for_provider};

pub const CODEC: LookupCodec = LookupCodec {
    encode,
    read,
    no_record: "external resource does not exist",
};

fn encode(RecordLookup { zone, name, kind }: &RecordLookup, writer: &Writer) -> Manifest {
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

fn read(lookup: &Opened) -> Finding {
    if lookup.health.failure.is_some() {
        return Finding::NotLookedYet;
    }
    let status = managed::status(lookup);
    let addresses: Vec<_> = status.get("records").items().map(Node::text).collect();
    Finding::of_record(block(status.get("alias")).get("name").text(), &addresses)
}
