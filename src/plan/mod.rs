//! The types that `rollout` and the providers share: what is observed, and what should exist. `rollout` and the
//! providers do not use each other.

mod capabilities;
mod facts;
mod grant;
mod health;
mod kind;
pub mod kinds;
mod management;
mod opened;
mod quirk;
mod resource;

pub use capabilities::{Capabilities, Limits};
pub use facts::{
    CertificateState, CompanionFacts, DistributionFacts, Facts, Leaving, LinkFacts, MissingKind, Observed, ShownKey,
    Validation,
};
pub use grant::{Grant, PolicyStatement, keys_and_strings};
pub use health::{Evidence, Health};
pub use kind::{Content, Ids, KeyMatch, Kind, Quota};
pub use kinds::distribution::DISTRIBUTION;
pub use management::Management;
pub use opened::Opened;
pub use quirk::Quirk;
pub use resource::{Companion, Distribution, Offer, ProviderConfig, Resource, Step};
