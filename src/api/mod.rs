//! What people write and read: parameters, the step input and the status.
//!
//! The Rust types are the one source of the schemas, of the tolerant reader and of the XRDs.

pub mod input;
mod layers;
mod manifest;
pub mod parameters;
mod rules;
mod schema;
pub mod status;
pub mod words;

pub use layers::{Layers, Platform};
pub use manifest::{API_VERSION, MAX_NAME, is_object_name, looks_like_a_site};
pub use rules::Merged;
#[cfg(test)]
pub use schema::definitions;
pub use schema::{
    departures_from_input_schema, departures_from_xrd, input_schema, is_secret, load_schema, takes_text, unserved_kind,
    website_schema,
};
