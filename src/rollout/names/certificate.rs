//! Which certificates the site requests, and which of them the distribution gets.
//!
//! Usually there is one. While old names stay beside new ones, a second certificate has them all.

use std::collections::BTreeSet;

use super::records;
use crate::cloudfront::{Reference, Set, Text};
use crate::plan::kinds::certificate::{self, CertificateRequest};
use crate::plan::kinds::record::{Record, RecordId, RecordType};
use crate::plan::{CertificateState, Companion, Facts, Validation};
use crate::rollout::graph::Links;
use crate::rollout::progress::Awaited;
use crate::rollout::state::{Deletion, Rollout};

/// A certificate to request, under the better of the two keys that its names have.
pub struct Request<'a> {
    names: Set,
    key: String,
    candidates: [Candidate<'a>; 2],
}

struct Candidate<'a> {
    key: String,
    key_state: KeyState<'a>,
}

/// The state of the certificate under one of the two keys.
#[derive(Clone, Copy)]
enum KeyState<'a> {
    Issued,
    Requested,
    /// No certificate has the key.
    Free,
    /// Expired or revoked, with ACM's status.
    Lapsed(&'a str),
    Terminating,
}

impl KeyState<'_> {
    /// The key with the lowest rank is the one to compose under.
    fn rank(self) -> u8 {
        match self {
            Self::Issued => 0,
            Self::Requested => 1,
            Self::Free => 2,
            Self::Lapsed(_) => 3,
            Self::Terminating => 4,
        }
    }
}

struct ObservedCertificate<'a> {
    arn: Option<&'a str>,
    state: CertificateState<'a>,
    validations: &'a [Validation<'a>],
}

/// A certificate that is not observed counts as pending.
fn observed<'a>(rollout: &Rollout<'a>, key: &str) -> ObservedCertificate<'a> {
    match rollout.observed.facts(key) {
        Some(Facts::Certificate {
            arn,
            state,
            validations,
        }) => ObservedCertificate {
            arn: *arn,
            state: *state,
            validations,
        },
        _ => ObservedCertificate {
            arn: None,
            state: CertificateState::Pending,
            validations: &[],
        },
    }
}

fn key_state<'a>(rollout: &Rollout<'a>, key: &str) -> KeyState<'a> {
    let Some(companion) = rollout.observed.companions.get(key) else {
        return KeyState::Free;
    };
    if companion.health.is_terminating {
        return KeyState::Terminating;
    }
    match observed(rollout, key).state {
        CertificateState::Issued => KeyState::Issued,
        CertificateState::Unusable(status @ ("EXPIRED" | "REVOKED")) => KeyState::Lapsed(status),
        CertificateState::Unusable(_) | CertificateState::Pending => KeyState::Requested,
    }
}

fn request_for<'a>(rollout: &Rollout<'a>, names: Set) -> Request<'a> {
    let candidates = certificate::keys(&names).map(|key| Candidate {
        key_state: key_state(rollout, &key),
        key,
    });
    let [first, second] = &candidates;
    let better = if second.key_state.rank() < first.key_state.rank() {
        second
    } else {
        first
    };
    Request {
        names,
        key: better.key.clone(),
        candidates,
    }
}

/// Links the certificate for the wanted and the `staying` names. Returns all the certificates that the site requests
/// now.
pub fn link<'a>(rollout: &Rollout<'a>, staying: &Set, links: &mut Links) -> Vec<Request<'a>> {
    let wanted = &rollout.site.config;
    let Some(reference) = wanted
        .certificate
        .as_ref()
        .and_then(|certificate| certificate.arn.own_key())
    else {
        return Vec::new();
    };
    let for_all_names = request_for(rollout, wanted.aliases.iter().chain(staying).cloned().collect());
    let ObservedCertificate { arn, state, .. } = observed(rollout, &for_all_names.key);
    let is_issued = state == CertificateState::Issued;
    let attached = rollout.current().and_then(|current| current.certificate.as_ref());
    let attached_arn = attached.map(|certificate| certificate.arn.as_str());
    if let Some(arn) = arn
        && (is_issued || attached_arn == Some(arn))
    {
        links.add_usable(reference, arn);
    }
    if staying.is_empty() {
        return vec![for_all_names];
    }

    // The certificate for the wanted names alone is requested at once, so that it is issued by the time the old names go.
    let mut requests = vec![request_for(rollout, wanted.aliases.clone()), for_all_names];
    // provider-aws shows only one validation record of a certificate. An old name that has never had such a record gets
    // a certificate of its own to show that record, until the certificate for all names is issued.
    let lacks_old_validations = attached_arn.is_some_and(|arn| !is_ours(rollout, arn));
    if rollout.provider.capabilities().shows_one_validation && lacks_old_validations && !is_issued {
        let old_names: Set = staying
            .iter()
            .map(|name| name.trim_start_matches("*.").into())
            .collect();
        for name in old_names {
            requests.push(request_for(rollout, Set::from_iter([name])));
        }
    }
    requests
}

fn is_ours(rollout: &Rollout, certificate_arn: &str) -> bool {
    let mut companions = rollout.observed.companions.values();
    companions.any(|companion| companion.kind == &certificate::KIND && companion.facts.id() == Some(certificate_arn))
}

pub fn compose(rollout: &mut Rollout, Request { names, key, candidates }: Request) {
    for candidate in candidates {
        if let KeyState::Lapsed(status) = candidate.key_state {
            rollout.fail(
                format!("{} is {status}", candidate.key),
                "it stays attached until its successor is issued",
            );
        }
    }
    let ObservedCertificate { state, validations, .. } = observed(rollout, &key);
    let mut names = Vec::from_iter(names);
    // The first becomes the common name, which ACM wants short.
    names.sort_by_key(Text::len);
    let content = CertificateRequest {
        names,
        tags: rollout.site.tags.clone(),
    };
    let awaited_state = (state != CertificateState::Issued).then_some(certificate::KIND.usable_state);
    rollout.compose(&key, Companion::of(content), Deletion::AsPoliciesSay, awaited_state);

    if let CertificateState::Unusable(status) = state
        && rollout.may_write
    {
        let fix = "check its validation records and CAA records, then delete that resource to request it again";
        rollout.fail(format!("{key} is {status}"), fix);
    }
    // A name and its wildcard share one record.
    for validation in BTreeSet::from_iter(validations) {
        compose_validation(rollout, validation, state);
    }
}

fn compose_validation(rollout: &mut Rollout, &Validation { name, value }: &Validation, state: CertificateState) {
    let Some(zone) = rollout.site.zones.zone_for_records_of(name) else {
        if state == CertificateState::Pending && rollout.may_write {
            rollout.wait(Awaited::User, format!("you to create the record {name} CNAME {value}"));
        }
        records::leave_to_user(rollout, name, value);
        return;
    };
    let record = Record {
        id: RecordId::new(&zone, name, RecordType::Validation),
        value: value.to_owned(),
        overwrite: true,
    };
    // Every certificate of the account for this name needs the record to renew, so it is never deleted.
    records::compose(rollout, record, Deletion::Orphan);
}
