//! The cache, origin request and response headers policies: those that AWS manages, and those that a site composes.

pub mod cache_policy;
pub mod forwarding;
pub mod headers;
mod headers_policy;
pub mod managed_policies;
mod ttls;

pub use cache_policy::CachePolicy;
pub use headers_policy::{Cors, HeadersPolicy};
pub use ttls::check_ttl_order;
