//! Merges a site with the platform's `defaults` and `enforced`, and checks the site against the platform's rules.

use super::enforced::{self, Gap};
use super::fields::{BUCKET, FUNCTIONS, LOAD_BALANCER, ORIGINS};
use super::{forbidden, isolation};
use crate::api::layers::inheritance::{self, ALL_BEHAVIORS, overlay};
use crate::api::layers::merge::FieldMap;
use crate::api::layers::{Layers, Platform, deserialize_fields, displaced_code};
use crate::api::manifest::PARAMETERS_PATH;
use crate::api::parameters::Parameters;
use crate::document::{Code, Diagnostic, Diagnostics, Path, Severity};

/// A site's parameters, merged with the platform's.
#[derive(Default)]
pub struct Merged {
    pub parameters: Parameters,
    /// The fields by which the site may bypass `enforced`. See `Gap`.
    pub gaps: Vec<Gap>,
    /// The untyped parameters, for `with_gaps_closed`. Empty if there are no gaps.
    fields: FieldMap,
}

impl Merged {
    /// The parameters as they would be if the first `count` gaps had the values that `enforced` asks for.
    pub fn with_gaps_closed(&self, count: usize) -> Parameters {
        let mut fields = self.fields.clone();
        for gap in self.gaps.iter().take(count) {
            gap.close(&mut fields);
        }
        deserialize_fields(fields, PARAMETERS_PATH, &mut Diagnostics::default())
    }
}

impl Platform {
    pub fn enforces(&self, parameter: &str) -> bool {
        self.enforced.contains_key(parameter)
    }

    pub fn enforces_anything(&self) -> bool {
        !self.enforced.is_empty()
    }

    fn isolates_tenants(&self) -> bool {
        self.input.isolate_tenants == Some(true)
    }

    /// Merges the site over `defaults`, and `enforced` over both.
    pub fn merge(&self, layers: Layers, diagnostics: &mut Diagnostics) -> Merged {
        let site = layers.read_site(&self.policies, diagnostics);
        self.check_forbidden(&site, layers, diagnostics);
        if inheritance::is_too_large(&[&self.defaults, &site, &self.enforced]) {
            diagnostics.add(inheritance::too_large(layers.locate(&ALL_BEHAVIORS.into())));
            return Merged::default();
        }
        let enforced = without_absent_origins(&site, &self.enforced);
        let uses_site_origins = site.contains_key(ORIGINS) && !enforced.contains_key(ORIGINS);
        if !enforced.is_empty() || self.isolates_tenants() {
            self.check_against_enforced(site.clone(), &enforced, layers, diagnostics);
        }
        displaced_code::check(&site, &self.defaults, &enforced, layers, diagnostics);

        let mut merged = self.merge_over_defaults(site);
        overlay(&mut merged, &enforced);
        inheritance::apply_all_behaviors(&mut merged);

        let gaps = self.find_gaps(&merged, uses_site_origins, layers);
        let fields = if gaps.is_empty() {
            FieldMap::new()
        } else {
            merged.clone()
        };
        Merged {
            parameters: deserialize_fields(merged, PARAMETERS_PATH, diagnostics),
            gaps,
            fields,
        }
    }

    fn find_gaps(&self, merged: &FieldMap, uses_site_origins: bool, layers: Layers) -> Vec<Gap> {
        if !self.enforces_anything() {
            return Vec::new();
        }
        let mut gaps = enforced::gaps_in_behaviors(merged, &self.enforced);
        if uses_site_origins {
            gaps.extend(enforced::gaps_in_origins(merged, &self.enforced));
        }
        gaps.extend(enforced::gaps_in_functions(merged, &self.enforced, &self.defaults));
        // The site is not blamed for a field that the platform itself has stated.
        gaps.retain(|gap| Layers::is_in_site(&layers.locate(&gap.path())));
        gaps
    }

    fn merge_over_defaults(&self, site: FieldMap) -> FieldMap {
        let mut merged = without_absent_origins(&site, &self.defaults);
        if merged.is_empty() {
            return site;
        }
        inheritance::prefer_site_basic_auth(&mut merged, &site);
        overlay(&mut merged, &site);
        merged
    }

    /// Types the parameters that describe a live distribution twice: as they are, and with `enforced` merged over them.
    pub fn without_and_with_enforced(&self, mut parameters: FieldMap) -> [Parameters; 2] {
        // `enforced` may attach the platform's functions by name.
        if let Some(functions) = self.defaults.get(FUNCTIONS) {
            parameters.insert(FUNCTIONS.to_owned(), functions.clone());
        }
        let mut with_enforced = parameters.clone();
        overlay(&mut with_enforced, &without_absent_origins(&parameters, &self.enforced));
        [parameters, with_enforced].map(|mut fields| {
            inheritance::apply_all_behaviors(&mut fields);
            deserialize_fields(fields, PARAMETERS_PATH, &mut Diagnostics::default())
        })
    }

    fn check_forbidden(&self, site: &FieldMap, layers: Layers, diagnostics: &mut Diagnostics) {
        for (index, rule) in self.input.forbidden.iter().flatten().enumerate() {
            match forbidden::find(rule, site) {
                Ok(paths) => {
                    for path in paths {
                        let fault = format!("the platform forbids {rule}");
                        diagnostics.error(Code::Forbidden, layers.in_site(&path), fault, "remove it");
                    }
                }
                Err(fix) => {
                    let path = layers.in_input(Path::from("forbidden").index(index));
                    diagnostics.error(Code::Undefined, path, "names no parameter", fix);
                }
            }
        }
    }

    /// Warns of each value that `enforced` overrides, and applies `isolateTenants`.
    fn check_against_enforced(
        &self,
        mut site: FieldMap,
        enforced: &FieldMap,
        layers: Layers,
        diagnostics: &mut Diagnostics,
    ) {
        for path in overlay(&mut site, enforced) {
            let fault = "is overridden by what the platform enforces";
            let warning = Diagnostic::warning(Code::Overridden, layers.in_site(&path), fault, "remove it");
            diagnostics.add(warning.with_severity(Severity::Overridden));
        }
        if self.isolates_tenants() {
            for refusal in isolation::check(&site, self) {
                diagnostics.add(refusal.moved(|path| layers.in_site(path)));
            }
        }
    }
}

/// A copy of a platform's layer, without `bucket` or `loadBalancer` where the site lacks that origin.
///
/// The platform may tune `bucket` and `loadBalancer`, but never add them.
fn without_absent_origins(site: &FieldMap, layer: &FieldMap) -> FieldMap {
    let mut trimmed = layer.clone();
    for origin in [BUCKET, LOAD_BALANCER] {
        if !site.contains_key(origin) {
            trimmed.remove(origin);
        }
    }
    trimmed
}
