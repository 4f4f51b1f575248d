//! The buckets that a site reads, and who may read those that it creates.

pub mod compose;
pub mod granting;
