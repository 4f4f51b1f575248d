//! The reconcile loop: the real function between models of Crossplane, the providers and AWS.
//!
//! The models share no code with the product. `recordings.rs` holds them to the real controllers.

pub mod ack;
pub mod aws;
pub mod cloudfront;
mod cluster;
mod companions;
mod crossplane;
mod external_dns;
mod function;
mod json;
mod managed;
mod policy;
mod private_origins;
pub mod provider_aws;
mod record;
mod safety;
mod upjet;
mod world;

pub use json::each_behavior;
pub use world::{Counts, World};
