//! The EnvironmentConfig that the input names. It is the lowest layer of the input.
//!
//! The EnvironmentConfig may contain zones and rules, so a site that was composed with one is refused once it is gone.

use std::collections::BTreeMap;

use super::requirements::{Caller, Fetched, Requirement};
use crate::api::{Layers, is_object_name};
use crate::document::{Code, Diagnostics, Node, Object, quoted};
use crate::provider;

/// The field of the input that names the EnvironmentConfig.
pub const FIELD: &str = "environmentConfig";
const KIND: &str = "EnvironmentConfig";
const REQUIREMENT: &str = "environment-config";
const SETTINGS: [&str; 2] = ["data", "cloudfront"];

#[derive(Clone, Copy)]
pub struct EnvironmentConfig<'a> {
    pub name: &'a str,
    state: State<'a>,
}

#[derive(Clone, Copy)]
enum State<'a> {
    NotFetchedYet,
    NotFound,
    Found(Node<'a>),
}

impl<'a> EnvironmentConfig<'a> {
    pub fn named(name: &'a str, fetched: &'a Fetched) -> Self {
        // Crossplane is never asked for a malformed name, so no answer is awaited for such a name.
        let state = if fetched.caller == Caller::Offline || !is_object_name(name) {
            fetched
                .from_files
                .find(KIND, "", name)
                .map_or(State::NotFound, State::Found)
        } else {
            match fetched.answers.get(REQUIREMENT) {
                None => State::NotFetchedYet,
                Some(None) => State::NotFound,
                Some(Some(object)) => State::Found(object.root()),
            }
        };
        Self { name, state }
    }

    pub fn is_fetched(self) -> bool {
        !matches!(self.state, State::NotFetchedYet)
    }

    pub fn settings(self) -> Node<'a> {
        match self.state {
            State::Found(object) => object.at(&SETTINGS),
            State::NotFetchedYet | State::NotFound => Node::absent(),
        }
    }

    /// The name to record on the composed resources. `None` if there are no settings, since the EnvironmentConfig may
    /// then be deleted without harm.
    pub fn name_if_in_use(self) -> Option<&'a str> {
        let has_settings = self.settings().entries().next().is_some();
        if has_settings { Some(self.name) } else { None }
    }

    /// `None` for a malformed name.
    pub fn requirement(self) -> Option<Requirement> {
        if !is_object_name(self.name) {
            return None;
        }
        Some(Requirement {
            key: REQUIREMENT.to_owned(),
            api_version: "apiextensions.crossplane.io/v1beta1".to_owned(),
            kind: KIND.to_owned(),
            name: self.name.to_owned(),
            namespace: None,
            needs_version_2: false,
        })
    }

    pub fn check(
        self,
        layers: Layers,
        caller: Caller,
        observed: &BTreeMap<&str, Object>,
        diagnostics: &mut Diagnostics,
    ) {
        let settings = self.settings();
        if !is_object_name(self.name) {
            let fault = "is not the name of any EnvironmentConfig";
            let fix = "give one such as cloudfront";
            diagnostics.error(Code::Malformed, layers.in_input(FIELD), fault, fix);
            return;
        }
        if settings.field("mode").exists() {
            let name = quoted(self.name);
            let fault = format!("{name} sets mode, which could take every resource from every site");
            let fix = "set mode in the step's input";
            diagnostics.error(Code::NotAllowed, layers.in_input(FIELD), fault, fix);
            return;
        }
        if settings.exists() {
            return;
        }

        let exists = matches!(self.state, State::Found(_));
        let problem = if exists {
            "has no data.cloudfront"
        } else {
            "does not exist"
        };
        if caller != Caller::Offline && was_in_use(observed) {
            let name = quoted(self.name);
            let fault = format!("the site was composed with an EnvironmentConfig, and {name} {problem}");
            let fix = "restore it; to do without, give it `data: {cloudfront: {}}`";
            diagnostics.error(Code::Missing, layers.in_input(FIELD), fault, fix);
        } else if exists {
            let fault = format!("{} {problem}", quoted(self.name));
            let fix = "put the input's fields there";
            diagnostics.warn(Code::NoEffect, layers.in_input(FIELD), fault, fix);
        }
    }
}

/// Whether any observed resource was composed with an EnvironmentConfig.
fn was_in_use(observed: &BTreeMap<&str, Object>) -> bool {
    let mut objects = observed.values().map(Object::root);
    objects.any(provider::was_composed_with_an_environment_config)
}
