//! What address records and validation records have in common: how each is composed, or left to the user.

use crate::api::status::DnsRecord;
use crate::cloudfront::host::registered_domain;
use crate::plan::kinds::record::{Record, RecordId, RecordType, Zone};
use crate::plan::{Companion, Content, Facts, Health, Observed};
use crate::rollout::state::{Deletion, Rollout};

/// A name that has an A record of ours in the zone with this id.
pub fn written_name<'a>(observed: &'a Observed, zone_id: &str) -> Option<&'a str> {
    let zone = Zone::with_id(zone_id);
    for (key, companion) in &observed.companions {
        if let Facts::Record { name, .. } = &companion.facts
            && companion.health.exists
            && *key == RecordId::new(&zone, name, RecordType::A).key()
        {
            return Some(name);
        }
    }
    None
}

pub fn is_in_force(rollout: &Rollout, record: &RecordId) -> bool {
    rollout.observed.has(&record.key(), Health::is_deployed)
}

pub fn compose(rollout: &mut Rollout, record: Record, deletion: Deletion) {
    let key = record.id.key();
    // The deletion of its old object would remove the record that a new object writes.
    if rollout.observed.is_leaving(&key) && rollout.observed.facts(&key).is_none() {
        rollout.wait_for_deletion(&key);
        return;
    }
    let is_in_force = rollout.observed.has(&key, Health::is_deployed);
    let awaited_state = (!is_in_force).then_some(record.kind().usable_state);
    rollout.compose(&key, Companion::of(record), deletion, awaited_state);
}

/// Lists the record in the status.
pub fn leave_to_user(rollout: &mut Rollout, name: &str, value: &str) {
    let listed = &mut rollout.plan.status.dns_records;
    // Two certificates may need the same record.
    if listed.iter().any(|record| record.name == name) {
        return;
    }
    // DNS allows no CNAME at the top of a zone.
    let record_type = if registered_domain(name) == name {
        "ALIAS"
    } else {
        "CNAME"
    };
    listed.push(DnsRecord {
        name: name.to_owned(),
        r#type: record_type.to_owned(),
        value: value.to_owned(),
    });
}
