//! `mode: Stabilize`: rewrites the Distributions of earlier steps to their providers' fixed points.
//!
//! It keeps what each one means and the fields that it does not know, and it never takes a
//! protection away to gain quiet. What cannot be made quiet is reported.

mod budget;
mod form;
mod run;

pub use budget::Budget;
pub use form::{Stabilized, stabilize};
pub(super) use run::run;
