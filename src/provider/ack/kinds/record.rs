//! A Route 53 record on ACK.

use serde_json::json;

use super::shared::{self, ADOPT_OR_CREATE};
use crate::cloudfront::HOSTED_ZONE_ID;
use crate::plan::Facts;
use crate::plan::kinds::record::{self, Record, RecordType, TTL};
use crate::provider::annotations::ADOPTION_POLICY;
use crate::provider::interface::{Codec, ObservedCompanion, Reading, Writer};
use crate::provider::json::fields;
use crate::provider::object::Manifest;

pub static CODEC: Codec<Record> = Codec {
    kind: &record::KIND,
    object: shared::object("route53", "RecordSet", read),
    encode,
    unsupported: |_| None,
};

fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let spec = observed.object.spec;
    let facts = Facts::Record {
        name: spec.get("name").text().trim_end_matches('.').to_owned(),
        record_type: RecordType::parse(spec.get("recordType").text()),
        replaced: None,
        withdrawal: None,
    };
    Reading::of(observed.object, facts)
}

/// ACK appends the zone to a name that has no trailing dot. An alias target must have no dot.
fn encode(record: &Record, writer: &Writer) -> Vec<Manifest> {
    let Record { id, value, overwrite } = record;
    let mut spec = fields! {
        "hostedZoneID": id.zone.id(),
        "name": format!("{}.", id.name),
        "recordType": id.record_type.name(),
    };
    if id.record_type.is_address() {
        spec["aliasTarget"] = json!({"dnsName": value, "evaluateTargetHealth": false, "hostedZoneID": HOSTED_ZONE_ID});
    } else {
        spec["resourceRecords"] = json!([{"value": format!("{value}.")}]);
        spec["ttl"] = TTL.into();
    }
    let mut manifest = writer.manifest(spec);
    if *overwrite {
        ADOPTION_POLICY.write(&mut manifest, ADOPT_OR_CREATE);
    } else {
        ADOPTION_POLICY.keep(&mut manifest, writer.observed());
    }
    vec![manifest]
}
