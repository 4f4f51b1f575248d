//! Kubernetes objects: those that are observed, and those that are to be composed.

mod composed;
mod kind;
mod manifest;
mod ownership;

pub use composed::Composed;
pub use kind::{Api, CONFIG_MAP, DNS_ENDPOINT, EXTERNAL_DNS, ObjectKind, SECRET, is_managed};
pub use manifest::Manifest;
pub use ownership::{is_owned_by_composition, is_owned_by_other_manager, other_managers, seconds_from_status_to_apply};
