//! Decides which rules run on each behavior's viewer request. `generator` turns them into functions.
//!
//! The site's own function is chained in. Code that is attached by ARN cannot be, so it excludes the rules.

use super::choice::{BehaviorChoice, RuleSelection};
use super::logins;
use super::routing::{self, SiteRouting};
use super::rules::{Redirects, Routing};
use crate::api::parameters::BasicAuth;
use crate::cloudfront::pattern::Comparer;
use crate::cloudfront::values::{VIEWER_EVENTS, VIEWER_REQUEST};
use crate::cloudfront::{Behavior, Config, PathPattern, Place, Ref, Text};
use crate::document::{Code, Diagnostics};
use crate::plan::Limits;
use crate::plan::kinds::function;
use crate::site::behaviors::{BehaviorNotes, RoutingMode};
use crate::site::own_resource::require_kind;

/// What the site states for all its behaviors.
pub struct SiteWideRules<'a> {
    /// The site has `redirectFrom`, and a domain to redirect to.
    pub redirects_names: bool,
    pub redirects: Option<&'a Redirects>,
    pub basic_auth: Option<BasicAuth>,
    pub routing: Option<RoutingMode>,
    pub fallback_path: Option<String>,
    pub states_root_object: bool,
}

pub struct Choices {
    /// One for each of `Config::behaviors`.
    pub behaviors: Vec<BehaviorChoice>,
    /// The configuration's root object, or the page of the single-page app that takes its place.
    pub root_object: Text,
}

struct Chooser<'a> {
    provider: &'a dyn Limits,
    redirects_names: bool,
    redirects: Option<&'a Redirects>,
    site_password: Option<Text>,
    routing: SiteRouting,
    comparer: Comparer,
    diagnostics: &'a mut Diagnostics,
}

/// The behaviors of `config` have the functions that they state.
pub fn choose(
    stated: SiteWideRules,
    config: &Config<Ref>,
    notes: &[BehaviorNotes],
    provider: &dyn Limits,
    diagnostics: &mut Diagnostics,
) -> Choices {
    if stated.redirects_names {
        require_kind(&function::KIND, || "redirectFrom".into(), provider, diagnostics);
    }
    if stated.redirects.is_some() {
        require_kind(&function::KIND, || "redirects".into(), provider, diagnostics);
    }
    let site_password = stated
        .basic_auth
        .and_then(|stated| logins::secret_name(&stated, Place::Top, diagnostics));
    let mut chooser = Chooser {
        provider,
        redirects_names: stated.redirects_names,
        redirects: stated.redirects,
        site_password,
        routing: SiteRouting::new(stated.routing, stated.fallback_path, diagnostics),
        comparer: Comparer::default(),
        diagnostics,
    };

    let mut behaviors = Vec::with_capacity(notes.len());
    for (behavior, notes) in config.behaviors().zip(notes) {
        let password = chooser.password(notes);
        let rules = chooser.rules(behavior, notes, password.clone());
        behaviors.push(BehaviorChoice { password, rules });
    }
    let root_object = match routing::app_at_the_root(config, &behaviors) {
        Some(page) if !stated.states_root_object => page,
        _ => config.default_root_object.clone(),
    };

    let Chooser {
        site_password, routing, ..
    } = chooser;
    if site_password.is_some() && behaviors.iter().all(|choice| choice.password.is_none()) {
        let fault = "guards nothing: each behavior has `basicAuth: {}`";
        diagnostics.warn(Code::NoEffect, "basicAuth", fault, "remove that from the behaviors");
    }
    routing.warn_if_unused(config, notes, &behaviors, diagnostics);
    routing::warn_of_another_root_object(&root_object, &behaviors, diagnostics);
    Choices { behaviors, root_object }
}

