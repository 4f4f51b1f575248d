//! The health of an object that has no conditions.

use crate::plan::{Evidence, Health, Opened};

/// It exists until its deletion begins, and `evidence` counts until then too.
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
