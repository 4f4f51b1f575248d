//! Rewrites a Distribution that the user wrote, using its provider's field names.
//!
//! A `Config` cannot express every field. So a `Draft` keeps the author's JSON, and puts back what the `Config` lacks.

mod by_name;
mod draft;
mod guards;
mod inherit;
mod references;
mod unknown_fields;

pub use draft::Draft;
pub use references::{references_in, with_named_references};
