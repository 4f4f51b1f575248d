//! Address records that the site no longer wants. Their name stays on the distribution until they are gone.

use super::records;
use crate::plan::kinds::record::{self, Record, RecordId, RecordType, Zone};
use crate::plan::{Companion, Evidence, Facts, Leaving};
use crate::rollout::leaving;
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
        .leaving
        .iter()
        .filter_map(|leaving| leaving.dns_name.as_deref());
    addresses(rollout).map(|address| address.name).chain(leaving)
}

/// What becomes of an address record that this call does not compose.
enum Action {
    Keep,
    /// Without the Update policy, the name could not be removed from the distribution after its record.
    KeepForLackOfUpdate,
    /// external-dns is asked to remove it.
    Withdraw,
    DropAndWatch,
}

/// Keeps or drops each address record that this call does not compose. For a name that the site dropped, `may_leave`
/// says whether only its records still keep it on the distribution.
pub fn retire(rollout: &mut Rollout, may_leave: &dyn Fn(&str) -> bool) {
    let mut is_dropping = false;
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
            Action::DropAndWatch => {
                leaving::drop_and_watch(rollout, key, Deletion::AsPoliciesSay);
                is_dropping = true;
            }
        }
    }
    report_failed_deletions(rollout);
    if is_dropping || dropped_records(rollout).next().is_some() {
        rollout.wait(Awaited::OldRecords, OLD_RECORDS);
    }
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
    Action::DropAndWatch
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

fn report_failed_deletions(rollout: &mut Rollout) {
    for record in dropped_records(rollout) {
        if let Some(failure) = &record.failure {
            let fault = format!("{} cannot be removed: {failure}", record.key);
            rollout.add_obstacle(Phase::Failed, Obstacle::without_fix(fault));
        }
    }
}

fn dropped_records<'a>(rollout: &Rollout<'a>) -> impl Iterator<Item = &'a Leaving> + use<'a> {
    rollout.observed.dropped().filter(|leaving| leaving.dns_name.is_some())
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
