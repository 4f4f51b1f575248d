//! DNS records, which are written only once their name is deployed and can be served.

use super::lookups::{self, Clearance};
use crate::api::status::DnsRecord;
use crate::cloudfront::host::registered_domain;
use crate::plan::kinds::lookup::RecordLookup;
use crate::plan::kinds::record::{self, Record, RecordId, RecordType, Zone};
use crate::plan::{Companion, Content, Facts, Health, Observed, Validation};
use crate::rollout::progress::Awaited;
use crate::rollout::progress::Phase;
use crate::rollout::state::Deletion;
use crate::rollout::state::Rollout;

/// A name that has an A record of ours in this zone.
pub fn written_name<'a>(observed: &'a Observed, zone: &str) -> Option<&'a str> {
    observed
        .companions
        .iter()
        .find_map(|(own_key, companion)| match &companion.facts {
            Facts::Record { name, .. }
                if companion.health.exists
                    && *own_key == RecordId::new(&Zone::with_id(zone), name, RecordType::A).key() =>
            {
                Some(name.as_str())
            }
            _ => None,
        })
}

/// Whether DNS has an A record of ours for the name, in any zone.
pub fn has_address(observed: &Observed, name: &str) -> bool {
    observed.companions.values().any(|companion| match &companion.facts {
        Facts::Record {
            name: own,
            record_type: RecordType::A,
            withdrawal: None,
            ..
        } => own == name && companion.health.exists,
        _ => false,
    })
}

/// Whether visitors can reach a wanted name. Where its records are the user's, all that shows is that it is deployed.
pub fn answers(rollout: &Rollout, name: &str) -> bool {
    let Some(zone) = rollout.site.zones.writing(name) else {
        return is_deployed(rollout, name);
    };
    let is_in_force = |kind: &RecordType| {
        rollout
            .observed
            .has(&RecordId::new(&zone, name, *kind).key(), Health::is_deployed)
    };
    address_kinds(rollout, &zone).iter().all(is_in_force)
}

fn leave_to_user(rollout: &mut Rollout, name: &str, value: &str) {
    // Two certificates may need the same record.
    if rollout.plan.status.dns_records.iter().any(|listed| listed.name == name) {
        return;
    }
    rollout.plan.status.dns_records.push(DnsRecord {
        name: name.to_owned(),
        // DNS allows no CNAME at the top of a zone.
        r#type: if registered_domain(name) == name {
            "ALIAS"
        } else {
            "CNAME"
        }
        .to_owned(),
        value: value.to_owned(),
    });
}

pub fn validate(rollout: &mut Rollout, Validation { name, value }: &Validation, is_awaited: bool) {
    let Some(zone) = rollout.site.zones.writing(name) else {
        if is_awaited && rollout.may_write {
            rollout.wait(Awaited::User, format!("you to create the record {name} CNAME {value}"));
        }
        return leave_to_user(rollout, name, value);
    };
    let record = Record {
        id: RecordId::new(&zone, name, RecordType::Validation),
        value: (*value).to_owned(),
        overwrite: true,
    };
    // Every certificate of the account for this name needs the record to renew, so it is never deleted.
    write(rollout, record, true);
}

fn write(rollout: &mut Rollout, record: Record, orphan: bool) {
    let key = record.id.key();
    let is_still_leaving = rollout
        .observed
        .leaving_records
        .iter()
        .any(|leaving| leaving.key == key);
    if is_still_leaving && rollout.observed.facts(&key).is_none() {
        return rollout.wait_for_deletion(&key);
    }
    if let Some(Facts::Record {
        replaced: Some(old), ..
    }) = rollout.observed.facts(&key)
        && record.id.record_type.is_address()
        && rollout.site.replaces_records
    {
        let line = format!(
            "replaced the {} record of {}, which was {old}",
            record.id.record_type.name(),
            record.id.name
        );
        rollout.note(Phase::Deployed, line);
    }
    let state = record.kind().usable_state;
    let awaited = (!rollout.observed.has(&key, Health::is_deployed)).then_some(state);
    rollout.compose(&key, Companion::of(record), Deletion::orphan_if(orphan), awaited);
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
    let (Some(domain), Some(facts)) = (&site.domain, rollout.distribution()) else {
        return true;
    };
    let is_at_stake = site.config.enabled
        && facts.is_controlled
        && facts
            .current()
            .is_some_and(|current| !current.aliases.is_disjoint(&site.redirect_from));
    let answers = match site.zones.writing(domain) {
        Some(zone) => rollout
            .observed
            .has(&RecordId::new(&zone, domain, RecordType::A).key(), Health::is_deployed),
        None => is_deployed(rollout, domain),
    };
    if is_at_stake && !answers {
        rollout.wait(
            Awaited::Consequence,
            format!("{domain} to answer, before other names redirect to it"),
        );
    }
    !is_at_stake || answers
}

