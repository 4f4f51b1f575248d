//! The companions that no AWS provider manages, and that are the same on each.

pub mod dns_endpoint;
pub mod outputs;
pub mod refused;
mod unmanaged;
