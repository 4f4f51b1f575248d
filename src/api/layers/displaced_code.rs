//! Warns where a behavior's list of edge functions replaces an inherited list, so that an event loses its function.
//!
//! Lists replace each other whole. So a behavior that lists only a response function loses the inherited request
//! function, which may be an access check. An empty list asks for no functions, and gets no warning.

use serde_json::Value;

use super::documents::Layers;
use super::inheritance::{ALL_BEHAVIORS, DEFAULT_BEHAVIOR, PATH_BEHAVIORS};
use super::merge::FieldMap;
use crate::document::{At, Code, Diagnostics, Path, quoted};

const LISTS: [&str; 2] = ["functionAssociations", "lambdaFunctionAssociations"];
/// The fields by which an association names its function.
const NAME_FIELDS: [&str; 3] = ["function", "functionARN", "lambdaFunctionARN"];
const PLATFORM_DEFAULTS: &str = "the platform's defaults";

/// A list that a behavior inherits unless the behavior states a list itself.
#[derive(Clone, Copy)]
struct InheritedList<'a> {
    associations: &'a [Value],
    /// How a warning refers to the place that states the list.
    source: &'static str,
}

pub fn check(site: &FieldMap, defaults: &FieldMap, enforced: &FieldMap, layers: Layers, diagnostics: &mut Diagnostics) {
    for field in LISTS {
        // An enforced list overrides the site's lists, and that gets a separate warning.
        if associations(enforced.get(ALL_BEHAVIORS), field).is_some() {
            continue;
        }
        let mut list_check = ListCheck {
            field,
            layers,
            diagnostics,
        };
        list_check.check_site(site, defaults);
    }
}

/// Checks one of the `LISTS`.
struct ListCheck<'a> {
    field: &'static str,
    layers: Layers<'a>,
    diagnostics: &'a mut Diagnostics,
}

impl ListCheck<'_> {
    fn check_site(&mut self, site: &FieldMap, defaults: &FieldMap) {
        let site_all = self.inherited(site.get(ALL_BEHAVIORS), ALL_BEHAVIORS);
        let platform_default = self.inherited(defaults.get(DEFAULT_BEHAVIOR), PLATFORM_DEFAULTS);
        let platform_all = self.inherited(defaults.get(ALL_BEHAVIORS), PLATFORM_DEFAULTS);
        let root = At::Root(&Path::default());

        // Each of the site's lists replaces the nearest list of lower precedence.
        if let Some(all) = site.get(ALL_BEHAVIORS) {
            let at = At::Field(&root, ALL_BEHAVIORS);
            self.check_behavior(all, platform_default, &at);
            self.check_behavior(all, platform_all, &at);
        }
        if let Some(default) = site.get(DEFAULT_BEHAVIOR) {
            let nearest = site_all.or(platform_default).or(platform_all);
            self.check_behavior(default, nearest, &At::Field(&root, DEFAULT_BEHAVIOR));
        }
        if let Some(Value::Array(behaviors)) = site.get(PATH_BEHAVIORS) {
            let list = At::Field(&root, PATH_BEHAVIORS);
            for (index, behavior) in behaviors.iter().enumerate() {
                self.check_behavior(behavior, site_all.or(platform_all), &At::Index(&list, index));
            }
        }
    }

    fn inherited<'b>(&self, behavior: Option<&'b Value>, source: &'static str) -> Option<InheritedList<'b>> {
        let associations = associations(behavior, self.field)?;
        Some(InheritedList { associations, source })
    }

    fn check_behavior(&mut self, behavior: &Value, inherited: Option<InheritedList>, at: &At) {
        let Some(inherited) = inherited else { return };
        let stated = associations(Some(behavior), self.field).unwrap_or_default();
        if stated.is_empty() {
            return;
        }
        for association in inherited.associations {
            let event = &association["eventType"];
            if !stated.iter().any(|other| other["eventType"] == *event) {
                self.warn_of_loss(association, inherited.source, at);
            }
        }
    }

    fn warn_of_loss(&mut self, association: &Value, source: &str, behavior: &At) {
        let name = NAME_FIELDS.iter().find_map(|field| association[field].as_str());
        let name = quoted(name.unwrap_or_default());
        let event = association["eventType"].as_str().unwrap_or_default();
        let path = self.layers.in_site(&behavior.to_path().field(self.field));
        let fault = format!("replaces the list in {source}, so {name} no longer runs on {event} here");
        let fix = format!("list it here too; or, if it is not wanted here, take it out of {source}");
        self.diagnostics.warn(Code::Surprising, path, fault, fix);
    }
}

fn associations<'a>(behavior: Option<&'a Value>, field: &str) -> Option<&'a [Value]> {
    behavior?.get(field)?.as_array().map(Vec::as_slice)
}
