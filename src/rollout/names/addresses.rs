//! The A and AAAA records of the wanted names. They are written only once their name is deployed and can be served.

use super::lookups::{self, Clearance};
use super::records;
use crate::plan::kinds::record::{self, Record, RecordId, RecordType, Zone};
use crate::plan::{DistributionFacts, Facts, Health, Observed};
use crate::rollout::progress::{Awaited, Phase};
use crate::rollout::state::{Deletion, Rollout};

/// Whether DNS has an A record of ours for the name, in any zone.
pub fn has_address(observed: &Observed, name: &str) -> bool {
    observed.companions.values().any(|companion| match &companion.facts {
        Facts::Record {
            name: record_name,
            record_type: RecordType::A,
            withdrawal: None,
            ..
        } => record_name == name && companion.health.exists,
        _ => false,
    })
}

/// Whether visitors can reach a wanted name. Where its records are the user's, we can only tell that the name is
/// deployed.
pub fn answers(rollout: &Rollout, name: &str) -> bool {
    match rollout.site.zones.zone_for_records_of(name) {
        Some(zone) => wanted_records(rollout, &zone, name)
            .iter()
            .all(|record| records::is_in_force(rollout, record)),
        None => is_deployed(rollout, name),
    }
}

fn is_deployed(rollout: &Rollout, name: &str) -> bool {
    let deployed = rollout.distribution().and_then(DistributionFacts::deployed);
    deployed.is_some_and(|deployed| deployed.enabled && deployed.aliases.contains(name))
}

/// The address records that the name needs, the A record first.
fn wanted_records(rollout: &Rollout, zone: &Zone, name: &str) -> Vec<RecordId> {
    let mut records = vec![RecordId::new(zone, name, RecordType::A)];
    // The one CNAME of external-dns serves both IPv4 and IPv6.
    if rollout.site.config.ipv6 && *zone != Zone::ExternalDns {
        records.push(RecordId::new(zone, name, RecordType::Aaaa));
    }
    records
}

/// Whether `redirectFrom` may take effect. A name that serves the site today must not start redirecting to a domain
/// that does not answer yet.
pub fn redirects_have_a_target(rollout: &mut Rollout) -> bool {
    let site = rollout.site;
    let Some(domain) = &site.domain else { return true };
    let Some(observed) = rollout.distribution() else {
        return true;
    };
    let redirects_a_live_name = observed
        .current()
        .is_some_and(|current| !current.aliases.is_disjoint(&site.redirect_from));
    if !site.config.enabled || !observed.is_controlled || !redirects_a_live_name {
        return true;
    }
    let domain_answers = match site.zones.zone_for_records_of(domain) {
        Some(zone) => records::is_in_force(rollout, &RecordId::new(&zone, domain, RecordType::A)),
        None => is_deployed(rollout, domain),
    };
    if !domain_answers {
        rollout.wait(
            Awaited::Consequence,
            format!("{domain} to answer, before other names redirect to it"),
        );
    }
    domain_answers
}

/// What has to hold before visitors are sent to the distribution.
pub struct Serving {
    /// The buckets and the private functions admit the distribution, and every edge serves the site's first release.
    pub origins_admit_distribution: bool,
    /// The edge has what is planned, as the rest of the pipeline has left it.
    pub is_plan_deployed: bool,
}

pub fn compose(rollout: &mut Rollout, serving: &Serving) {
    let config = &rollout.site.config;
    if !config.enabled {
        return;
    }
    let target = rollout.distribution().and_then(|observed| observed.domain_name);
    for name in &config.aliases {
        match (rollout.site.zones.zone_for_records_of(name), target) {
            (Some(zone), Some(target)) => {
                if serving.is_plan_deployed {
                    report_name_removed_by_later_step(rollout, name);
                }
                let can_serve = serving.origins_admit_distribution && is_deployed(rollout, name);
                compose_for_name(
                    rollout,
                    &Address {
                        zone,
                        name,
                        target,
                        can_serve,
                    },
                );
            }
            (Some(_), None) => wait_for_deployment(rollout, name),
            (None, Some(target)) => records::leave_to_user(rollout, name, target),
            (None, None) => {}
        }
    }
}

