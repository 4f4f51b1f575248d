//! Turns each behavior's rules into a CloudFront Function, which takes the place of the own function that it chains.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::{BehaviorChoice, RuleSelection};
use super::rules::{Redirects, Rule, Rules};
use super::site_rules::EdgeRules;
use super::user_functions::UserFunctions;
use super::{logins, redirect_loops, redirects};
use crate::cloudfront::values::{MAX_FUNCTION_BYTES, RUNTIME, VIEWER_REQUEST};
use crate::cloudfront::{Config, Ref, Reference, Text};
use crate::document::{Code, Diagnostics};
use crate::plan::kinds::function::Function;
use crate::site::cluster::Cluster;
use crate::site::own_resource::{OwnResource, WithResources};
use crate::site::owner::Owner;
use crate::site::settings::SiteSettings;

/// A quarter of an account's functions. Each may repeat 10 kB of redirects.
const MAX_GENERATED: usize = 25;

pub struct Generator<'a> {
    pub owner: &'a Owner,
    pub cluster: &'a dyn Cluster,
    pub settings: &'a SiteSettings,
    pub user_functions: UserFunctions,
}

#[derive(Default)]
pub struct Generated {
    /// For each of `Config::behaviors`, the generated function that it is to run, if any.
    pub on_viewer_request: Vec<Option<Ref>>,
    pub rules: EdgeRules,
}

/// One function for each distinct choice of rules.
struct Functions<'a> {
    resources: Vec<OwnResource>,
    references: BTreeMap<&'a RuleSelection, Ref>,
    /// None of them is over CloudFront's limit.
    all_fit: bool,
}

