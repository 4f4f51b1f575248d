//! Translates between the plan and Kubernetes objects, on any provider.
//!
//! A call opens the observed objects, `recover`s lost annotations, `observe`s the facts, and after `rollout` has
//! planned, `write`s each step. Offline, `settle` stands in for the provider between two calls.

mod foreign_settings;
mod foreign_writes;
mod leaving;
mod limits;
mod observe;
pub mod provider_config;
mod recover;
mod settle;
mod write;

pub use foreign_writes::foreign_writes;
pub use leaving::{RequiredObject, leaving, watched};
pub use observe::{distribution_id, has_been_read, observe, observe_distribution};
pub use recover::Claims;
pub use settle::{adopted, settle};
pub use write::{Outgoing, write};
