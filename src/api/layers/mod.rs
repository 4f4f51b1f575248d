//! The documents that state a site's parameters, and how they are laid over each other.
//!
//! The platform speaks through an EnvironmentConfig, the pipeline's environment and the step's input. Each of these
//! can have `defaults`, which lie beneath the site's own parameters, and `enforced`, which lie above them.

pub mod displaced_code;
mod documents;
pub mod inheritance;
pub mod merge;
mod normalise;
mod policy_names;
mod read;

pub use documents::Layers;
pub use read::{Platform, typed};
