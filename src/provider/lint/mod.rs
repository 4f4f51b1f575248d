//! What `check` says of a Distribution that someone else wrote: why it would be refused, and where in it.

mod choices;
mod envelope;
mod field_path;
mod refusals;
mod types;
mod unknown_fields;
mod walk;

pub use field_path::field_path;
pub use refusals::{missing_requirement, refusals};
pub use types::{mistyped, mistyped_in};
pub use unknown_fields::misspelt;
