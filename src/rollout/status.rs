//! What the composite's status says of the distribution.

use super::names::addresses;
use super::state::Rollout;
use crate::cloudfront::{Config, Set, Text};

pub fn fill(rollout: &mut Rollout, staying_names: &Set) {
    let Some(distribution) = rollout.distribution() else {
        return;
    };
    let served = distribution.accepted.as_ref().or(distribution.sent.as_ref());
    let name = served.and_then(|served| reachable_name(rollout, served, staying_names));
    let host = name.or(distribution.domain_name);
    let certificate = served.and_then(|config| config.certificate.as_ref());

    let status = &mut rollout.plan.status;
    status.url = host.map(|host| format!("https://{host}"));
    status.distribution_id = distribution.id.map(str::to_owned);
    status.distribution_arn = distribution.arn.map(str::to_owned);
    status.domain_name = distribution.domain_name.map(str::to_owned);
    status.certificate_arn = certificate.map(|certificate| certificate.arn.to_string());
}

/// The name under which visitors can reach the site now: its domain, or else another that the distribution has.
fn reachable_name<'a>(rollout: &Rollout<'a>, served: &'a Config, staying_names: &Set) -> Option<&'a str> {
    let domain = rollout
        .site
        .domain
        .iter()
        .filter(|domain| served.aliases.contains(domain));
    let mut names = domain.chain(&served.aliases).map(Text::as_str);
    names.find(|name| !name.starts_with('*') && (staying_names.contains(name) || resolves(rollout, name)))
}

/// Whether the name resolves to the distribution. Records that the site does not write cannot be seen from here, and
/// are taken to be in place.
fn resolves(rollout: &Rollout, name: &str) -> bool {
    let site = rollout.site;
    let is_left_to_user = site.config.aliases.contains(name) && site.zones.zone_for_records_of(name).is_none();
    !rollout.may_write || is_left_to_user || addresses::has_address(rollout.observed, name)
}
