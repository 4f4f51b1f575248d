//! CloudFront itself, whichever provider talks to it.

mod bucket;
pub mod cache_policy;
mod changes;
mod choices;
mod config;
pub mod doubts;
pub mod forwarding;
pub mod headers;
mod headers_policy;
pub mod host;
pub mod managed_policies;
pub mod names;
mod newer;
mod order;
pub mod pattern;
mod place;
pub mod quotas;
mod reference;
pub mod rules;
mod scan;
mod service;
mod set;
mod specimen;
pub mod values;

pub use bucket::{S3Bucket, is_website_endpoint};
pub use cache_policy::CachePolicy;
pub use changes::reaches_the_edge;
pub use choices::{ForwardedCookies, GeoRule, OriginProtocolPolicy, ViewerMtlsMode, ViewerProtocolPolicy};
pub use config::*;
pub use headers_policy::{Cors, HeadersPolicy};
pub use order::{method_rank, origin_rank};
pub use pattern::PathPattern;
pub use place::Place;
pub use reference::{Identifier, Ref, Reference, Slot};
pub use service::Service;
pub use set::Set;
pub use specimen::specimen;

/// The hosted zone of every distribution's domain name, for Route 53 alias records.
pub const HOSTED_ZONE_ID: &str = "Z2FDTNDATAQYW2";
/// The only region whose certificates and Lambda functions CloudFront takes.
pub const HOME_REGION: &str = "us-east-1";
