//! Lays a site between the platform's `defaults` and `enforced`, and holds it to the platform's rules.

use super::inheritance::{self, overlay};
use super::input::Input;
use super::layers::{SITE, typed};
use super::merge::Fields;
use super::parameters::Parameters;
use super::policy_names::PolicyNames;
use super::rules::enforced::{self, Gap};
use super::rules::{forbidden, isolation};
use super::{Layers, displaced_code};
use crate::document::{Code, Diagnostic, Diagnostics, Path, Severity};

/// Layers other than the site's may tune these origins, but never add them.
const ORIGINS: [&str; 2] = ["bucket", "loadBalancer"];

/// The input, with the platform's parameters set apart for merging.
pub struct Platform {
    pub input: Input,
    pub(super) defaults: Fields,
    pub(super) enforced: Fields,
    pub policies: PolicyNames,
}

#[derive(Default)]
pub struct Merged {
    pub parameters: Parameters,
    /// Where the site may get past what is enforced.
    pub gaps: Vec<Gap>,
    /// Kept only while there are gaps.
    fields: Fields,
}

impl Merged {
    /// The parameters as they would be with the first `count` gaps closed.
    pub fn closing(&self, count: usize) -> Parameters {
        let mut fields = self.fields.clone();
        self.gaps.iter().take(count).for_each(|gap| gap.close(&mut fields));
        typed(fields, SITE, &mut Diagnostics::default())
    }
}

impl Platform {
    pub fn enforces(&self, parameter: &str) -> bool {
        self.enforced.contains_key(parameter)
    }

    pub fn enforces_anything(&self) -> bool {
        !self.enforced.is_empty()
    }

    /// Precedence: `defaults`, the site, `enforced`.
    pub fn merge(&self, layers: Layers, found: &mut Diagnostics) -> Merged {
        let mut site = layers.read_site(&self.policies, found);
        self.check_forbidden(&site, layers, found);
        if inheritance::is_too_much([&self.defaults, &site, &self.enforced]) {
            let path = layers.locate(&inheritance::ALL.into());
            found.error(
                Code::OverLimit,
                path,
                inheritance::TOO_MUCH,
                "shorten it, or use policies",
            );
            return Merged::default();
        }
        let enforced = fitted_to(&site, self.enforced.clone());
        let has_own_origins = site.contains_key("origins") && !enforced.contains_key("origins");
        if !enforced.is_empty() || self.input.isolate_tenants == Some(true) {
            self.check_against_enforced(site.clone(), &enforced, layers, found);
        }
        displaced_code::check(&site, &self.defaults, &enforced, layers, found);
        let mut defaults = fitted_to(&site, self.defaults.clone());
        if !defaults.is_empty() {
            inheritance::let_a_password_win(&mut defaults, &site);
            overlay(&mut defaults, &site);
            site = defaults;
        }
        overlay(&mut site, &enforced);
        inheritance::hand_down(&mut site);

        let mut gaps = Vec::new();
        if self.enforces_anything() {
            gaps = enforced::gaps(&site, &self.enforced, self.defaults.get("functions"), has_own_origins);
            gaps.retain(|gap| Layers::is_in_site(&layers.locate(&gap.path())));
        }
        let fields = if gaps.is_empty() { Fields::new() } else { site.clone() };
        Merged {
            parameters: typed(site, SITE, found),
            gaps,
            fields,
        }
    }

    /// Other parameters as they are, and with what is enforced laid over them.
    pub fn without_and_with_enforced(&self, mut parameters: Fields) -> [Parameters; 2] {
        // What is enforced may attach these by name.
        parameters.extend(
            self.defaults
                .get("functions")
                .map(|functions| ("functions".to_owned(), functions.clone())),
        );
        let mut ruled = parameters.clone();
        overlay(&mut ruled, &fitted_to(&parameters, self.enforced.clone()));
        [parameters, ruled].map(|mut fields| {
            inheritance::hand_down(&mut fields);
            typed(fields, SITE, &mut Diagnostics::default())
        })
    }

    fn check_forbidden(&self, site: &Fields, layers: Layers, found: &mut Diagnostics) {
        for (index, rule) in self.input.forbidden.iter().flatten().enumerate() {
            match forbidden::find(rule, site) {
                Ok(paths) => {
                    for path in paths {
                        let fault = format!("the platform forbids {rule}");
                        found.error(Code::Forbidden, layers.in_site(&path), fault, "remove it");
                    }
                }
                Err(fix) => {
                    let path = layers.in_input(Path::from("forbidden").index(index));
                    found.error(Code::Undefined, path, "names no parameter", fix);
                }
            }
        }
    }

    fn check_against_enforced(&self, mut site: Fields, enforced: &Fields, layers: Layers, found: &mut Diagnostics) {
        for path in overlay(&mut site, enforced) {
            let fault = "is overridden by what the platform enforces";
            let warning = Diagnostic::warning(Code::Overridden, layers.in_site(&path), fault, "remove it");
            found.add(warning.with_severity(Severity::Overridden));
        }
        if self.input.isolate_tenants == Some(true) {
            for refusal in isolation::check(&site, self) {
                found.add(refusal.moved(|path| layers.in_site(path)));
            }
        }
    }
}

fn fitted_to(site: &Fields, mut layer: Fields) -> Fields {
    layer.retain(|name, _| !ORIGINS.contains(&name.as_str()) || site.contains_key(name));
    layer
}
