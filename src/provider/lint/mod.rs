//! What `check` says of a Distribution that the user wrote: why it would be refused, and at which field.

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
