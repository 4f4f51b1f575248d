//! What a behavior's one viewer-request function does.
//!
//! `rule` has the rules as data, `javascript` the code that runs them at the edge, and `meaning` their effect on a
//! request. `tests` checks that the code has that effect.

mod embedding;
mod javascript;
mod meaning;
mod password;
mod prefixing;
mod query;
mod redirects;
mod rule;
mod stored_keys;
#[cfg(test)]
mod tests;

pub use embedding::EmbeddedCode;
pub use meaning::{RuleOutcome, ViewerRequest};
pub use password::{Admits, Password};
pub use redirects::{Redirect, Redirects, RedirectsCode, SEARCH_BUDGET};
pub use rule::{Routing, Rule, Rules};
