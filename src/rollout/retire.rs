//! Make before break: what the site no longer wants stays until the edge no longer uses it.

use super::links::is_arn_of;
use super::{Rollout, permissions};
use crate::cloudfront::{Config, Reference, S3Bucket, Slot};
use crate::plan::{Attachment, AttachmentFacts, CompanionFacts, Facts, Kind, RecordKind, Validation};
use crate::site::BucketOrigin;

/// `is_deployed` says that the edge has the configuration that is planned.
pub fn keep_what_is_in_use(rollout: &mut Rollout, is_deployed: bool) {
    for (key, companion) in &rollout.observed.companions {
        let is_decided = match companion.facts {
            // A refused record stands for nothing in AWS. `old_records` decides on the others.
            Facts::Record {
                kind: RecordKind::A | RecordKind::Aaaa,
                ..
            } => rollout.writes || !companion.health.is_name_taken,
            // A lookup lasts only while it is asked for, and `outputs` decides on its own.
            Facts::Lookup(_) | Facts::Outputs => true,
            _ => false,
        };
        if is_decided || rollout.has_step(key) {
            continue;
        }
        let orphan = companion.orphan || is_spared_bucket(rollout, companion);
        // The edit that drops it may also forbid its deletion, and the object has to say so before it goes.
        let may_be_deleted = rollout.site.management.delete && !orphan;
        let is_outdated = companion.needs_repair || (companion.is_deleted_with_its_object && !may_be_deleted);
        let deployed = if is_deployed && !is_outdated {
            rollout.planned_config()
        } else {
            None
        };
        let is_used_by = |config| may_be_used(rollout, &companion.facts, config);
        // The two differ if a later step of the pipeline changes what is planned.
        if !rollout.writes || deployed.is_none_or(is_used_by) || rollout.current().is_some_and(is_used_by) {
            rollout.keep(key, orphan);
        }
    }
}

/// A bucket is deleted only if that was allowed before it was dropped, and the edit that drops it does not say otherwise.
fn is_spared_bucket(rollout: &Rollout, companion: &CompanionFacts) -> bool {
    let Facts::Bucket {
        name, deletes_files, ..
    } = companion.facts
    else {
        return false;
    };
    let is_anothers = rollout
        .site
        .buckets
        .iter()
        .any(|bucket| !bucket.create && bucket.name.as_deref() == Some(name));
    let is_taken_back = successors(rollout, name).any(|successor| {
        successor.create && (successor.orphan || (deletes_files != Some(false) && !successor.deletes_files))
    });
    is_anothers || (rollout.writes && (is_taken_back || !companion.is_deleted_with_its_object))
}

/// What the site now states for the origins that serve this bucket.
fn successors<'a>(rollout: &Rollout<'a>, bucket: &'a str) -> impl Iterator<Item = &'a BucketOrigin> + use<'a> {
    let current = rollout.current();
    rollout.site.buckets.iter().filter(move |stated| {
        let origin = current.and_then(|current| current.origin(&stated.origin_id));
        origin
            .and_then(|origin| S3Bucket::behind(origin.host()))
            .is_some_and(|served| served.name == bucket)
    })
}

/// While an id is not known, whatever stands in a slot for its kind may be it.
fn may_be_used(rollout: &Rollout, facts: &Facts, config: &Config) -> bool {
    match facts {
        Facts::Attachment(facts) => config.names_any(|slot, used| facts.kind.fits(slot) && may_be(facts, slot, used)),
        Facts::Bucket { name, .. } => may_use_bucket(rollout, name, config),
        Facts::Lookup(_) | Facts::Outputs => false,
        Facts::Permission { url_id, .. } => permissions::may_be_used(rollout, url_id, config),
        Facts::Certificate { arn, .. } => config.names_any(|slot, used| {
            let is_anothers = || certificates(rollout).any(|(other, _)| other == Some(used));
            Kind::Certificate.fits(slot) && arn.map_or_else(|| !is_anothers(), |arn| arn == used)
        }),
        Facts::Record { name, .. } => may_validate_a_certificate(rollout, name, config),
    }
}

/// A bucket serves files under any of its hosts, takes logs, or is named by code that picks the origin.
fn may_use_bucket(rollout: &Rollout, name: &str, config: &Config) -> bool {
    let is_at = |host: &str, path: &str| {
        // With S3's own host and no path, the request names the bucket.
        S3Bucket::at(host, path).is_some_and(|(bucket, _)| bucket.name == name || bucket.name.is_empty())
    };
    let is_an_origin = config.origins.iter().any(|origin| is_at(origin.host(), &origin.path));
    let takes_logs = config
        .logging
        .as_ref()
        .is_some_and(|logging| is_at(&logging.bucket, ""));
    let host_prefix = format!("{name}.s3");
    let is_in_code = rollout.site.attachments.iter().any(|own| match &own.attachment {
        Attachment::Function(function) => function.code.contains(&host_prefix),
        _ => false,
    });
    is_an_origin || takes_logs || is_in_code
}

fn may_validate_a_certificate(rollout: &Rollout, record: &str, config: &Config) -> bool {
    // A certificate that shows no validation records yet may need any of them.
    let is_shown = certificates(rollout)
        .any(|(_, records)| records.is_empty() || records.iter().any(|shown| shown.name == record));
    // The certificate for a name may not show its record: its object may be missing, or be of provider-aws.
    let wanted = &rollout.site.config;
    let requests_certificate = wanted
        .certificate
        .as_ref()
        .is_some_and(|certificate| certificate.arn.own_key().is_some());
    let validated = record.split_once('.').map(|(_, name)| name);
    let mut names = config.aliases.iter().chain(&wanted.aliases);
    is_shown || (requests_certificate && names.any(|name| Some(name.trim_start_matches("*.")) == validated))
}

fn may_be(facts: &AttachmentFacts, slot: Slot, used: &str) -> bool {
    if let Slot::Function { .. } = slot {
        is_arn_of(used, facts.name)
    } else {
        facts.id.is_none_or(|id| id == used)
    }
}

fn certificates<'a>(rollout: &Rollout<'a>) -> impl Iterator<Item = (Option<&'a str>, &'a [Validation<'a>])> {
    rollout
        .observed
        .companions
        .values()
        .filter_map(|companion| match &companion.facts {
            Facts::Certificate { arn, validations, .. } => Some((*arn, &validations[..])),
            _ => None,
        })
}
