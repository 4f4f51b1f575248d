//! A Route 53 record on provider-aws. Its name in DNS is its external name.

use serde_json::json;

use super::record_takeover;
use crate::cloudfront::HOSTED_ZONE_ID;
use crate::plan::kinds::record::{self, Record, RecordId, RecordType, TTL};
use crate::plan::{Evidence, Facts};
use crate::provider::annotations::EXTERNAL_NAME;
use crate::provider::common::managed::{self, for_provider};
use crate::provider::interface::{Codec, ObjectCodec, ObservedCompanion, Reading, Writer};
use crate::provider::json::fields;
use crate::provider::object::{Manifest, ObjectKind};

pub static CODEC: Codec<Record> = Codec {
    kind: &record::KIND,
    object: ObjectCodec {
        kind: ObjectKind::new("route53", "v1alpha1", "ResourceRecordSet"),
        parts: &[],
        is_named_by_us: true,
        read,
        recover: Some(|key, composed| managed::recover_external_name(composed.get(key), || RecordId::name_in_key(key))),
        fake_status: |_, _| json!({"atProvider": {}}),
    },
    encode,
    unsupported: |_| None,
};

fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let object = observed.object;
    let mut health = object.health.clone();
    if record_takeover::is_under_way(object) {
        health.limit(Evidence::Sent);
    }
    let facts = Facts::Record {
        name: EXTERNAL_NAME.read(object).unwrap_or_default().to_lowercase(),
        record_type: RecordType::parse(managed::spec(object).get("type").text()),
        replaced: record_takeover::replaced(object),
        withdrawal: None,
    };
    Reading { health, facts }
}

fn encode(record: &Record, writer: &Writer) -> Vec<Manifest> {
    let id = &record.id;
    // Route 53 returns names with a trailing dot, and the comparison is exact.
    let value = format!("{}.", record.value);
    let mut settings = fields! {"type": id.record_type.name(), "zoneId": id.zone.id()};
    if id.record_type.is_address() {
        settings["aliasTarget"] =
            json!({"dnsName": value, "evaluateTargetHealth": false, "hostedZoneId": HOSTED_ZONE_ID});
    } else {
        settings["resourceRecords"] = json!([{"value": value}]);
        settings["ttl"] = TTL.into();
    }
    let mut manifest = writer.manifest(for_provider(settings));
    EXTERNAL_NAME.write(&mut manifest, &id.name);
    if id.record_type.is_address() && writer.context.management.create {
        record_takeover::apply(&mut manifest, &id.name, writer.observed());
    }
    vec![manifest]
}
