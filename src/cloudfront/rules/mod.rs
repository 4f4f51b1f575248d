//! Checks for what CloudFront would refuse. The providers' CRDs check almost none of it.
//!
//! `quotas` and `unknown_values` only warn, and are run apart from `check`.

mod behavior;
mod error_responses;
mod newer;
mod origin;
pub mod printable;
pub mod quotas;
mod reporter;
mod settings;
pub mod unknown_values;

use super::config::{Config, Ref};
use crate::document::Diagnostic;

pub use settings::HOST_FIX;

pub fn check(config: &Config<Ref>) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    settings::check(config, &mut diagnostics);
    error_responses::check(config, &mut diagnostics);
    origin::check(config, &mut diagnostics);
    behavior::check(config, &mut diagnostics);
    newer::check(config, &mut diagnostics);
    printable::check(config, &mut diagnostics);
    diagnostics
}
