//! Address records that the site no longer wants. Their name stays on the distribution until they are gone.
//!
//! Crossplane forgets a resource as soon as it asks for its deletion, whatever Route 53 answers. So a
//! record is first noted on the Distribution, then dropped, and then watched as a required resource.

use crate::plan::kinds::record::{self, Record, RecordId, RecordType, Zone};
use crate::plan::{Companion, Evidence, Facts, Health, Resource};
use crate::rollout::progress::Awaited;
use crate::rollout::state::Deletion;
use crate::rollout::state::Rollout;

const OLD_RECORDS: &str = "old A and AAAA records to be removed";

/// The observed A and AAAA records: key, name and kind. An object that was refused stands for no record of ours.
fn addresses<'a>(rollout: &Rollout<'a>) -> impl Iterator<Item = (&'a str, &'a str, RecordType)> + use<'a> {
    rollout
        .observed
        .companions
        .iter()
        .filter_map(|(key, companion)| match &companion.facts {
            Facts::Record {
                name,
                record_type: kind,
                ..
            } if *kind != RecordType::Validation && !companion.health.is_name_taken => {
                Some((*key, name.as_str(), *kind))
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
    addresses(rollout).map(|(_, name, _)| name).chain(leaving)
}

/// `may_leave` says of a name that the site dropped whether nothing but its records holds it back.
pub fn retire(rollout: &mut Rollout, may_leave: &dyn Fn(&str) -> bool) {
    let mut watched = Vec::new();
    for (key, name, kind) in addresses(rollout) {
        if rollout.has_step(key) {
            continue;
        }
        let needs_repair = rollout
            .observed
            .companions
            .get(key)
            .is_some_and(|record| record.needs_repair);
        if !rollout.may_write || needs_repair || !is_obsolete(rollout, (key, name, kind), may_leave(name)) {
            rollout.keep(key, Deletion::AsPoliciesSay);
            continue;
        }
        if !rollout.site.management.update && !rollout.site.config.aliases.contains(name) {
            let fault = format!(
                "{name} keeps its {} record, since the distribution's names cannot change",
                kind.name()
            );
            rollout.fail(format!("{fault}; add Update to managementPolicies"));
            rollout.keep(key, Deletion::AsPoliciesSay);
            continue;
        }
        if record::is_external_key(key) {
            withdraw(rollout, key, name);
            continue;
        }
        // Crossplane deletes before it applies, so a note that is sent along with the drop could be lost.
        let is_noted = rollout.observed.leaving_records.iter().any(|record| record.key == key);
        if !is_noted && rollout.distribution().is_some() {
            rollout.keep(key, Deletion::AsPoliciesSay);
        }
        watched.push(key.to_owned());
    }
    for record in &rollout.observed.leaving_records {
        if rollout.observed.facts(&record.key).is_none() {
            watched.push(record.key.clone());
        }
        if let Some(failure) = &record.failure {
            rollout.fail(format!("{} cannot be removed: {failure}", record.key));
        }
    }
    if !watched.is_empty() {
        rollout.wait(Awaited::OldRecords, OLD_RECORDS);
    }
    for step in &mut rollout.plan.steps {
        if let Some(Resource::Distribution(distribution)) = &mut step.resource {
            distribution.leaving_records.clone_from(&watched);
        }
    }
}

/// A DNSEndpoint that is deleted shows nothing of when its records go. So it is emptied, and dropped once that is read.
fn withdraw(rollout: &mut Rollout, key: &str, name: &str) {
    if let Some(Facts::Record {
        withdrawal: Some(Evidence::Deployed),
        ..
    }) = rollout.observed.facts(key)
    {
        return rollout.wait(Awaited::OldRecords, OLD_RECORDS);
    }
    let record = Record {
        id: RecordId::new(&Zone::ExternalDns, name, RecordType::A),
        value: String::new(),
        overwrite: false,
    };
    rollout.compose(key, Companion::of(record), Deletion::AsPoliciesSay, None);
    rollout.wait(
        Awaited::OldRecords,
        format!("the removal of {key} to be {}", record::EXTERNAL.usable_state),
    );
}

fn is_obsolete(rollout: &Rollout, (key, name, kind): (&str, &str, RecordType), may_leave: bool) -> bool {
    let config = &rollout.site.config;
    let successor = rollout
        .site
        .zones
        .holding(name)
        .map(|zone| RecordId::new(&Zone::with_id(zone), name, kind).key());
    !config.enabled
        || (kind == RecordType::Aaaa && !config.ipv6)
        || (!config.aliases.contains(name) && may_leave)
        || successor.is_some_and(|new| new != key && rollout.observed.has(&new, Health::is_deployed))
}
