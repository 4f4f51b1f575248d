//! The resources of a site that no AWS provider manages, and that are therefore the same on every provider.

pub mod dns_endpoint;
pub mod outputs;
pub mod refused;
mod unmanaged;
