//! Turns each behavior's rules into a CloudFront Function, and puts that in place of the own one that it chains.

use std::collections::{BTreeMap, BTreeSet};

use super::behaviors::BehaviorNotes;
use super::cluster::Cluster;
use super::edge_choice::Choice;
use super::edge_rules::chaining::Chained;
use super::edge_rules::redirects::Redirects;
use super::edge_rules::{Rule, Rules};
use super::logins::{self, Login};
use super::own_functions::OwnFunctions;
use super::{OwnResource, Owner, Site, redirect_loops, redirects};
use crate::cloudfront::values::{MAX_FUNCTION_BYTES, RUNTIME, VIEWER_REQUEST};
use crate::cloudfront::{Ref, Set, Text};
use crate::document::{Code, Diagnostics, Path};
use crate::plan::kinds::function::Function;

/// A quarter of an account's functions. Each may repeat 10 kB of redirects.
const MAX_GENERATED: usize = 25;

pub struct Generator<'a> {
    pub owner: &'a Owner,
    pub cluster: &'a dyn Cluster,
    pub redirects: Option<Redirects>,
    pub own_functions: OwnFunctions,
}

/// A site's rules: which each behavior runs, and all that they refer to.
#[derive(Default)]
pub struct EdgeRules {
    /// For each of `Config::behaviors`.
    choices: Vec<Option<Choice>>,
    names: Set,
    domain: Text,
    redirects: Option<Redirects>,
    logins: BTreeMap<Text, Login>,
    chained: BTreeMap<String, Chained>,
}

/// The rest is in the code of the site's functions, which is compared with them.
impl PartialEq for EdgeRules {
    fn eq(&self, other: &Self) -> bool {
        self.choices == other.choices
    }
}

impl EdgeRules {
    /// Those of the behavior at this position of `Config::behaviors`.
    pub fn of_behavior(&self, position: usize) -> Rules<'_> {
        self.choices
            .get(position)
            .and_then(Option::as_ref)
            .map_or(Rules(Vec::new()), |choice| self.rules(choice))
    }

    fn rules<'a>(&'a self, choice: &'a Choice) -> Rules<'a> {
        let rules = [
            choice.redirects_names.then_some(Rule::RedirectNames {
                names: &self.names,
                domain: &self.domain,
            }),
            self.login(choice).map(|login| Rule::Password(&login.password)),
            self.redirects
                .as_ref()
                .filter(|_| choice.redirects_paths)
                .map(Rule::Redirects),
            choice
                .own_code
                .as_ref()
                .and_then(|name| self.chained.get(name))
                .map(Rule::OwnCode),
            choice.routing.as_ref().map(Rule::Routing),
        ];
        Rules(rules.into_iter().flatten().collect())
    }

    fn login(&self, choice: &Choice) -> Option<&Login> {
        self.logins.get(choice.password.as_ref()?)
    }
}

