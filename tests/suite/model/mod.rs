//! The reconcile loop: the real function between models of Crossplane, the providers and AWS.
//!
//! The models share no code with the product. With `E2E_API` set, the API server is a real one and
//! the function is its binary.

pub mod ack;
pub mod aws;
pub mod cloudfront;
mod cluster;
mod companions;
mod json;
pub mod kube;
mod managed;
pub mod provider_aws;
mod safety;
mod upjet;
mod world;

pub use json::each_behavior;
pub use world::{Counts, World};

pub fn is_real() -> bool {
    std::env::var_os("E2E_API").is_some()
}
