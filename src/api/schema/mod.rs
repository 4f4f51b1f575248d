//! The schema that the Rust types give: in the form that the reader walks, and in the forms that are shipped.

mod conformity;
mod marks;
#[cfg(test)]
mod packaging;
pub mod pasted;
mod published;
mod roots;
mod shape;

pub use conformity::{departures_from_input_schema, departures_from_xrd, unserved_kind};
#[cfg(test)]
pub use packaging::definitions;
pub use published::{input_schema, website_schema};
pub use roots::{INPUT, field_at, is_secret, load_schema, parameters, takes_text};
pub use shape::{Field, ListShape, Shape, Spelling};
