//! Refuses the edits that would move a live site somewhere else and strand or delete it.

use crate::document::{Code, Diagnostics, quoted};
use crate::plan::kinds::record;
use crate::plan::{DistributionFacts, Kind, Observed};
use crate::site::Site;

pub const SAFE_MOVE: &str = "put it back; to move, set managementPolicies: [Observe], delete this resource, and create another with distributionID";

pub fn check(site: &Site, observed: &Observed, diagnostics: &mut Diagnostics) {
    check_distribution(site, observed.distribution.as_ref(), diagnostics);

    let has = |kind: &Kind| observed.companions.values().any(|companion| companion.kind == kind);
    if has(&record::EXTERNAL) && !site.management.delete {
        let fault = "does not bind external-dns, which removes the site's records once their DNSEndpoints go";
        let fix = "to keep them, delete the site with --cascade=orphan";
        diagnostics.warn(Code::Conflict, "managementPolicies", fault, fix);
    }
    if let Some(zone) = &site.zones.unlisted
        && has(&record::KIND)
    {
        let fault = format!(
            "the site has records, and the input's zones do not list {}",
            quoted(zone)
        );
        diagnostics.error(Code::CannotMove, "zone", fault, "list it there, or give the zone's id");
    }
}

fn check_distribution(site: &Site, observed: Option<&DistributionFacts>, diagnostics: &mut Diagnostics) {
    let wanted_id = site.distribution_id.as_deref();
    let Some(observed) = observed else {
        if wanted_id.is_none() && site.management.observe && !site.management.create {
            let fault = "there is no distribution, and none may be created";
            diagnostics.error(
                Code::Missing,
                "managementPolicies",
                fault,
                "add Create, or set distributionID",
            );
        }
        return;
    };
    let has_found_nothing = observed.id.is_none() && observed.sent.is_none();
    match (observed.adopted, wanted_id) {
        // A mistyped id never found anything, so correcting it moves nothing.
        (Some(_), Some(_)) if has_found_nothing => {}
        (Some(adopted), _) if Some(adopted) != wanted_id => {
            let fault = format!("was {} and cannot change", quoted(adopted));
            diagnostics.error(Code::CannotMove, "distributionID", fault, SAFE_MOVE);
        }
        (None, Some(_)) if observed.id != wanted_id => {
            let fault = "the site has a distribution of its own already";
            diagnostics.error(Code::CannotMove, "distributionID", fault, SAFE_MOVE);
        }
        _ => {}
    }
}
