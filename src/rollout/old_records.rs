//! Address records that the site no longer wants. Their name stays on the distribution until they are gone.
//!
//! Crossplane forgets a resource as soon as it asks for its deletion, whatever Route 53 answers. So a
//! record is first noted on the Distribution, then dropped, and then watched as a required resource.

use super::dns::READ_BY_EXTERNAL_DNS;
use super::{Awaited, Rollout};
use crate::plan::{Companion, Evidence, Facts, Health, Record, RecordKind, Resource};

const OLD_RECORDS: &str = "old A and AAAA records to be removed";

/// The observed A and AAAA records: key, name and kind. An object that was refused stands for no record of ours.
fn addresses<'a>(rollout: &Rollout<'a>) -> impl Iterator<Item = (&'a str, &'a str, RecordKind)> + use<'a> {
    rollout
        .observed
        .companions
        .iter()
        .filter_map(|(key, companion)| match &companion.facts {
            Facts::Record { name, kind, .. } if *kind != RecordKind::Validation && !companion.health.is_name_taken => {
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
        if !rollout.writes || needs_repair || !is_obsolete(rollout, (key, name, kind), may_leave(name)) {
            rollout.keep(key, false);
            continue;
        }
        if !rollout.site.management.update && !rollout.site.config.aliases.contains(name) {
            let fault = format!(
                "{name} keeps its {} record, since the distribution's names cannot change",
                kind.name()
            );
            rollout
                .plan
                .progress
                .fail(format!("{fault}; add Update to managementPolicies"));
            rollout.keep(key, false);
            continue;
        }
        if Record::is_external(key) {
            withdraw(rollout, key, name);
            continue;
        }
        // Crossplane deletes before it applies, so a note that is sent along with the drop could be lost.
        let is_noted = rollout.observed.leaving_records.iter().any(|record| record.key == key);
        if !is_noted && rollout.distribution().is_some() {
            rollout.keep(key, false);
        }
        watched.push(key.to_owned());
    }
    for record in &rollout.observed.leaving_records {
        if rollout.observed.facts(&record.key).is_none() {
            watched.push(record.key.clone());
        }
        if let Some(failure) = &record.failure {
            rollout
                .plan
                .progress
                .fail(format!("{} cannot be removed: {failure}", record.key));
        }
    }
    if !watched.is_empty() {
        rollout.plan.progress.wait(Awaited::OldRecords, OLD_RECORDS);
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
        return rollout.plan.progress.wait(Awaited::OldRecords, OLD_RECORDS);
    }
    let (zone, name) = (Record::EXTERNAL.to_owned(), name.to_owned());
    let record = Record {
        zone,
        name,
        kind: RecordKind::A,
        value: String::new(),
        overwrite: false,
    };
    rollout.compose(key, Companion::Record(record), false, None);
    rollout.plan.progress.wait(
        Awaited::OldRecords,
        format!("the removal of {key} to be {READ_BY_EXTERNAL_DNS}"),
    );
}

fn is_obsolete(rollout: &Rollout, (key, name, kind): (&str, &str, RecordKind), may_leave: bool) -> bool {
    let config = &rollout.site.config;
    let successor = rollout
        .site
        .zones
        .holding(name)
        .map(|zone| Record::key(zone, name, kind));
    !config.enabled
        || (kind == RecordKind::Aaaa && !config.ipv6)
        || (!config.aliases.contains(name) && may_leave)
        || successor.is_some_and(|new| new != key && rollout.observed.has(&new, Health::is_deployed))
}
