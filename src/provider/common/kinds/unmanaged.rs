//! The health of an object that has no conditions.

use crate::plan::{Evidence, Health, Opened};

/// The object counts as existing, with the given `evidence`, until its deletion begins.
pub fn health(object: &Opened, evidence: Evidence) -> Health {
    let is_terminating = object.is_terminating;
    let evidence = if is_terminating { Evidence::Sent } else { evidence };
    Health {
        exists: !is_terminating,
        evidence,
        is_terminating,
        ..Health::default()
    }
}
