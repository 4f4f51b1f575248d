//! A platform's rules. Each binds an effect, by whichever field a site reaches it.
//!
//! Which fields have the same effect is derived from the schema and its marks, so a new parameter is covered.

mod apply;
mod enforced;
mod fields;
mod forbidden;
mod isolation;

pub use apply::Merged;
