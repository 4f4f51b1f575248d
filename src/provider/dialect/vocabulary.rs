//! A dialect is one form of a distribution's JSON: the API's, or Terraform's.

use std::sync::OnceLock;

use serde_json::Value;

use crate::cloudfront::Config;

/// A dialect's encoder, and the names of the fields in which the two dialects differ by more than letter case.
pub struct Dialect {
    pub is_terraform: bool,
    pub write: fn(&Config) -> Value,
    pub behaviors: &'static str,
    pub origins: &'static str,
    pub groups: &'static str,
    pub error_responses: &'static str,
    pub logging: &'static str,
    pub countries: &'static str,
    /// The id of an origin or of a group.
    pub id: &'static str,
    pub members: &'static str,
    /// An origin's list of headers.
    pub headers: &'static str,
    pub header_name: &'static str,
    pub header_value: &'static str,
    pub functions: &'static str,
    pub lambdas: &'static str,
    pub lambda_arn: &'static str,
    /// `known_fields.rs` fills these two caches.
    pub(super) modelled: OnceLock<Value>,
    pub(super) readable: OnceLock<Value>,
}
