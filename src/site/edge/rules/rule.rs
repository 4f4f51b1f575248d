//! The rules that a generated function can have, as data.

use super::chaining::ChainedCode;
use super::password::Password;
use super::redirects::Redirects;
use crate::cloudfront::{Set, Text};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Routing {
    /// `/x/` is its index, and `/x` redirects to `/x/`.
    DirectoryIndex,
    /// A path that names no file is the app's `page`.
    SinglePageApp { page: Text },
}

#[derive(Clone, Copy)]
pub enum Rule<'a> {
    /// These names answer with a redirect to `domain`.
    RedirectNames {
        names: &'a Set,
        domain: &'a str,
    },
    Password(&'a Password),
    Redirects(&'a Redirects),
    UserCode(&'a ChainedCode),
    Routing(&'a Routing),
}

/// The rules of one function, in the order in which they run.
#[derive(Clone)]
pub struct Rules<'a>(pub Vec<Rule<'a>>);

impl Rule<'_> {
    /// Whether it keeps anyone out. Nothing behind such a rule is served without it.
    fn guards(&self) -> bool {
        match self {
            Self::Password(_) | Self::UserCode(_) => true,
            Self::RedirectNames { .. } | Self::Redirects(_) | Self::Routing(_) => false,
        }
    }

    /// Whether its generated code can answer with a redirect.
    pub(super) fn can_redirect(&self) -> bool {
        match self {
            Self::RedirectNames { .. } | Self::Redirects(_) | Self::Routing(Routing::DirectoryIndex) => true,
            Self::Password(_) | Self::UserCode(_) | Self::Routing(Routing::SinglePageApp { .. }) => false,
        }
    }
}

impl<'a> Rules<'a> {
    pub fn guards(&self) -> bool {
        self.0.iter().any(Rule::guards)
    }

    pub fn user_code(&self) -> Option<&'a ChainedCode> {
        self.0.iter().find_map(|rule| match rule {
            Rule::UserCode(own) => Some(*own),
            _ => None,
        })
    }

    pub fn redirects(&self) -> Option<&'a Redirects> {
        self.0.iter().find_map(|rule| match rule {
            Rule::Redirects(redirects) => Some(*redirects),
            _ => None,
        })
    }
}
