//! The rules that a generated function can have, as data.

use super::embedding::EmbeddedCode;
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
    /// `redirectFrom`: these host names answer with a redirect to `domain`.
    RedirectNames {
        names: &'a Set,
        domain: &'a str,
    },
    Password(&'a Password),
    Redirects(&'a Redirects),
    UserCode(&'a EmbeddedCode),
    Routing(&'a Routing),
}

/// The rules of one function, in the order in which they run.
#[derive(Clone)]
pub struct Rules<'a>(pub Vec<Rule<'a>>);

impl Rule<'_> {
    /// Whether the rule may keep visitors out. A behavior with such a rule is not served until its function is in
    /// place.
    fn restricts_access(&self) -> bool {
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
    pub fn restricts_access(&self) -> bool {
        self.0.iter().any(Rule::restricts_access)
    }

    pub fn user_code(&self) -> Option<&'a EmbeddedCode> {
        self.0.iter().find_map(|rule| match rule {
            Rule::UserCode(embedded) => Some(*embedded),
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
