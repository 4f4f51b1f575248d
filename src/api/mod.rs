//! What people write and read: parameters, the step input and the status.
//!
//! The Rust types are the one source of the schemas, of the tolerant reader and of the XRDs.

mod forbidden;
pub mod input;
mod layers;
mod merge;
mod normalise;
#[cfg(test)]
mod packaging;
pub mod parameters;
mod pasted;
mod shape;
pub mod status;
pub mod words;

pub use layers::{Layers, Stated};
#[cfg(test)]
pub use packaging::definitions;

pub const GROUP: &str = "cloudfront.fn.crossplane.io";
pub const API_VERSION: &str = "cloudfront.fn.crossplane.io/v1alpha1";
