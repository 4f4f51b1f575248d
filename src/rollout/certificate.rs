//! The requested certificate. Its names are in its key, so a new one is made beside the old.

use std::collections::BTreeSet;

use super::{Rollout, dns};
use crate::cloudfront::Config;
use crate::document::digest;
use crate::plan::{CertificateState, Facts, Resource};

/// Returns whether the wanted certificate can be attached.
pub fn attach(rollout: &mut Rollout, wanted: &mut Config) -> bool {
    let Some(certificate) = wanted.certificate.as_mut().filter(|_| rollout.site.requests_certificate) else {
        return true;
    };
    let mut names: Vec<_> = wanted.aliases.iter().map(String::as_str).collect();
    let key = choose_key(rollout, &digest(&names, 8));
    // The first becomes the common name, which ACM wants short.
    names.sort_by_key(|name| name.len());
    let (arn, state, validations) = match rollout.observed.facts(&key) {
        Some(Facts::Certificate { arn, state, validations }) => (*arn, *state, &validations[..]),
        _ => (None, CertificateState::Pending, &[][..]),
    };
    let in_use =
        rollout.current().and_then(|current| current.certificate.as_ref()).map(|certificate| certificate.arn.as_str());
    let usable = arn.filter(|_| state == CertificateState::Issued || arn == in_use);

    let resource = Resource::Certificate {
        names: names.into_iter().map(str::to_owned).collect(),
        tags: rollout.site.tags.clone(),
    };
    rollout.compose(&key, resource, false, (state != CertificateState::Issued).then_some("issued"));
    if let (CertificateState::Unusable(status), true) = (state, rollout.writes) {
        let fix = "check its validation records and CAA records, then delete that resource to request it again";
        rollout.plan.progress.fail(format!("{key} is {status}; {fix}"));
    }
    // A name and its wildcard share one record.
    for validation in validations.iter().collect::<BTreeSet<_>>() {
        dns::validate(rollout, validation, state == CertificateState::Pending);
    }
    usable.inspect(|arn| (*arn).clone_into(&mut certificate.arn)).is_some()
}

/// ACM does not renew a certificate that has lapsed, and one in use cannot be deleted. So each set
/// of names has two keys, and a successor is requested under the one that is free.
fn choose_key(rollout: &mut Rollout, names: &str) -> String {
    let candidates = [format!("certificate-{names}"), format!("certificate-{names}-renewed")].map(|key| {
        let rank = match rollout.observed.facts(&key) {
            _ if rollout.observed.has(&key, |health| health.is_terminating) => 4,
            Some(Facts::Certificate { state: CertificateState::Issued, .. }) => 0,
            Some(Facts::Certificate {
                state: CertificateState::Unusable(status @ ("EXPIRED" | "REVOKED")), ..
            }) => {
                rollout
                    .plan
                    .progress
                    .fail(format!("{key} is {status}; it stays attached until its successor is issued"));
                3
            }
            Some(_) => 1,
            None => 2,
        };
        (rank, key)
    });
    let [first, second] = candidates;
    first.min(second).1
}
