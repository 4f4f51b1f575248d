//! The way back, from a distribution that exists: the smallest parameters that give its configuration.
//!
//! Each struct is taken apart in full, so that a new field does not compile until it is described here.

mod behaviors;
mod description;
mod distribution;
mod origins;
mod required_fields;

pub use distribution::describe;
pub use required_fields::fill_required;