fn report_name_removed_by_later_step(rollout: &mut Rollout, name: &str) {
    let is_planned = rollout
        .planned_config()
        .is_some_and(|planned| planned.enabled && planned.aliases.contains(name));
    if is_planned && !is_deployed(rollout, name) && has_address(rollout.observed, name) {
        let fault = format!("{name} has records, but a later step keeps the distribution from answering for it");
        rollout.fail(fault, "leave aliases and enabled to the site");
    }
}

/// A name that is to point at the distribution.
struct Address<'a> {
    zone: Zone,
    name: &'a str,
    /// The distribution's host.
    target: &'a str,
    /// A visitor who came by this name would be served.
    can_serve: bool,
}

/// How far the object of one address record has come.
#[derive(Clone, Copy)]
enum Stage {
    NotComposed(Clearance),
    /// The provider has found another record in its place, and has written nothing.
    Refused(Clearance),
    Composed,
}

fn stage(rollout: &mut Rollout, address: &Address, record: &RecordId) -> Stage {
    let key = record.key();
    let is_refused = rollout.observed.has(&key, |health| health.is_name_taken);
    let is_composed = matches!(
        rollout.observed.facts(&key),
        Some(Facts::Record { withdrawal: None, .. })
    );
    if is_composed && !is_refused {
        return Stage::Composed;
    }
    let clearance = if address.can_serve {
        lookups::clearance(rollout, record, address.target)
    } else {
        Clearance::Withheld
    };
    if is_refused {
        Stage::Refused(clearance)
    } else {
        Stage::NotComposed(clearance)
    }
}

/// A and AAAA come only together, and in that order, so that visitors are never split between two sites.
fn compose_for_name(rollout: &mut Rollout, address: &Address) {
    let records = wanted_records(rollout, &address.zone, address.name);
    let stages: Vec<Stage> = records.iter().map(|record| stage(rollout, address, record)).collect();
    let is_withheld = |stage: &Stage| {
        matches!(
            stage,
            Stage::NotComposed(Clearance::Withheld) | Stage::Refused(Clearance::Withheld)
        )
    };
    let are_all_cleared = !stages.iter().any(is_withheld);

    for (id, stage) in records.into_iter().zip(stages) {
        let mut record = Record {
            id,
            value: address.target.to_owned(),
            overwrite: false,
        };
        match stage {
            // ACK never tries a refused object again, so it is dropped now and made anew in the next call.
            Stage::Refused(Clearance::TakeOver) if rollout.may_write => wait_for_record(rollout, &record.id),
            Stage::Refused(_) | Stage::Composed => write(rollout, record),
            Stage::NotComposed(clearance) if are_all_cleared && is_next_in_order(rollout, &record.id) => {
                record.overwrite = clearance == Clearance::TakeOver;
                write(rollout, record);
            }
            Stage::NotComposed(_) if address.can_serve => wait_for_record(rollout, &record.id),
            Stage::NotComposed(_) => wait_for_deployment(rollout, address.name),
        }
    }
}

/// An A record can be written at once. An AAAA record waits until its A record is accepted.
fn is_next_in_order(rollout: &Rollout, record: &RecordId) -> bool {
    let a_record = RecordId {
        record_type: RecordType::A,
        ..record.clone()
    };
    *record == a_record || rollout.observed.has(&a_record.key(), Health::is_accepted)
}

fn write(rollout: &mut Rollout, record: Record) {
    if rollout.site.replaces_records
        && let Some(Facts::Record {
            replaced: Some(old), ..
        }) = rollout.observed.facts(&record.id.key())
    {
        let RecordId { name, record_type, .. } = &record.id;
        rollout.note(
            Phase::Deployed,
            format!("replaced the {} record of {name}, which was {old}", record_type.name()),
        );
    }
    records::compose(rollout, record, Deletion::AsPoliciesSay);
}

/// Uses the same message as when the record is composed, since each new message is a write to the composite.
fn wait_for_record(rollout: &mut Rollout, id: &RecordId) {
    if rollout.may_write {
        rollout.wait(
            Awaited::Records,
            format!("{} to be {}", id.key(), record::KIND.usable_state),
        );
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
