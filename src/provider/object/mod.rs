//! Kubernetes objects: those that are observed, and those that are to be composed.

mod composed;
mod kind;
mod manifest;
mod ownership;

pub use composed::Composed;
pub use kind::{Api, CONFIG_MAP, DNS_ENDPOINT, EXTERNAL_DNS, ObjectKind, SECRET, is_managed};
pub use manifest::Manifest;
pub use ownership::{applied_after_status, is_foreign, is_owned_by_composition, other_managers};
