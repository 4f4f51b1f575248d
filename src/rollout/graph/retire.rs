//! Make before break: what the site no longer wants stays until nothing deployed reaches it.
//!
//! A resource is reached by the distribution, or by another companion, which is any resource beside the distribution. A
//! companion counts until its object is gone, so a chain of references is dropped one link at a time, starting next to
//! the distribution.

use crate::cloudfront::{Config, Reference, S3Bucket, Slot};
use crate::plan::kinds::function::{Function, is_arn_of};
use crate::plan::kinds::{permission, release};
use crate::plan::{CompanionFacts, Facts, Kind, LinkFacts, Resource, Validation};
use crate::rollout::state::{Deletion, Rollout};
use crate::rollout::{leaving, permissions};
use crate::site::BucketOrigin;

/// `is_plan_deployed` says that the edge has the configuration that is planned.
pub fn keep_used_resources(rollout: &mut Rollout, is_plan_deployed: bool) {
    for (key, companion) in &rollout.observed.companions {
        if is_decided_elsewhere(rollout, companion) || rollout.has_step(key) {
            continue;
        }
        let deletion = Deletion::orphan_if(companion.orphan || must_orphan_bucket(rollout, companion));
        let must_stay = !rollout.may_write
            || !is_plan_deployed
            || needs_an_update_first(rollout, companion, deletion)
            || may_be_reached(rollout, key, companion);
        if must_stay {
            rollout.keep(key, deletion);
        } else if !companion.kind.refers_to.is_empty() {
            leaving::drop_and_watch(rollout, key, deletion);
        }
    }
}

fn is_decided_elsewhere(rollout: &Rollout, companion: &CompanionFacts) -> bool {
    match companion.facts {
        // `old_records` decides on addresses, except on a record that the provider refused, whose object stands for
        // nothing in AWS.
        Facts::Record { record_type, .. } if record_type.is_address() => {
            rollout.may_write || !companion.health.is_name_taken
        }
        // A lookup lasts only while it is asked for, and `outputs` decides on the ConfigMap.
        Facts::Lookup(_) | Facts::Outputs => true,
        Facts::Link(_) if companion.kind == &release::KIND => true,
        Facts::Link(_) | Facts::Bucket { .. } | Facts::Certificate { .. } | Facts::Record { .. } => false,
    }
}

/// Whether the object must be updated before it is dropped. The edit that drops a resource may also forbid its
/// deletion, and its object has to say so before it goes.
fn needs_an_update_first(rollout: &Rollout, companion: &CompanionFacts, deletion: Deletion) -> bool {
    let may_be_deleted = rollout.site.management.delete && deletion == Deletion::AsPoliciesSay;
    companion.needs_repair || (companion.is_deleted_with_its_object && !may_be_deleted)
}

/// Whether this is a bucket that must stay in AWS when it is dropped. A bucket is deleted only if that was allowed
/// before it was dropped, and the edit that drops it does not say otherwise.
fn must_orphan_bucket(rollout: &Rollout, companion: &CompanionFacts) -> bool {
    let Facts::Bucket {
        name, deletes_files, ..
    } = companion.facts
    else {
        return false;
    };
    let is_now_unmanaged = rollout
        .site
        .buckets
        .iter()
        .any(|stated| !stated.create && stated.name.as_deref() == Some(name));
    if is_now_unmanaged {
        return true;
    }
    if !rollout.may_write {
        return false;
    }
    let may_delete_files = deletes_files != Some(false);
    let allows_less = |successor: &BucketOrigin| successor.orphan || (may_delete_files && !successor.deletes_files);
    let is_deletion_revoked = successors(rollout, name).any(|successor| successor.create && allows_less(successor));
    is_deletion_revoked || !companion.is_deleted_with_its_object
}

/// What the site now states for the origins that serve this bucket.
fn successors<'a>(rollout: &Rollout<'a>, bucket: &'a str) -> impl Iterator<Item = &'a BucketOrigin> + use<'a> {
    let current = rollout.current();
    rollout.site.buckets.iter().filter(move |stated| {
        let origin = current.and_then(|current| current.origin(&stated.origin_id));
        let served = origin.and_then(|origin| S3Bucket::from_host(origin.host()));
        served.is_some_and(|served| served.name == bucket)
    })
}

fn may_be_reached(rollout: &Rollout, key: &str, companion: &CompanionFacts) -> bool {
    let Some(planned) = rollout.planned_config() else {
        return true;
    };
    // The two configurations differ if a later step of the pipeline changes what is planned.
    let mut configs = [planned].into_iter().chain(rollout.current());
    configs.any(|config| may_be_used_by(config, rollout, key, companion))
        || may_be_reached_by_a_companion(rollout, companion)
}

