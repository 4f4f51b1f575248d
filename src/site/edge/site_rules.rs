//! A site's rules: which each behavior runs, and all that they refer to.

use std::collections::BTreeMap;

use super::choice::RuleSelection;
use super::logins::Login;
use super::rules::{ChainedCode, Redirects, Rule, Rules};
use crate::cloudfront::{Set, Text};
use crate::site::cluster::Source;

#[derive(Default)]
pub struct EdgeRules {
    /// One for each of `Config::behaviors`.
    pub(super) choices: Vec<Option<RuleSelection>>,
    pub(super) redirect_from: Set,
    pub(super) domain: Text,
    pub(super) redirects: Option<Redirects>,
    /// By the name of the Secret.
    pub(super) logins: BTreeMap<Text, Login>,
    /// By the name under `functions`.
    pub(super) chained: BTreeMap<String, ChainedCode>,
}

/// The other fields end up in the code of the site's functions, which is compared with the site's resources.
impl PartialEq for EdgeRules {
    fn eq(&self, other: &Self) -> bool {
        self.choices == other.choices
    }
}

impl EdgeRules {
    /// The rules of the behavior at this position of `Config::behaviors`.
    pub fn of_behavior(&self, position: usize) -> Rules<'_> {
        match self.choices.get(position) {
            Some(Some(choice)) => self.rules(choice),
            _ => Rules(Vec::new()),
        }
    }

    /// The Secrets that the logins are read from.
    pub fn sources(&self) -> impl Iterator<Item = Source> {
        self.logins.values().map(|login| login.source.clone())
    }

    pub fn login_digests(&self) -> Set {
        self.logins
            .values()
            .map(|login| login.password.digest().into())
            .collect()
    }

    /// Puts the chosen rules into the order in which they run.
    pub(super) fn rules<'a>(&'a self, choice: &'a RuleSelection) -> Rules<'a> {
        let mut rules = Vec::new();
        if choice.redirects_names {
            rules.push(Rule::RedirectNames {
                names: &self.redirect_from,
                domain: &self.domain,
            });
        }
        if let Some(login) = self.login(choice) {
            rules.push(Rule::Password(&login.password));
        }
        if choice.redirects_paths
            && let Some(redirects) = &self.redirects
        {
            rules.push(Rule::Redirects(redirects));
        }
        if let Some(name) = &choice.user_code
            && let Some(code) = self.chained.get(name)
        {
            rules.push(Rule::UserCode(code));
        }
        if let Some(routing) = &choice.routing {
            rules.push(Rule::Routing(routing));
        }
        Rules(rules)
    }

    pub(super) fn login(&self, choice: &RuleSelection) -> Option<&Login> {
        self.logins.get(choice.password.as_ref()?)
    }
}
