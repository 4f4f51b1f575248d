//! The requested certificate. Its names are in its key, so a new one is made beside the old.
//!
//! While old names stay beside new ones, a second certificate has them all.

use std::collections::BTreeSet;

use super::records as dns;
use crate::cloudfront::{Ref, Set, Text};
use crate::plan::kinds::certificate::{self, CertificateRequest};
use crate::plan::{CertificateState, Companion, Facts, Validation};
use crate::rollout::graph::links::Links;
use crate::rollout::state::Deletion;
use crate::rollout::state::Rollout;

/// ACM does not renew a certificate that has lapsed, and one in use cannot be deleted. So each set
/// of names has two keys, and a successor is requested under the one that is free.
pub struct Choice<'a> {
    names: Set,
    candidates: [(Standing<'a>, String); 2],
    key: String,
}

/// What is under a key, from the best to the worst for composing there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing<'a> {
    Issued,
    Requested,
    Free,
    /// With ACM's word for it.
    Lapsed(&'a str),
    Terminating,
}

fn observed<'a>(rollout: &Rollout<'a>, key: &str) -> (Option<&'a str>, CertificateState<'a>, &'a [Validation<'a>]) {
    match rollout.observed.facts(key) {
        Some(Facts::Certificate {
            arn,
            state,
            validations,
        }) => (*arn, *state, validations),
        _ => (None, CertificateState::Pending, &[]),
    }
}

fn standing<'a>(rollout: &Rollout<'a>, key: &str) -> Standing<'a> {
    match (rollout.observed.companions.get(key), observed(rollout, key).1) {
        (None, _) => Standing::Free,
        (Some(companion), _) if companion.health.is_terminating => Standing::Terminating,
        (Some(_), CertificateState::Issued) => Standing::Issued,
        (Some(_), CertificateState::Unusable(status @ ("EXPIRED" | "REVOKED"))) => Standing::Lapsed(status),
        (Some(_), _) => Standing::Requested,
    }
}

/// Links the certificate for the wanted and the `staying` names. Returns all that the site requests now.
pub fn link<'a>(rollout: &Rollout<'a>, staying: &Set, links: &mut Links) -> Vec<Choice<'a>> {
    let config = &rollout.site.config;
    let Some(Ref::Own { key: stem, .. }) = config.certificate.as_ref().map(|certificate| &certificate.arn) else {
        return Vec::new();
    };
    let for_now = choose(rollout, config.aliases.iter().chain(staying).cloned().collect());
    let (arn, state, _) = observed(rollout, &for_now.key);
    let attached = rollout.current().and_then(|current| current.certificate.as_ref());
    if let Some(arn) = arn
        && (state == CertificateState::Issued || attached.is_some_and(|attached| attached.arn == arn))
    {
        links.add_usable(stem, arn);
    }
    if staying.is_empty() {
        return vec![for_now];
    }
    // The last one is requested at once, so that it is issued by the time the old names go.
    let mut choices = vec![choose(rollout, config.aliases.clone()), for_now];
    // provider-aws shows only one validation record of a certificate. The last one shows the new name's. An old name
    // that has never had one gets a certificate of its own to show it, until the one for all names is issued.
    let lacks_old_records = attached.is_some_and(|attached| !is_ours(rollout, &attached.arn));
    if rollout.provider.capabilities().shows_one_validation && lacks_old_records && state != CertificateState::Issued {
        let validated: Set = staying
            .iter()
            .map(|name| name.trim_start_matches("*.").into())
            .collect();
        choices.extend(
            validated
                .iter()
                .map(|name| choose(rollout, Set::from_iter([name.clone()]))),
        );
    }
    choices
}

fn is_ours(rollout: &Rollout, certificate_arn: &str) -> bool {
    let mut companions = rollout.observed.companions.values();
    companions.any(|one| matches!(one.facts, Facts::Certificate { arn, .. } if arn == Some(certificate_arn)))
}

fn choose<'a>(rollout: &Rollout<'a>, names: Set) -> Choice<'a> {
    let keys = certificate::keys(&names);
    let candidates = keys.map(|key| (standing(rollout, &key), key));
    let key = match &candidates {
        [(Standing::Lapsed(_), first), (Standing::Lapsed(_), _)] => first.clone(),
        [first, second] => first.min(second).1.clone(),
    };
    Choice { names, candidates, key }
}

pub fn compose(rollout: &mut Rollout, Choice { names, candidates, key }: Choice) {
    for (standing, key) in candidates {
        if let Standing::Lapsed(status) = standing {
            rollout.fail(format!(
                "{key} is {status}; it stays attached until its successor is issued"
            ));
        }
    }
    let (_, state, validations) = observed(rollout, &key);
    let mut names = Vec::from_iter(names.iter().cloned());
    // The first becomes the common name, which ACM wants short.
    names.sort_by_key(Text::len);
    let certificate = Companion::of(CertificateRequest {
        names,
        tags: rollout.site.tags.clone(),
    });
    let awaited = if state == CertificateState::Issued {
        None
    } else {
        Some(certificate::KIND.usable_state)
    };
    rollout.compose(&key, certificate, Deletion::AsPoliciesSay, awaited);
    if let CertificateState::Unusable(status) = state
        && rollout.may_write
    {
        let fix = "check its validation records and CAA records, then delete that resource to request it again";
        rollout.fail(format!("{key} is {status}; {fix}"));
    }
    // A name and its wildcard share one record.
    for validation in validations.iter().collect::<BTreeSet<_>>() {
        dns::validate(rollout, validation, state == CertificateState::Pending);
    }
}
