//! DNS records, which are written only once their name is deployed and can be served.

use super::{Awaited, Phase, Rollout};
use crate::api::status::DnsRecord;
use crate::cloudfront::host::registered_domain;
use crate::plan::{Companion, Facts, Health, Kind, Observed, Record, RecordKind, Validation};

pub const READ_BY_EXTERNAL_DNS: &str = "read by external-dns, which needs --source=crd";

/// A name that has an A record of ours in this zone.
pub fn written_name<'a>(observed: &'a Observed, zone: &str) -> Option<&'a str> {
    observed.companions.iter().find_map(|(own_key, companion)| match &companion.facts {
        Facts::Record { name, .. } if companion.health.exists && *own_key == Record::key(zone, name, RecordKind::A) => {
            Some(name.as_str())
        }
        _ => None,
    })
}

fn leave_to_user(rollout: &mut Rollout, name: &str, value: &str) {
    rollout.plan.status.dns_records.push(DnsRecord {
        name: name.to_owned(),
        // DNS allows no CNAME at the top of a zone.
        r#type: if registered_domain(name) == name { "ALIAS" } else { "CNAME" }.to_owned(),
        value: value.to_owned(),
    });
}

pub fn validate(rollout: &mut Rollout, Validation { name, value }: &Validation, is_awaited: bool) {
    let Some(zone) = rollout.site.zones.writing(name) else {
        if is_awaited && rollout.writes {
            rollout.plan.progress.wait(Awaited::User, format!("you to create the record {name} CNAME {value}"));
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
    let key = Record::key(&record.zone, &record.name, record.kind);
    let is_still_leaving = rollout.observed.leaving_records.iter().any(|leaving| leaving.key == key);
    if is_still_leaving && rollout.observed.facts(&key).is_none() {
        return rollout.wait_for_deletion(&key);
    }
    if let Some(Facts::Record { replaced: Some(old), .. }) = rollout.observed.facts(&key)
        && !record.overwrite
    {
        let line = format!("replaced the {} record of {}, which was {old}", record.kind.name(), record.name);
        rollout.plan.progress.note(Phase::Deployed, line);
    }
    let state = if record.zone == Record::EXTERNAL { READ_BY_EXTERNAL_DNS } else { Kind::Record.usable_state() };
    let awaited = (!rollout.observed.has(&key, Health::is_deployed)).then_some(state);
    rollout.compose(&key, Companion::Record(record), orphan, awaited);
}

fn is_deployed(rollout: &Rollout, name: &str) -> bool {
    rollout
        .distribution()
        .and_then(|facts| facts.deployed())
        .is_some_and(|accepted| accepted.enabled && accepted.aliases.contains(name))
}

/// A name that serves the site today must not start redirecting to one that does not answer yet.
pub fn redirects_have_a_target(rollout: &mut Rollout) -> bool {
    let site = rollout.site;
    let (Some(domain), Some(facts)) = (&site.domain, rollout.distribution()) else { return true };
    let is_at_stake = site.config.enabled
        && facts.is_controlled
        && facts.current().is_some_and(|current| !current.aliases.is_disjoint(&site.redirect_from));
    let answers = match site.zones.writing(domain) {
        Some(zone) => rollout.observed.has(&Record::key(zone, domain, RecordKind::A), Health::is_deployed),
        None => is_deployed(rollout, domain),
    };
    if is_at_stake && !answers {
        rollout
            .plan
            .progress
            .wait(Awaited::Consequence, format!("{domain} to answer, before other names redirect to it"));
    }
    !is_at_stake || answers
}

pub fn compose(rollout: &mut Rollout, origins_admit_it: bool) {
    let config = &rollout.site.config;
    if !config.enabled {
        return;
    }
    let target = rollout.distribution().and_then(|facts| facts.domain_name);
    for name in &config.aliases {
        let Some(zone) = rollout.site.zones.writing(name) else {
            target.inspect(|target| leave_to_user(rollout, name, target));
            continue;
        };
        let can_serve = origins_admit_it && is_deployed(rollout, name);
        // Were AAAA written while another site's A record stays, visitors would be split between the two.
        let has_the_name = rollout.observed.has(&Record::key(zone, name, RecordKind::A), Health::is_accepted);
        // The one CNAME of external-dns serves both.
        let has_two_records = config.ipv6 && zone != Record::EXTERNAL;
        for kind in [RecordKind::A].into_iter().chain(has_two_records.then_some(RecordKind::Aaaa)) {
            let facts = rollout.observed.facts(&Record::key(zone, name, kind));
            let is_written = matches!(facts, Some(Facts::Record { withdrawal: None, .. }));
            let is_due = is_written || (can_serve && (kind == RecordKind::A || has_the_name));
            match target {
                Some(target) if is_due => {
                    let (zone, name, value) = (zone.to_owned(), name.clone(), target.to_owned());
                    let overwrite = rollout.site.distribution_id.is_some();
                    write(rollout, Record { zone, name: name.into(), kind, value, overwrite }, false);
                }
                _ if rollout.writes => {
                    let what = format!("{name} to be deployed, before its {} record", kind.name());
                    rollout.plan.progress.wait(Awaited::Consequence, what);
                }
                _ => {}
            }
        }
    }
}
