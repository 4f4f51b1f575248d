//! What runs at the edge: the site's own CloudFront Functions, and those that are generated from its rules.
//!
//! `chooser` decides which rules each behavior has, and `generator` makes one function of each set of rules.

mod choice;
mod chooser;
mod generator;
mod logins;
mod own_code;
mod own_functions;
mod redirect_loops;
pub mod redirects;
mod routing;
pub mod rules;
mod site_rules;
mod url;

pub use choice::BehaviorChoice;
pub use chooser::{SiteWideRules, choose};
pub use generator::Generator;
pub use own_functions::OwnFunctions;
pub use site_rules::EdgeRules;
