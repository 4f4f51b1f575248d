//! The platform's rules that can be judged only on a resolved site, or on the live distribution.

use std::collections::BTreeSet;

use serde_json::Value;

use super::diagnostics::SiteDiagnostics;
use super::sources::Sources;
use crate::api::parameters::Parameters;
use crate::api::{Layers, Merged, Platform};
use crate::cloudfront::{Config, HOME_REGION, Ref};
use crate::document::{Code, Diagnostics, Path, quoted};
use crate::plan::Observed;
use crate::provider::Provider;
use crate::rollout::Plan;
use crate::site::{self, Owner, Site, allowed_names};

/// All that `site::resolve` needs, since some rules are checked by resolving the site again with other parameters.
pub struct PlatformRules<'a> {
    pub platform: &'a Platform,
    pub layers: Layers<'a>,
    pub owner: &'a Owner,
    pub provider: &'static Provider,
    pub sources: Sources<'a>,
}

impl PlatformRules<'_> {
    pub fn resolve(&self, parameters: Parameters, in_parameters: &mut Diagnostics) -> Site {
        let input = &self.platform.input;
        site::resolve(
            parameters,
            input,
            self.owner,
            self.provider,
            &self.sources,
            in_parameters,
        )
    }

    pub fn check_allowed_names(&self, site: &Site, diagnostics: &mut SiteDiagnostics) {
        let Some(patterns) = &self.platform.input.allowed_names else {
            return;
        };
        for (index, pattern) in patterns.iter().enumerate() {
            if !allowed_names::is_pattern(&pattern.0) {
                let path = self.layers.in_input(Path::from("allowedNames").index(index));
                let fault = "is not a host name, with at most a leading *.";
                let fix = "give one such as {namespace}.example.com or *.{namespace}.example.com";
                diagnostics.in_request.error(Code::Malformed, path, fault, fix);
            }
        }
        allowed_names::check(site, patterns, self.owner, &mut diagnostics.in_parameters);
    }

    pub fn check_enforced_zone(&self, site: &Site, zone: &str, in_parameters: &mut Diagnostics) {
        if !self.platform.enforces("zone") {
            return;
        }
        for name in site.config.aliases.iter() {
            if site.zones.leads_outside(zone, name) {
                let fault = format!("{} is outside the zone that the platform enforces", quoted(name));
                let fix = format!("use a name in {}", quoted(zone));
                in_parameters.error(Code::Forbidden, site.field_of_name(name), fault, fix);
            }
        }
    }

    /// A gap is a field by which a site may bypass `enforced`, and closing the gap gives the field the enforced value.
    /// Refuses the first gap whose closing would change `site`, which must be valid.
    pub fn check_gaps(&self, site: &Site, merged: &Merged, diagnostics: &mut Diagnostics) {
        let is_unchanged_by_closing = |count: usize| {
            let mut in_parameters = Diagnostics::default();
            let closed = self.resolve(merged.with_gaps_closed(count), &mut in_parameters);
            in_parameters.errors.is_empty() && closed == *site
        };
        if merged.gaps.is_empty() || is_unchanged_by_closing(merged.gaps.len()) {
            return;
        }
        // Each try resolves the whole site, so this is a binary search.
        let counts: Vec<_> = (1..merged.gaps.len()).collect();
        let harmless = counts.partition_point(|count| is_unchanged_by_closing(*count));
        let gap = &merged.gaps[harmless];

        let rule = self.layers.in_input(Path::from("enforced").join(gap.rule.clone()));
        let fault = format!("gets past what the platform enforces in {rule}");
        diagnostics.error(Code::Forbidden, self.layers.locate(&gap.path()), fault, gap.fix);
    }

    /// Reports the enforced settings that the live distribution lacks and will never get, because the site's
    /// `managementPolicies` have no Update.
    pub fn report_unmet(&self, observed: &Observed, plan: &mut Plan) {
        let accepted = observed.distribution.as_ref().and_then(|facts| facts.accepted.as_ref());
        if let Some(accepted) = accepted
            && let Some(wanted) = &plan.unapplied
            && self.platform.enforces_anything()
        {
            for field in self.unmet(accepted, wanted) {
                let fault = format!("the platform enforces another {field} than the distribution has");
                plan.progress.fail(fault, "add Update to managementPolicies");
            }
        }
    }

    /// The paths of the enforced settings that `accepted` lacks, among the settings in which it differs from `wanted`.
    fn unmet(&self, accepted: &Config, wanted: &Config<Ref>) -> BTreeSet<String> {
        let mut unmet = BTreeSet::new();
        let differences = accepted.to_refs().changes_to(wanted);
        if differences.is_empty() {
            return unmet;
        }
        let region = self.platform.input.region.as_ref();
        let Value::Object(live) = site::describe(accepted, region.map_or(HOME_REGION, |region| &region.0)) else {
            return unmet;
        };
        let [without_rules, with_rules] = self.platform.without_and_with_enforced(live);
        let without_rules = self.resolve(without_rules, &mut Diagnostics::default()).config;
        let with_rules = self.resolve(with_rules, &mut Diagnostics::default()).config;
        for enforced in without_rules.changes_to(&with_rules) {
            let mut differing_fields = differences.iter().map(|difference| &difference.label);
            if differing_fields.any(|field| field.overlaps(&enforced.label)) {
                unmet.insert(enforced.label.to_string());
            }
        }
        unmet
    }
}
