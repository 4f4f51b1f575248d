//! `mode: Stabilize`: rewrites each Distribution of an earlier step to its fixed point, the spec that its provider
//! neither rewrites nor finds different.
//!
//! A Distribution keeps its meaning and any unknown fields, and never loses a protection for the sake of ending churn.
//! Churn that cannot be ended is reported.

mod budget;
mod form;
mod run;

pub use budget::Budget;
pub use form::{Stabilized, stabilize};
pub(super) use run::run;
