//! The words that `rollout` and the providers share. Neither knows the other.

mod capabilities;
mod facts;
mod grant;
mod health;
mod management;
mod quirk;
mod resource;

pub use capabilities::Capabilities;
pub use facts::{CertificateState, Companion, DistributionFacts, Facts, LeavingRecord, Observed, Validation};
pub use grant::Grant;
pub use health::{Evidence, Health};
pub use management::Management;
pub use quirk::Quirk;
pub use resource::{Distribution, ProviderConfig, Record, RecordKind, Resource, Step};

/// The key of the Distribution among the composed resources.
pub const DISTRIBUTION: &str = "distribution";
/// Stands in a wanted configuration for an id that AWS has not assigned yet. It is never sent.
pub const PENDING: &str = "(pending)";

/// Tells one version of a function's code from another.
pub fn code_digest(code: &str) -> String {
    crate::document::digest(&[code], 10)
}
