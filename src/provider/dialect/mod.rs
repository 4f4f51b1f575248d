//! How CloudFront's settings are spelt in a spec.
//!
//! A distribution has two dialects: the API's `{items}` collections, and Terraform's blocks. Most names differ only
//! in letter case, so one reader serves both, and the API's own responses.

pub mod blocks;
pub mod collections;
pub mod cors_rules;
mod entries;
pub mod items;
mod known_fields;
pub mod lists;
pub mod order;
pub mod policies;
mod read;
mod shapes;
mod vocabulary;
mod wrappers;

pub use entries::{entry_name, is_code, is_secret};
pub use known_fields::{has_meaning, unusual_certificate};
pub use shapes::{block, entries, find_field, has_entries, is_blank, spelling_of};
pub use vocabulary::Dialect;
