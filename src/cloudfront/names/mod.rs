//! The syntax of what a configuration names: AWS's ids, hosts, buckets and path patterns.

mod aws;
mod bucket;
pub mod host;
pub mod pattern;
mod service;
mod wildcards;

pub use aws::{is_account, is_alphanumeric_or, is_region, is_resource_id, is_uuid, parse_arn};
pub use bucket::{S3Bucket, is_website_endpoint};
pub use pattern::PathPattern;
pub use service::Service;
