//! Works on a Distribution that someone else wrote, in its provider's spelling.
//!
//! A `Config` does not hold everything. So a `Draft` keeps the author's fields beside it, and puts the rest back.

mod by_name;
mod draft;
mod guards;
mod inherit;
mod references;
mod unknown_fields;

pub use draft::Draft;
pub use references::{references_in, with_named_references};