impl Chooser<'_> {
    /// The name of the Secret that guards the behavior.
    fn password(&mut self, notes: &BehaviorNotes) -> Option<Text> {
        let (secret_name, stated_at) = match &notes.basic_auth {
            Some(own) => (logins::secret_name(own, notes.place, self.diagnostics)?, notes.place),
            None => (self.site_password.clone()?, Place::Top),
        };
        let path = || stated_at.path("basicAuth");
        require_kind(&function::KIND, path, self.provider, self.diagnostics);
        Some(secret_name)
    }

    fn rules(
        &mut self,
        behavior: &Behavior<Ref>,
        notes: &BehaviorNotes,
        password: Option<Text>,
    ) -> Option<RuleSelection> {
        let mut choice = RuleSelection {
            routing: self.routing.for_behavior(notes, self.provider, self.diagnostics),
            redirects_names: self.redirects_names,
            redirects_paths: self.redirects.is_some(),
            password,
            user_code: None,
        };
        if !choice.needs_generated_code() || self.provider.refusal(&function::KIND).is_some() {
            return None;
        }
        if has_viewer_code_by_arn(behavior) {
            self.report_excluded_rules(&choice, behavior, notes);
            return None;
        }

        choice.user_code = own_function_on_viewer_request(notes);
        if choice.user_code.is_some() && choice.redirects_names && notes.turns_routing_off() {
            choice.redirects_names = false;
            warn_of_names_that_stay(notes.place, self.diagnostics);
        }
        if choice.routing == Some(Routing::DirectoryIndex) && behavior.is_signed() {
            let fault = "redirects /x to /x/, and a signed URL is not valid for where it is redirected to";
            let fix = "set `routing: None` on this behavior, unless it is used with signed cookies alone";
            self.diagnostics
                .warn(Code::Surprising, notes.place.path("routing"), fault, fix);
        }
        if choice.needs_generated_code() {
            Some(choice)
        } else {
            None
        }
    }

    /// The rules give way to code that is attached by ARN only where the behavior says so, and a password never does.
    fn report_excluded_rules(&mut self, choice: &RuleSelection, behavior: &Behavior<Ref>, notes: &BehaviorNotes) {
        let place = notes.place;
        if choice.password.is_some() {
            let fault =
                "basicAuth needs a function, and this behavior's viewer events have code that is attached by ARN";
            let fix = "move that code under functions, or state `basicAuth: {}` on this behavior";
            self.diagnostics
                .error(Code::Conflict, place.path("basicAuth"), fault, fix);
            return;
        }

        let loses_redirects = self.has_redirects_within(&behavior.path_pattern);
        if notes.turns_routing_off() {
            if choice.redirects_names {
                warn_of_names_that_stay(place, self.diagnostics);
            }
            if loses_redirects {
                let fault = "makes redirects give way to this behavior's own edge code, so some may not apply";
                let fix = "redirect in that code";
                self.diagnostics
                    .warn(Code::Surprising, place.path("routing"), fault, fix);
            }
            return;
        }

        let excluded = if choice.routing.is_some() {
            "routing"
        } else if choice.redirects_names {
            "redirectFrom"
        } else if loses_redirects {
            "redirects"
        } else {
            return;
        };
        let fault = format!("{excluded} and this behavior's own edge code both want the viewer request");
        let fix = "set `routing: None` on this behavior";
        self.diagnostics
            .error(Code::Conflict, place.path("routing"), fault, fix);
    }

    /// Also true if the patterns are too intricate to tell.
    fn has_redirects_within(&mut self, pattern: &PathPattern) -> bool {
        let Some(redirects) = self.redirects else {
            return false;
        };
        redirects.list.iter().any(|redirect| {
            let wildcard = if redirect.is_prefix { "*" } else { "" };
            let from = PathPattern::from([&redirect.from, wildcard].concat().as_str());
            self.comparer.overlap(pattern, &from) || self.comparer.is_exhausted()
        })
    }
}

/// The function's name under `functions`.
fn own_function_on_viewer_request(notes: &BehaviorNotes) -> Option<String> {
    for association in &notes.functions {
        if association
            .event_type
            .as_ref()
            .is_some_and(|event| event.0 == VIEWER_REQUEST)
        {
            return association.function.clone();
        }
    }
    None
}

/// CloudFront lets no function share a behavior with Lambda@Edge on either viewer event.
fn has_viewer_code_by_arn(behavior: &Behavior<Ref>) -> bool {
    let has_function = matches!(behavior.function_associations.get(VIEWER_REQUEST), Some(Ref::Given(_)));
    let has_lambda_on = |event: &&str| behavior.lambda_function_associations.contains_key(*event);
    has_function || VIEWER_EVENTS.iter().any(has_lambda_on)
}

/// For a behavior that `redirectFrom` does not apply to.
fn warn_of_names_that_stay(place: Place, diagnostics: &mut Diagnostics) {
    if place == Place::DefaultBehavior {
        let fault = "gives way to the default behavior's own edge code, so most paths are not redirected";
        diagnostics.warn(Code::Surprising, "redirectFrom", fault, "redirect in that code");
    }
}
