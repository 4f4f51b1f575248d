//! A platform's rules: `enforced`, `forbidden` and `isolateTenants`. A rule applies to an effect, whichever field a
//! site uses to get that effect.
//!
//! The schema and its `x-` keywords say which fields have the same effect, so the rules cover a new parameter too.

mod apply;
mod enforced;
mod fields;
mod forbidden;
mod isolation;

pub use apply::Merged;