impl Generator<'_> {
    pub fn generate(mut self, notes: &[BehaviorNotes], site: &mut Site, found: &mut Diagnostics) {
        let choices: BTreeSet<_> = notes.iter().filter_map(|notes| notes.choice.as_ref()).collect();
        if choices.len() > MAX_GENERATED {
            let fault = format!(
                "they need {} different functions, over the limit of {MAX_GENERATED}",
                choices.len()
            );
            return found.error(
                Code::OverLimit,
                "cacheBehaviors",
                fault,
                "let more share a fallbackPath or basicAuth",
            );
        }
        let mut parts = self.parts(&choices, site, found);
        parts.choices = notes.iter().map(|notes| notes.choice.clone()).collect();
        site.sources
            .extend(parts.logins.values().map(|login| login.source.clone()));
        site.login_digests = parts
            .logins
            .values()
            .map(|login| login.password.digest().into())
            .collect();
        let (mut generated, mut references, mut fits) = (Vec::new(), BTreeMap::new(), true);
        for choice in choices {
            let rules = parts.rules(choice);
            let (key, code) = (rules.key(), rules.javascript());
            if code.len() > MAX_FUNCTION_BYTES && fits {
                fits = false;
                self.refuse_the_size(&rules, code.len(), found);
            }
            if let Some(look_up) = rules.look_up().filter(|_| fits) {
                redirects::warn_if_slow(look_up, found);
            }
            references.insert(
                choice,
                Ref::Own {
                    key: key.clone(),
                    guards: rules.guards(),
                },
            );
            let function = self.function(choice, code);
            let unread = parts.login(choice).and_then(|login| login.unread.clone());
            generated.push(OwnResource {
                unread,
                ..OwnResource::new(key, "routing".into(), function)
            });
        }
        for (behavior, notes) in site.config.behaviors_mut().zip(notes) {
            if let Some(reference) = notes.choice.as_ref().and_then(|choice| references.get(choice)) {
                behavior
                    .function_associations
                    .insert(VIEWER_REQUEST.into(), reference.clone());
            }
        }
        if let (Some(redirects), true) = (&parts.redirects, fits) {
            let rules = (0..notes.len()).map(|position| parts.of_behavior(position));
            redirect_loops::check(redirects, &site.config, rules.collect(), found);
        }
        let own = self
            .own_functions
            .composed(&site.config, |name| parts.chained.contains_key(name));
        site.resources.extend(own.into_iter().chain(generated));
        site.edge_rules = parts;
    }

    fn parts(&mut self, choices: &BTreeSet<&Choice>, site: &Site, found: &mut Diagnostics) -> EdgeRules {
        let redirects = self.redirects.take();
        let secret_names: BTreeSet<_> = choices.iter().filter_map(|choice| choice.password.as_ref()).collect();
        let own_names: BTreeSet<_> = choices.iter().filter_map(|choice| choice.own_code.as_ref()).collect();
        let login = |name: &Text| (name.clone(), logins::read(name, self.owner, self.cluster));
        let chain = |name: &String| Some((name.clone(), self.own_functions.chain(name, found)?));
        EdgeRules {
            choices: Vec::new(),
            names: site.redirect_from.clone(),
            domain: site.domain.clone().unwrap_or_default(),
            redirects,
            logins: secret_names.into_iter().map(login).collect(),
            chained: own_names.into_iter().filter_map(chain).collect(),
        }
    }

    fn function(&self, choice: &Choice, code: String) -> Function {
        let own = choice.own_code.as_ref().and_then(|name| self.own_functions.get(name));
        Function {
            runtime: own.map_or(RUNTIME, |own| &own.runtime).to_owned(),
            store: own.map(|own| own.store.clone()).unwrap_or_default(),
            code,
            edition: choice.password.as_ref().map(|_| Text::default()),
        }
    }

    fn refuse_the_size(&self, rules: &Rules, bytes: usize, found: &mut Diagnostics) {
        let fitting = rules.redirects().map(|all| (how_many_fit(rules, all), all.list.len()));
        let (path, fault, fix): (Path, _, _) = match (fitting, rules.own_code()) {
            (Some((count @ 1.., all)), _) => (
                "redirects".into(),
                format!("only the first {count} of {all} fit a function's limit of 10 kB"),
                "join some into a prefix that ends in *, or keep them in a key value store for a function of your own",
            ),
            (_, Some(own)) => (
                self.own_functions.path(&own.name),
                format!("with the site's rules it takes {bytes} bytes, over a function's limit of 10 kB"),
                "shorten it",
            ),
            _ => (
                "redirectFrom".into(),
                "the names do not fit a function's limit of 10 kB".to_owned(),
                "list fewer",
            ),
        };
        found.error(Code::OverLimit, path, fault, fix);
    }
}

fn how_many_fit(rules: &Rules, all: &Redirects) -> usize {
    let fits = |count: &usize| {
        let fewer = Redirects::new(all.list[..*count].to_vec(), all.are_alone);
        let swap = |rule: &_| {
            if let Rule::Redirects(_) = rule {
                Rule::Redirects(&fewer)
            } else {
                *rule
            }
        };
        Rules(rules.0.iter().map(swap).collect()).javascript().len() <= MAX_FUNCTION_BYTES
    };
    Vec::from_iter(1..all.list.len()).partition_point(fits)
}
