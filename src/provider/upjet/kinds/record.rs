//! A Route 53 record on upjet.

use super::shared;
use crate::cloudfront::HOSTED_ZONE_ID;
use crate::document::set;
use crate::plan::Facts;
use crate::plan::kinds::record::{self, Record, RecordType, TTL};
use crate::provider::common::managed::{self, for_provider};
use crate::provider::interface::{Codec, ObservedCompanion, Reading, Writer};
use crate::provider::json::{fields, list_or_null};
use crate::provider::object::{Manifest, ObjectKind};

pub static CODEC: Codec<Record> = Codec {
    kind: &record::KIND,
    object: shared::object(ObjectKind::new("route53", "v1beta2", "Record"), read),
    encode,
    unsupported: |_| None,
};

fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let spec = managed::spec(observed.object);
    let facts = Facts::Record {
        name: spec.get("name").text().to_owned(),
        record_type: RecordType::parse(spec.get("type").text()),
        replaced: None,
        withdrawal: None,
    };
    Reading::of(observed.object, facts)
}

fn encode(record: &Record, writer: &Writer) -> Vec<Manifest> {
    let Record { id, value, overwrite } = record;
    // Once on, `allowOverwrite` stays on, since turning it off would be an update of the record.
    let allows_overwrite = *overwrite || managed::spec(writer.observed()).get("allowOverwrite").is_true();
    let mut settings = fields! {
        "allowOverwrite": allows_overwrite,
        "name": &id.name,
        "type": id.record_type.name(),
        "zoneId": id.zone.id(),
    };
    if id.record_type.is_address() {
        set(
            &mut settings,
            &["alias"],
            fields! {"evaluateTargetHealth": false, "name": value, "zoneId": HOSTED_ZONE_ID},
        );
    } else {
        set(&mut settings, &["records"], list_or_null([format!("{value}.")]));
        set(&mut settings, &["ttl"], TTL);
    }
    vec![writer.manifest(for_provider(settings))]
}