/// The address records that a name gets in this zone.
fn address_kinds(rollout: &Rollout, zone: &Zone) -> &'static [RecordType] {
    // The one CNAME of external-dns serves both.
    if rollout.site.config.ipv6 && *zone != Zone::ExternalDns {
        &[RecordType::A, RecordType::Aaaa]
    } else {
        &[RecordType::A]
    }
}

/// `is_plan_deployed` says that the edge has what is planned, as the rest of the pipeline has left it.
pub fn compose(rollout: &mut Rollout, origins_admit_it: bool, is_plan_deployed: bool) {
    let config = &rollout.site.config;
    if !config.enabled {
        return;
    }
    let target = rollout.distribution().and_then(|facts| facts.domain_name);
    for name in &config.aliases {
        match (rollout.site.zones.writing(name), target) {
            (Some(zone), Some(target)) => {
                if is_plan_deployed {
                    report_a_name_that_was_taken_off(rollout, name);
                }
                let can_serve = origins_admit_it && is_deployed(rollout, name);
                compose_addresses(
                    rollout,
                    &Address {
                        zone: &zone,
                        name,
                        target,
                    },
                    can_serve,
                );
            }
            (Some(_), None) => wait_for_deployment(rollout, name),
            (None, Some(target)) => leave_to_user(rollout, name, target),
            (None, None) => {}
        }
    }
}

fn report_a_name_that_was_taken_off(rollout: &mut Rollout, name: &str) {
    let is_planned = rollout
        .planned_config()
        .is_some_and(|config| config.enabled && config.aliases.contains(name));
    if is_planned && !is_deployed(rollout, name) && has_address(rollout.observed, name) {
        let fault = format!("{name} has records, but a later step keeps the distribution from answering for it");
        rollout.fail(format!("{fault}; leave aliases and enabled to the site"));
    }
}

/// A name that is to point at the distribution.
struct Address<'a> {
    zone: &'a Zone,
    name: &'a str,
    target: &'a str,
}

/// How far the object of one address record has come.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    NotComposed,
    /// The provider has found another record in its place, and has written nothing.
    Refused,
    Composed,
}

impl Address<'_> {
    fn stage(&self, rollout: &Rollout, kind: RecordType) -> Stage {
        let key = RecordId::new(self.zone, self.name, kind).key();
        match rollout.observed.facts(&key) {
            _ if rollout.observed.has(&key, |health| health.is_name_taken) => Stage::Refused,
            Some(Facts::Record { withdrawal: None, .. }) => Stage::Composed,
            _ => Stage::NotComposed,
        }
    }

    fn lookup(&self, kind: RecordType) -> RecordLookup {
        RecordLookup(RecordId::new(self.zone, self.name, kind))
    }

    fn record(&self, kind: RecordType, overwrite: bool) -> Record {
        Record {
            id: RecordId::new(self.zone, self.name, kind),
            value: self.target.to_owned(),
            overwrite,
        }
    }
}

/// A and AAAA come only together, and in that order, so that visitors are never split between two sites.
fn compose_addresses(rollout: &mut Rollout, address: &Address, can_serve: bool) {
    let mut records = Vec::new();
    for &kind in address_kinds(rollout, address.zone) {
        let stage = address.stage(rollout, kind);
        let clearance = match stage {
            Stage::Composed => Clearance::Create,
            Stage::NotComposed | Stage::Refused if can_serve => {
                lookups::clearance(rollout, address.lookup(kind), address.target)
            }
            Stage::NotComposed | Stage::Refused => Clearance::Withheld,
        };
        records.push((kind, stage, clearance));
    }
    let is_cleared = records
        .iter()
        .all(|(_, _, clearance)| *clearance != Clearance::Withheld);
    let has_a_record = rollout.observed.has(
        &RecordId::new(address.zone, address.name, RecordType::A).key(),
        Health::is_accepted,
    );

    for (kind, stage, clearance) in records {
        let takes_over = clearance == Clearance::TakeOver;
        match stage {
            // ACK never tries a refused object again, so it is dropped now and made anew in the next call.
            Stage::Refused if takes_over && rollout.may_write => wait_for_record(rollout, address, kind),
            Stage::Refused | Stage::Composed => write(rollout, address.record(kind, false), false),
            Stage::NotComposed if is_cleared && (kind == RecordType::A || has_a_record) => {
                write(rollout, address.record(kind, takes_over), false);
            }
            Stage::NotComposed if can_serve => wait_for_record(rollout, address, kind),
            Stage::NotComposed => wait_for_deployment(rollout, address.name),
        }
    }
}

/// In the words that are used once it is composed, since each new message is a write to the composite.
fn wait_for_record(rollout: &mut Rollout, address: &Address, kind: RecordType) {
    if rollout.may_write {
        let key = RecordId::new(address.zone, address.name, kind).key();
        rollout.wait(Awaited::Records, format!("{key} to be {}", record::KIND.usable_state));
    }
}

fn wait_for_deployment(rollout: &mut Rollout, name: &str) {
    if rollout.may_write {
        rollout.wait(
            Awaited::Consequence,
            format!("{name} to be deployed, before its records"),
        );
    }
}
