//! What the composite's status says of the distribution.

use super::names::staying as names;
use super::state::Rollout;
use crate::cloudfront::Set;

pub fn fill(rollout: &mut Rollout, staying_names: &Set) {
    let Some(distribution) = rollout.distribution() else {
        return;
    };
    let host = names::reachable(rollout, staying_names).or(distribution.domain_name);
    let served = distribution.accepted.as_ref().or(distribution.sent.as_ref());
    let certificate = served.and_then(|config| config.certificate.as_ref());

    let status = &mut rollout.plan.status;
    status.url = host.map(|host| format!("https://{host}"));
    status.distribution_id = distribution.id.map(str::to_owned);
    status.distribution_arn = distribution.arn.map(str::to_owned);
    status.domain_name = distribution.domain_name.map(str::to_owned);
    status.certificate_arn = certificate.map(|certificate| certificate.arn.to_string());
}
