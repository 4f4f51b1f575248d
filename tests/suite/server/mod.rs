//! The gRPC server.

mod listening;
mod metrics;
mod protocol;
mod soak;
mod stalls;
mod surroundings;