fn may_be_reached_by_a_companion(rollout: &Rollout, target: &CompanionFacts) -> bool {
    let id = target.facts.id();
    let is_in_planned_ids = rollout.plan.steps.iter().any(|step| match (&step.resource, id) {
        (Some(Resource::Companion(planned)), Some(id)) => planned.ids.contains(id),
        _ => false,
    });
    let mut referrers = rollout
        .observed
        .companions
        .values()
        .filter(|other| other.kind.refers_to.contains(&target.kind));
    is_in_planned_ids
        || referrers.any(|referrer| may_refer_to(referrer, id))
        || is_a_referrer_being_deleted(rollout, target.kind)
}

/// AWS refuses to delete a resource while another one names it, even if that one is being deleted.
fn is_a_referrer_being_deleted(rollout: &Rollout, target: &'static Kind) -> bool {
    let mut kinds = rollout.observed.dropped().filter_map(|leaving| leaving.kind);
    kinds.any(|kind| kind.refers_to.contains(&target))
}

fn may_refer_to(referrer: &CompanionFacts, id: Option<&str>) -> bool {
    // Until the referrer's spec is in force, AWS may have an earlier spec that we no longer see.
    if !referrer.health.is_deployed() {
        return true;
    }
    match (&referrer.facts, id) {
        (Facts::Link(facts), Some(id)) => facts.references.contains(&id),
        (Facts::Link(facts), None) => !facts.references.is_empty(),
        _ => true,
    }
}

fn may_be_used_by(config: &Config, rollout: &Rollout, key: &str, companion: &CompanionFacts) -> bool {
    match &companion.facts {
        Facts::Link(_) if companion.kind == &permission::KIND => permissions::may_be_used(rollout, key, config),
        Facts::Link(facts) => may_be_in_a_slot(config, companion.kind, facts),
        Facts::Bucket { name, .. } => may_use_bucket(rollout, name, config),
        Facts::Certificate { arn, .. } => may_use_certificate(rollout, *arn, config),
        Facts::Record { name, .. } => may_validate_a_certificate(rollout, name, config),
        Facts::Lookup(_) | Facts::Outputs => false,
    }
}

/// While a resource's id is not known, any id in a field that takes its kind may be that resource.
fn may_be_in_a_slot(config: &Config, kind: &Kind, facts: &LinkFacts) -> bool {
    config.names_any(|slot, used| match slot {
        _ if !(kind.fits_slot)(slot) => false,
        Slot::Function { .. } => is_arn_of(used, facts.name),
        _ => facts.id.is_none_or(|id| id == used),
    })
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
    let mut functions = rollout
        .site
        .resources
        .iter()
        .filter_map(|resource| resource.content.downcast::<Function>());
    let is_in_code = functions.any(|function| function.code.contains(&host_prefix));
    is_an_origin || takes_logs || is_in_code
}

fn may_use_certificate(rollout: &Rollout, arn: Option<&str>, config: &Config) -> bool {
    let Some(used) = config
        .certificate
        .as_ref()
        .filter(|certificate| !certificate.arn.is_empty())
    else {
        return false;
    };
    match arn {
        Some(arn) => used.arn == arn,
        // A certificate whose ARN is not known may be the one in use, unless another of ours is known to be.
        None => !certificates(rollout).any(|(other, _)| other == Some(used.arn.as_str())),
    }
}

fn may_validate_a_certificate(rollout: &Rollout, record: &str, config: &Config) -> bool {
    // A certificate that shows no validation records yet may need any of them.
    let may_need_record =
        |shown: &[Validation]| shown.is_empty() || shown.iter().any(|validation| validation.name == record);
    if certificates(rollout).any(|(_, shown)| may_need_record(shown)) {
        return true;
    }
    // The certificate for a name may not show its record: its object may be missing, or be of provider-aws.
    let wanted = &rollout.site.config;
    let requests_certificate = wanted
        .certificate
        .as_ref()
        .is_some_and(|certificate| certificate.arn.own_key().is_some());
    let validated = record.split_once('.').map(|(_, name)| name);
    let mut names = config.aliases.iter().chain(&wanted.aliases);
    requests_certificate && names.any(|name| Some(name.trim_start_matches("*.")) == validated)
}

/// The ARN and the validation records of each observed certificate.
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
