//! Whether the site may write an address record. One that points elsewhere has another site's visitors.

use crate::plan::kinds::lookup::{LookupResult, RecordLookup};
use crate::plan::kinds::record::Zone;
use crate::plan::{Companion, Facts, Management, Resource, Step};
use crate::rollout::state::Rollout;

#[derive(Clone, Copy, PartialEq)]
pub enum Clearance {
    /// The name is still being looked up, or has a record that points elsewhere.
    Withheld,
    /// It may be written where there is none. upjet and ACK refuse if one has appeared meanwhile.
    Create,
    /// It may be written over the record that exists.
    TakeOver,
}

/// For a record that the site has not written yet, and that is to point at `target`.
pub fn clearance(rollout: &mut Rollout, lookup: RecordLookup, target: &str) -> Clearance {
    if rollout.site.replaces_records {
        return Clearance::TakeOver;
    }
    // external-dns leaves alone what it does not own.
    let is_left_to_the_writer = lookup.0.zone == Zone::ExternalDns || !rollout.provider.capabilities().looks_up_records;
    if is_left_to_the_writer || !rollout.may_write || !rollout.site.management.create {
        return Clearance::Create;
    }

    let key = lookup.key();
    let record = format!("the {} record of {}", lookup.0.record_type.name(), lookup.0.name);
    let observed = rollout.observed.companions.get(key.as_str());
    let progress = &mut rollout.plan.progress;
    let clearance = match observed.map(|observed| &observed.facts) {
        Some(Facts::Lookup(LookupResult::NoRecord)) => Clearance::Create,
        Some(Facts::Lookup(LookupResult::PointsAt(found))) if found == target => Clearance::TakeOver,
        Some(Facts::Lookup(LookupResult::PointsAt(found))) => {
            progress.fail(format!(
                "{record} points at {found}, and is left alone; set replaceRecords: true to move its visitors here"
            ));
            Clearance::Withheld
        }
        _ => {
            if let Some(failure) = observed.and_then(|observed| observed.health.failure.as_ref()) {
                progress.fail(format!("{key}: {failure}"));
            }
            Clearance::Withheld
        }
    };
    rollout.plan.steps.push(Step {
        key,
        resource: Some(Resource::Companion(Companion::of(lookup))),
        management: Management::OBSERVE,
        orphan: true,
        ready: false,
    });
    clearance
}