impl Generator<'_> {
    /// The resources are all of the site's functions, its own and the generated ones.
    pub fn generate(
        self,
        choices: Vec<BehaviorChoice>,
        redirects: Option<Redirects>,
        config: &Config<Ref>,
        diagnostics: &mut Diagnostics,
    ) -> WithResources<Generated> {
        let choices: Vec<_> = choices.into_iter().map(|choice| choice.rules).collect();
        let count = distinct(&choices).len();
        if count > MAX_GENERATED {
            let fault = format!("they need {count} different functions, over the limit of {MAX_GENERATED}");
            let fix = "let more share a fallbackPath or basicAuth";
            diagnostics.error(Code::OverLimit, "cacheBehaviors", fault, fix);
            return WithResources::alone(Generated::default());
        }

        let rules = self.gather_rules(choices, redirects, diagnostics);
        let functions = self.functions(&rules, diagnostics);
        if functions.all_fit {
            redirect_loops::check(&rules, config, diagnostics);
        }
        let mut on_viewer_request = Vec::with_capacity(rules.choices.len());
        for choice in &rules.choices {
            let reference = choice.as_ref().and_then(|choice| functions.references.get(choice));
            on_viewer_request.push(reference.cloned());
        }

        // An own function that runs only within generated ones is not made by itself as well.
        let attached = keys_still_attached(config, &on_viewer_request);
        let is_needed = |name: &str, key: &str| !rules.chained.contains_key(name) || attached.contains(key);
        let mut resources = self.user_functions.into_resources(is_needed);
        resources.extend(functions.resources);
        WithResources {
            value: Generated {
                on_viewer_request,
                rules,
            },
            resources,
        }
    }

    /// Reads each login and prepares each own function that the choices name.
    fn gather_rules(
        &self,
        choices: Vec<Option<RuleSelection>>,
        redirects: Option<Redirects>,
        diagnostics: &mut Diagnostics,
    ) -> EdgeRules {
        let mut secret_names = BTreeSet::new();
        let mut function_names = BTreeSet::new();
        for choice in choices.iter().flatten() {
            secret_names.extend(&choice.password);
            function_names.extend(&choice.user_code);
        }
        let mut logins = BTreeMap::new();
        for name in secret_names {
            logins.insert(name.clone(), logins::read(name, self.owner, self.cluster));
        }
        let mut chained = BTreeMap::new();
        for name in function_names {
            if let Some(code) = self.user_functions.chain(name, diagnostics) {
                chained.insert(name.clone(), code);
            }
        }
        EdgeRules {
            choices,
            redirect_from: self.settings.redirect_from.clone(),
            domain: self.settings.domain.clone().unwrap_or_default(),
            redirects,
            logins,
            chained,
        }
    }

    fn functions<'a>(&self, site_rules: &'a EdgeRules, diagnostics: &mut Diagnostics) -> Functions<'a> {
        let mut functions = Functions {
            resources: Vec::new(),
            references: BTreeMap::new(),
            all_fit: true,
        };
        for choice in distinct(&site_rules.choices) {
            let rules = site_rules.rules(choice);
            let search_code = rules.search_code();
            let code = rules.javascript_with(search_code);
            // The functions have most of their code in common, so only the first that is too large is reported.
            if functions.all_fit && code.len() > MAX_FUNCTION_BYTES {
                functions.all_fit = false;
                self.report_too_large(&rules, code.len(), diagnostics);
            }
            if functions.all_fit
                && let Some(search_code) = search_code
            {
                redirects::warn_if_slow(search_code, diagnostics);
            }

            let key = rules.key();
            let reference = Ref::Own {
                key: key.clone(),
                is_required: rules.guards(),
            };
            let mut resource = OwnResource::new(key, "routing".into(), self.function(choice, code));
            resource.awaited_login = site_rules.login(choice).and_then(|login| login.awaited.clone());
            functions.references.insert(choice, reference);
            functions.resources.push(resource);
        }
        functions
    }

    /// A generated function has the runtime and the key value store of the own function that it chains.
    fn function(&self, choice: &RuleSelection, code: String) -> Function {
        let own = choice.user_code.as_ref().and_then(|name| self.user_functions.get(name));
        Function {
            runtime: own.map_or(RUNTIME, |own| &own.runtime).to_owned(),
            store: own.map(|own| own.store.clone()).unwrap_or_default(),
            code,
            // `rollout` fills in the revision of a function that has a password.
            revision: choice.password.as_ref().map(|_| Text::default()),
        }
    }

    /// Blames the redirects if fewer would fit, else the site's own code, else the names.
    fn report_too_large(&self, rules: &Rules, bytes: usize, diagnostics: &mut Diagnostics) {
        if let Some(redirects) = rules.redirects()
            && let fitting @ 1.. = how_many_fit(rules, redirects)
        {
            let all = redirects.list.len();
            let fault = format!("only the first {fitting} of {all} fit a function's limit of 10 kB");
            let fix =
                "join some into a prefix that ends in *, or keep them in a key value store for a function of your own";
            diagnostics.error(Code::OverLimit, "redirects", fault, fix);
        } else if let Some(own) = rules.user_code() {
            let path = self.user_functions.path_of_code(&own.name);
            let fault = format!("with the site's rules it takes {bytes} bytes, over a function's limit of 10 kB");
            diagnostics.error(Code::OverLimit, path, fault, "shorten it");
        } else {
            let fault = "the names do not fit a function's limit of 10 kB";
            diagnostics.error(Code::OverLimit, "redirectFrom", fault, "list fewer");
        }
    }
}

fn distinct(choices: &[Option<RuleSelection>]) -> BTreeSet<&RuleSelection> {
    choices.iter().flatten().collect()
}

/// The keys of the own functions that some behavior still runs once the generated functions are in place.
fn keys_still_attached<'a>(config: &'a Config<Ref>, on_viewer_request: &[Option<Ref>]) -> BTreeSet<&'a str> {
    let mut keys = BTreeSet::new();
    for (behavior, generated) in config.behaviors().zip(on_viewer_request) {
        for (event, function) in &behavior.function_associations {
            let is_replaced = generated.is_some() && event == VIEWER_REQUEST;
            if !is_replaced {
                keys.extend(function.own_key());
            }
        }
    }
    keys
}

/// How many redirects from the start of the list fit a function, beside its other rules.
fn how_many_fit(rules: &Rules, all: &Redirects) -> usize {
    let fits = |count: &usize| {
        let fewer = Redirects::new(all.list[..*count].to_vec(), all.redirect_only);
        let mut with_fewer = rules.clone();
        for rule in &mut with_fewer.0 {
            if let Rule::Redirects(redirects) = rule {
                *redirects = &fewer;
            }
        }
        with_fewer.javascript().len() <= MAX_FUNCTION_BYTES
    };
    let counts: Vec<_> = (1..all.list.len()).collect();
    counts.partition_point(fits)
}
