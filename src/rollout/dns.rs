//! DNS records: written after their name is deployed, and removed before it goes.

use super::Rollout;
use crate::api::status::DnsRecord;
use crate::plan::{Facts, Record, RecordKind, Resource, Validation};

/// Providers cannot change a record's name, type or zone, so all three are in its key.
fn key(zone: &str, name: &str, kind: RecordKind) -> String {
    let kind = if kind == RecordKind::Validation { "validation".to_owned() } else { kind.name().to_lowercase() };
    format!("record-{kind}-{name}-{zone}")
}

fn leave_to_user(rollout: &mut Rollout, name: &str, value: &str) {
    rollout.plan.status.dns_records.push(DnsRecord {
        name: name.to_owned(),
        r#type: "CNAME".to_owned(),
        value: value.to_owned(),
    });
}

pub fn validate(rollout: &mut Rollout, Validation { name, value }: &Validation, is_awaited: bool) {
    let Some(zone) = rollout.site.zones.holding(name) else {
        if is_awaited && rollout.writes {
            rollout.plan.progress.wait(format!("you to create the record {name} CNAME {value}"));
        }
        return leave_to_user(rollout, name, value);
    };
    let record = Record {
        zone: zone.to_owned(),
        name: (*name).to_owned(),
        kind: RecordKind::Validation,
        value: (*value).to_owned(),
        overwrite: true,
    };
    // Every certificate of the account for this name needs the record to renew, so it is never deleted.
    write(rollout, record, true);
}

fn write(rollout: &mut Rollout, record: Record, orphan: bool) {
    let key = key(&record.zone, &record.name, record.kind);
    let awaited = (!rollout.observed.is_ready(&key)).then_some("written");
    rollout.compose(&key, Resource::Record(record), orphan, awaited);
}

/// The observed A and AAAA records: key, name and kind.
pub fn addresses<'a>(rollout: &Rollout<'a>) -> impl Iterator<Item = (&'a str, &'a str, RecordKind)> + use<'a> {
    rollout.observed.companions.iter().filter_map(|(key, companion)| match companion.facts {
        Facts::Record { name, kind } if kind != RecordKind::Validation => Some((*key, name, kind)),
        _ => None,
    })
}

fn is_deployed(rollout: &Rollout, name: &str) -> bool {
    rollout
        .distribution()
        .and_then(|facts| facts.deployed())
        .is_some_and(|live| live.enabled && live.aliases.contains(name))
}

/// A name that serves the site today must not start redirecting to one that does not answer yet.
pub fn redirects_have_a_target(rollout: &mut Rollout) -> bool {
    let site = rollout.site;
    let (Some(domain), Some(facts)) = (&site.domain, rollout.distribution()) else { return true };
    let is_at_stake = site.config.enabled
        && facts.is_controlled
        && facts.current().is_some_and(|current| !current.aliases.is_disjoint(&site.redirect_from));
    let answers = match site.zones.holding(domain) {
        Some(zone) => rollout.observed.is_ready(&key(zone, domain, RecordKind::A)),
        None => is_deployed(rollout, domain),
    };
    if is_at_stake && !answers {
        rollout.plan.progress.wait(format!("{domain} to answer, before other names redirect to it"));
    }
    !is_at_stake || answers
}

pub fn compose(rollout: &mut Rollout, names_may_leave: bool) {
    let config = &rollout.site.config;
    let target = rollout.distribution().and_then(|facts| facts.domain_name);
    let kinds = [RecordKind::A].into_iter().chain(config.ipv6.then_some(RecordKind::Aaaa));
    for name in config.aliases.iter().filter(|_| config.enabled) {
        let Some(zone) = rollout.site.zones.holding(name) else {
            target.inspect(|target| leave_to_user(rollout, name, target));
            continue;
        };
        for kind in kinds.clone() {
            let is_due =
                is_deployed(rollout, name) || rollout.observed.companions.contains_key(key(zone, name, kind).as_str());
            match target.filter(|_| is_due) {
                Some(target) => {
                    let overwrite = rollout.site.distribution_id.is_some();
                    write(
                        rollout,
                        Record { zone: zone.to_owned(), name: name.clone(), kind, value: target.to_owned(), overwrite },
                        false,
                    );
                }
                None if kind == RecordKind::A && rollout.writes => {
                    rollout.plan.progress.wait(format!("{name} to be deployed, before its records"))
                }
                None => {}
            }
        }
    }
    for (old, name, kind) in addresses(rollout) {
        let successor = rollout.site.zones.holding(name).map(|zone| key(zone, name, kind)).filter(|new| new != old);
        let is_obsolete = !config.enabled
            || (kind == RecordKind::Aaaa && !config.ipv6)
            || (!config.aliases.contains(name) && names_may_leave)
            || successor.is_some_and(|new| rollout.observed.is_ready(&new));
        let is_dropped = is_obsolete && rollout.writes;
        if !rollout.has_step(old) && !is_dropped {
            rollout.keep(old, false);
        }
    }
}
