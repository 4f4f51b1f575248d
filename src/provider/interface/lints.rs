//! What `check` and Stabilize need to predict how a provider treats a Distribution that the user wrote.

use crate::cloudfront::Config;
use crate::document::{Change, Diagnostic, Node, Severity};
use crate::plan::Quirk;

/// How bad it is that a spec differs from the fixed point (the spec that the provider neither rewrites nor finds
/// different), and why.
pub type Consequence = (Severity, &'static Quirk);

pub struct Lints {
    pub crd: Crd,
    /// What a difference between a Distribution and its fixed point leads to, if anything.
    pub consequence: fn(&Change) -> Option<Consequence>,
    /// Reports the settings in a spec that a `Config` cannot express, and that cause trouble however the rest is
    /// written.
    pub unreadable: fn(Node) -> Vec<Diagnostic>,
    /// Reports the lists that may keep the provider updating, depending on an order that only CloudFront knows.
    pub order_warnings: fn(&Config) -> Vec<Diagnostic>,
}

/// What the provider's Distribution CRD has and requires, beyond the fields that `Dialect::write` writes.
pub struct Crd {
    pub versions: &'static [&'static str],
    /// The `apiVersion` that wraps each single block in a list of one, if any does.
    pub wraps_blocks_in: Option<&'static str>,
    /// The fields directly under `spec`.
    pub spec_fields: &'static [&'static str],
    /// The paths that every object must have.
    pub required: &'static [&'static [&'static str]],
    /// The fields of the configuration that an object must have if it may create or update, unless the block
    /// `repeated_in` has them.
    pub required_to_write: &'static [&'static str],
    /// The fields of the configuration that the CRD has and `Dialect::modelled` lacks, by how their paths end.
    pub extra_fields: &'static [&'static str],
    /// The fields of the configuration that `Dialect::modelled` has and the CRD lacks.
    pub lacking_fields: &'static [&'static str],
    /// A second block of the spec that has the configuration's fields, such as `initProvider`.
    pub repeated_in: Option<&'static str>,
}
