//! Which rules a behavior runs on its viewer request.

use super::rules::Routing;
use crate::cloudfront::Text;

/// Behaviors with the same choice share one generated function.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleSelection {
    pub routing: Option<Routing>,
    /// It runs `redirectFrom`.
    pub redirects_names: bool,
    /// It runs `redirects`.
    pub redirects_paths: bool,
    /// The name of the Secret that holds the login.
    pub password: Option<Text>,
    /// A name under `functions`.
    pub user_code: Option<String>,
}

impl RuleSelection {
    /// The site's own code does not count, since by itself it is attached as it is.
    pub fn needs_generated_code(&self) -> bool {
        self.routing.is_some() || self.redirects_names || self.redirects_paths || self.password.is_some()
    }
}

pub struct BehaviorChoice {
    /// The name of the Secret that is to guard the behavior, even if its function has been refused.
    pub password: Option<Text>,
    /// `None` if the behavior gets no generated function.
    pub rules: Option<RuleSelection>,
}

impl BehaviorChoice {
    pub fn routing(&self) -> Option<&Routing> {
        self.rules.as_ref()?.routing.as_ref()
    }
}
