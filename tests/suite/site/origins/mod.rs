//! Origins that need more than a host.

mod private;
mod sources;
