//! Refuses the edits that would move a live site somewhere else and strand or delete it.

use crate::document::{Code, Diagnostics, quoted};
use crate::plan::kinds::record;
use crate::plan::{Facts, Observed};
use crate::site::Site;

pub const SAFE_MOVE: &str = "put it back; to move, set managementPolicies: [Observe], delete this resource, and create another with distributionID";

pub fn check(site: &Site, observed: &Observed, diagnostics: &mut Diagnostics) {
    let wanted = site.distribution_id.as_deref();
    match &observed.distribution {
        // A mistyped id never found anything, so correcting it moves nothing.
        Some(facts) if facts.adopted.is_some() && wanted.is_some() && facts.id.is_none() && facts.sent.is_none() => {}
        Some(facts)
            if let Some(old) = facts.adopted
                && Some(old) != wanted =>
        {
            diagnostics.error(
                Code::CannotMove,
                "distributionID",
                format!("was {} and cannot change", quoted(old)),
                SAFE_MOVE,
            );
        }
        Some(facts) if facts.adopted.is_none() && wanted.is_some() && facts.id != wanted => {
            diagnostics.error(
                Code::CannotMove,
                "distributionID",
                "the site has a distribution of its own already",
                SAFE_MOVE,
            );
        }
        None if wanted.is_none() && site.management.observe && !site.management.create => {
            diagnostics.error(
                Code::Missing,
                "managementPolicies",
                "there is no distribution, and none may be created",
                "add Create, or set distributionID",
            );
        }
        _ => {}
    }
    let is_endpoint = |key, facts: &Facts| matches!(facts, Facts::Record { .. }) && record::is_external_key(key);
    if !site.management.delete
        && observed
            .companions
            .iter()
            .any(|(key, companion)| is_endpoint(key, &companion.facts))
    {
        let fault = "does not bind external-dns, which removes the site's records once their DNSEndpoints go";
        diagnostics.warn(
            Code::Conflict,
            "managementPolicies",
            fault,
            "to keep them, delete the site with --cascade=orphan",
        );
    }
    let is_in_route_53 = |key, facts: &Facts| matches!(facts, Facts::Record { .. }) && !record::is_external_key(key);
    if let Some(zone) = &site.zones.unlisted
        && observed
            .companions
            .iter()
            .any(|(key, companion)| is_in_route_53(key, &companion.facts))
    {
        let fault = format!(
            "the site has records, and the input's zones do not list {}",
            quoted(zone)
        );
        diagnostics.error(Code::CannotMove, "zone", fault, "list it there, or give the zone's id");
    }
}
