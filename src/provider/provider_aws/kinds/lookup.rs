//! How provider-aws shows a record without writing it.
//!
//! It can only observe where a flag turns management policies on, and by default that flag is off. But it fills an
//! empty spec from the record that it finds. Where it finds none it tries to write one, so the spec is one that
//! Route 53 always refuses: it has no target, and a latency region that does not exist. The provider sends that
//! region and never compares it, so a record that is found is left as it is.

use serde_json::json;

use crate::plan::Opened;
use crate::plan::kinds::lookup::{LookupResult, RecordLookup};
use crate::provider::Manifest;
use crate::provider::companions::{LookupCodec, Writer};
use crate::provider::managed::{self, EXTERNAL_NAME, for_provider};

const NO_SUCH_REGION: &str = "lookup-only";

pub const CODEC: LookupCodec = LookupCodec {
    encode,
    read,
    no_record: "create failed",
};

fn encode(RecordLookup(record): &RecordLookup, writer: &Writer) -> Manifest {
    let zone = record.zone.id();
    let name = record.name.as_str();
    let kind = record.record_type;
    let fields = json!({"region": NO_SUCH_REGION, "type": kind.name(), "zoneId": zone});
    writer.manifest(for_provider(fields)).annotated(EXTERNAL_NAME, name)
}

fn read(lookup: &Opened) -> LookupResult {
    // The spec is filled once. If the record changes after that, the provider tries in vain to put it back.
    if lookup
        .health
        .failure
        .as_ref()
        .is_some_and(|failure| failure.contains("update failed"))
    {
        return LookupResult::PointsAt("a target that has changed since it was looked up".to_owned());
    }
    let spec = managed::spec(lookup);
    let addresses: Vec<_> = spec
        .get("resourceRecords")
        .items()
        .map(|one| one.get("value").text())
        .collect();
    LookupResult::of_record(spec.at(&["aliasTarget", "dnsName"]).text(), &addresses)
}
