//! What will happen on a provider to a Distribution that someone else wrote.

use crate::cloudfront::Config;
use crate::document::{Change, Diagnostic, Node, Severity};
use crate::plan::Quirk;

/// How bad a difference from the fixed point is, and why.
pub type Consequence = (Severity, &'static Quirk);

pub struct Lints {
    pub crd: Crd,
    /// What a difference between a Distribution and its fixed point leads to, if anything.
    pub consequence: fn(&Change) -> Option<Consequence>,
    /// The settings in a spec's configuration that a `Config` does not hold, and that cannot be made quiet.
    pub unreadable: fn(Node) -> Vec<Diagnostic>,
    /// What may keep the provider updating, depending on an order that only CloudFront knows.
    pub order_warnings: fn(&Config) -> Vec<Diagnostic>,
}

/// The provider's Distribution CRD, as far as the dialect's writer does not tell.
pub struct Crd {
    pub versions: &'static [&'static str],
    /// The `apiVersion` that holds single blocks in lists of one.
    pub wraps_blocks_in: Option<&'static str>,
    pub spec_fields: &'static [&'static str],
    /// The paths that every object must have.
    pub required: &'static [&'static [&'static str]],
    /// The fields of the configuration that it must have if it may create or update, unless `repeated_in` has them.
    pub required_to_write: &'static [&'static str],
    /// The fields of the configuration that the CRD has and the writer does not know, by how their paths end.
    pub extra_fields: &'static [&'static str],
    /// The fields of the configuration that the writer knows and the CRD does not have.
    pub lacking_fields: &'static [&'static str],
    /// A second block of the spec that has the configuration's fields.
    pub repeated_in: Option<&'static str>,
}
