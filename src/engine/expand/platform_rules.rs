//! The platform's rules that can be judged only on a resolved site, or on the live distribution.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::api::parameters::Parameters;
use crate::api::{Layers, Merged, Platform};
use crate::cloudfront::{Config, HOME_REGION, Ref};
use crate::document::{Code, Diagnostics, Path, quoted};
use crate::plan::Limits;
use crate::site::{self, Cluster, Owner, Site, allowed_names};

pub struct Rules<'a> {
    pub platform: &'a Platform,
    pub layers: Layers<'a>,
    pub owner: &'a Owner,
    pub provider: &'a dyn Limits,
    pub cluster: &'a dyn Cluster,
}

impl Rules<'_> {
    /// The site, and whether it is valid.
    fn resolve(&self, parameters: Parameters) -> (Site, bool) {
        let mut found = Diagnostics::default();
        let site = site::resolve(
            parameters,
            &self.platform.input,
            self.owner,
            self.provider,
            self.cluster,
            &mut found,
        );
        (site, found.errors.is_empty())
    }

    /// Paths in `in_parameters` are within the parameters.
    pub fn check_names(
        &self,
        site: &Site,
        zone: Option<&str>,
        found: &mut Diagnostics,
        in_parameters: &mut Diagnostics,
    ) {
        if let Some(patterns) = &self.platform.input.allowed_names {
            for (index, _) in patterns
                .iter()
                .enumerate()
                .filter(|(_, pattern)| !allowed_names::is_pattern(&pattern.0))
            {
                let path = self.layers.in_input(Path::from("allowedNames").index(index));
                let fix = "give one such as {namespace}.example.com or *.{namespace}.example.com";
                found.error(
                    Code::Malformed,
                    path,
                    "is not a host name, with at most a leading *.",
                    fix,
                );
            }
            allowed_names::check(site, patterns, self.owner, in_parameters);
        }
        if let Some(zone) = zone
            && self.platform.enforces("zone")
        {
            for name in site
                .config
                .aliases
                .iter()
                .filter(|name| site.zones.leads_outside(zone, name))
            {
                let fault = format!("{} is outside the zone that the platform enforces", quoted(name));
                in_parameters.error(
                    Code::Forbidden,
                    site.field_of_name(name),
                    fault,
                    format!("use a name in {}", quoted(zone)),
                );
            }
        }
    }

    /// Refuses the first gap whose closing would change a valid `site`.
    pub fn check_gaps(&self, site: &Site, merged: &Merged, found: &mut Diagnostics) {
        let is_harmless = |count: &usize| {
            let (closed, is_valid) = self.resolve(merged.closing(*count));
            is_valid && closed == *site
        };
        if merged.gaps.is_empty() || is_harmless(&merged.gaps.len()) {
            return;
        }
        let counts: Vec<_> = (1..merged.gaps.len()).collect();
        let gap = &merged.gaps[counts.partition_point(is_harmless)];
        let rule = self.layers.in_input(Path::from("enforced").join(gap.rule.clone()));
        let fault = format!("gets past what the platform enforces in {rule}");
        found.error(Code::Forbidden, self.layers.locate(&gap.path()), fault, gap.fix);
    }

    /// The enforced settings that a live distribution lacks, of those in which it differs from `wanted`.
    pub fn unmet(&self, accepted: &Config, wanted: &Config<Ref>) -> BTreeSet<String> {
        let differences = accepted.to_refs().changes_to(wanted);
        let region = self
            .platform
            .input
            .region
            .as_ref()
            .map_or(HOME_REGION, |region| &region.0);
        let (false, Value::Object(live)) = (differences.is_empty(), site::describe(accepted, region)) else {
            return BTreeSet::new();
        };
        let [live, ruled] = self
            .platform
            .without_and_with_enforced(live)
            .map(|one| self.resolve(one).0.config);
        let enforced = live.changes_to(&ruled).into_iter().map(|change| change.label);
        let unmet = enforced.filter(|path| differences.iter().any(|difference| difference.label.overlaps(path)));
        unmet.map(|path| path.to_string()).collect()
    }
}
