//! Address records that the site no longer wants. Their name stays on the distribution until they are gone.
//!
//! Crossplane forgets a resource as soon as it asks for its deletion, whatever Route 53 answers. So a
//! record is first noted on the Distribution, then dropped, and then watched as a required resource.

use super::records;
use crate::plan::kinds::record::{self, Record, RecordId, RecordType, Zone};
use crate::plan::{Companion, Evidence, Facts, Resource};
use crate::rollout::progress::{Awaited, Obstacle, Phase};
use crate::rollout::state::{Deletion, Rollout};

const OLD_RECORDS: &str = "old A and AAAA records to be removed";

/// An observed A or AAAA record of ours.
struct Address<'a> {
    key: &'a str,
    name: &'a str,
    record_type: RecordType,
    needs_repair: bool,
}

fn addresses<'a>(rollout: &Rollout<'a>) -> impl Iterator<Item = Address<'a>> + use<'a> {
    rollout
        .observed
        .companions
        .iter()
        .filter_map(|(key, companion)| match &companion.facts {
            // An object that was refused stands for no record of ours.
            Facts::Record { name, record_type, .. } if record_type.is_address() && !companion.health.is_name_taken => {
                Some(Address {
                    key,
                    name,
                    record_type: *record_type,
                    needs_repair: companion.needs_repair,
                })
            }
            _ => None,
        })
}

/// The names that may still resolve to the distribution.
pub fn resolving_names<'a>(rollout: &Rollout<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let leaving = rollout
        .observed
        .leaving_records
        .iter()
        .map(|record| record.name.as_str());
    addresses(rollout).map(|address| address.name).chain(leaving)
}

/// What becomes of an address record that this call does not compose.
enum Action {
    Keep,
    /// Without the Update policy, the name could not be removed from the distribution after its record.
    KeepForLackOfUpdate,
    /// external-dns is asked to remove it.
    Withdraw,
    /// The record is noted on the Distribution now, and dropped in a later call. Crossplane deletes before it applies,
    /// so a note that is sent along with the drop could be lost.
    NoteAndKeep,
    DropAndWatch,
}

/// Keeps or drops each address record that this call does not compose. For a name that the site dropped, `may_leave`
/// says whether only its records still keep it on the distribution.
pub fn retire(rollout: &mut Rollout, may_leave: &dyn Fn(&str) -> bool) {
    let mut watched = Vec::new();
    for address in addresses(rollout) {
        if rollout.has_step(address.key) {
            continue;
        }
        let Address {
            key, name, record_type, ..
        } = address;
        match next_action(rollout, &address, may_leave) {
            Action::Keep => rollout.keep(key, Deletion::AsPoliciesSay),
            Action::KeepForLackOfUpdate => {
                let fault = format!(
                    "{name} keeps its {} record, since the distribution's names cannot change",
                    record_type.name()
                );
                rollout.fail(fault, "add Update to managementPolicies");
                rollout.keep(key, Deletion::AsPoliciesSay);
            }
            Action::Withdraw => withdraw(rollout, key, name),
            Action::NoteAndKeep => {
                rollout.keep(key, Deletion::AsPoliciesSay);
                watched.push(key.to_owned());
            }
            Action::DropAndWatch => watched.push(key.to_owned()),
        }
    }
    watch(rollout, watched);
}

fn next_action(rollout: &Rollout, address: &Address, may_leave: &dyn Fn(&str) -> bool) -> Action {
    let site = rollout.site;
    if !rollout.may_write || address.needs_repair || !is_obsolete(rollout, address, may_leave) {
        return Action::Keep;
    }
    if !site.management.update && !site.config.aliases.contains(address.name) {
        return Action::KeepForLackOfUpdate;
    }
    if record::is_external_key(address.key) {
        return Action::Withdraw;
    }
    let is_noted = rollout
        .observed
        .leaving_records
        .iter()
        .any(|record| record.key == address.key);
    if is_noted || rollout.distribution().is_none() {
        Action::DropAndWatch
    } else {
        Action::NoteAndKeep
    }
}

fn is_obsolete(rollout: &Rollout, address: &Address, may_leave: &dyn Fn(&str) -> bool) -> bool {
    let wanted = &rollout.site.config;
    let is_unwanted_type = address.record_type == RecordType::Aaaa && !wanted.ipv6;
    let is_leaving_name = !wanted.aliases.contains(address.name) && may_leave(address.name);
    !wanted.enabled || is_unwanted_type || is_leaving_name || has_moved_to_another_zone(rollout, address)
}

fn has_moved_to_another_zone(rollout: &Rollout, address: &Address) -> bool {
    let Some(zone_id) = rollout.site.zones.zone_id_for(address.name) else {
        return false;
    };
    let successor = RecordId::new(&Zone::with_id(zone_id), address.name, address.record_type);
    successor.key() != address.key && records::is_in_force(rollout, &successor)
}

/// Notes on the Distribution the records with these keys, and those that were dropped earlier and are not gone yet.
fn watch(rollout: &mut Rollout, mut keys: Vec<String>) {
    for record in &rollout.observed.leaving_records {
        if rollout.observed.facts(&record.key).is_none() {
            keys.push(record.key.clone());
        }
        if let Some(failure) = &record.failure {
            let fault = format!("{} cannot be removed: {failure}", record.key);
            rollout.add_obstacle(Phase::Failed, Obstacle::without_fix(fault));
        }
    }
    if !keys.is_empty() {
        rollout.wait(Awaited::OldRecords, OLD_RECORDS);
    }
    for step in &mut rollout.plan.steps {
        if let Some(Resource::Distribution(distribution)) = &mut step.resource {
            distribution.leaving_records.clone_from(&keys);
        }
    }
}

/// A DNSEndpoint that is deleted shows nothing of when its records go. So it is emptied, and dropped once external-dns
/// has read the empty spec.
fn withdraw(rollout: &mut Rollout, key: &str, name: &str) {
    if let Some(Facts::Record {
        withdrawal: Some(Evidence::Deployed),
        ..
    }) = rollout.observed.facts(key)
    {
        rollout.wait(Awaited::OldRecords, OLD_RECORDS);
        return;
    }
    let emptied = Record {
        id: RecordId::new(&Zone::ExternalDns, name, RecordType::A),
        value: String::new(),
        overwrite: false,
    };
    rollout.compose(key, Companion::of(emptied), Deletion::AsPoliciesSay, None);
    rollout.wait(
        Awaited::OldRecords,
        format!("the removal of {key} to be {}", record::EXTERNAL.usable_state),
    );
}
