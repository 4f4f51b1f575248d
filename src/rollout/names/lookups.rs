//! Whether the site may write an address record. A record that points elsewhere has another site's visitors.

use crate::plan::kinds::lookup::{LookupResult, RecordLookup};
use crate::plan::kinds::record::{RecordId, Zone};
use crate::plan::{Companion, Facts, Management, Resource, Step};
use crate::rollout::state::Rollout;

#[derive(Clone, Copy, PartialEq)]
pub enum Clearance {
    /// The name is still being looked up, or has a record that points elsewhere.
    Withheld,
    /// The record may be written where there is none. upjet and ACK refuse if a record has appeared meanwhile.
    Create,
    /// The record may be written over the existing one.
    TakeOver,
}

/// For a record that the site has not written yet, and that is to point at `target`.
pub fn clearance(rollout: &mut Rollout, record: &RecordId, target: &str) -> Clearance {
    if rollout.site.replaces_records {
        return Clearance::TakeOver;
    }
    // external-dns leaves alone what it does not own, and a provider that cannot look records up refuses a record that
    // exists.
    let is_left_to_the_writer = record.zone == Zone::ExternalDns || !rollout.provider.capabilities().looks_up_records;
    let may_create = rollout.may_write && rollout.site.management.create;
    if is_left_to_the_writer || !may_create {
        return Clearance::Create;
    }
    let lookup = RecordLookup(record.clone());
    let key = lookup.key();
    let clearance = read_lookup(rollout, &key, record, target);
    rollout.plan.steps.push(Step {
        key,
        resource: Some(Resource::Companion(Companion::of(lookup))),
        management: Management::OBSERVE,
        orphan: true,
        ready: false,
    });
    clearance
}

fn read_lookup(rollout: &mut Rollout, key: &str, record: &RecordId, target: &str) -> Clearance {
    let Some(observed) = rollout.observed.companions.get(key) else {
        return Clearance::Withheld;
    };
    match &observed.facts {
        Facts::Lookup(LookupResult::NoRecord) => Clearance::Create,
        Facts::Lookup(LookupResult::PointsAt(other)) if other == target => Clearance::TakeOver,
        Facts::Lookup(LookupResult::PointsAt(other)) => {
            let RecordId { name, record_type, .. } = record;
            let fault = format!(
                "the {} record of {name} points at {other}, and is left alone",
                record_type.name()
            );
            rollout.fail(fault, "set replaceRecords: true to move its visitors here");
            Clearance::Withheld
        }
        _ => {
            if let Some(failure) = &observed.health.failure {
                rollout.provider_failed(key, failure);
            }
            Clearance::Withheld
        }
    }
}
