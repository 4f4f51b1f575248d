//! How a provider reads and writes its Distribution kind, and what it cannot do with one.

use serde_json::Value;

use super::placeholders::Placeholders;
use crate::cloudfront::{Config, Ref};
use crate::document::{Diagnostic, Node};
use crate::plan::{DistributionFacts, Opened, Quirk};
use crate::provider::dialect::Dialect;
use crate::provider::object::ObjectKind;

pub struct DistributionCodec {
    pub kind: ObjectKind,
    pub dialect: &'static Dialect,
    /// Where the object holds its configuration.
    pub config_path: &'static [&'static str],
    /// Where its status holds the id that CloudFront has assigned.
    pub id_path: &'static [&'static str],
    pub accepted: Accepted,
    /// Reads a configuration that is part of the given object.
    pub read: fn(Node, &Opened) -> Option<Config>,
    /// The facts that only this provider can tell. The rest are left empty.
    pub observe: for<'a> fn(&'a Opened<'a>) -> DistributionFacts<'a>,
    /// The fixed point of the configuration, or the next step towards it.
    pub encode: fn(&Config, &Encoding) -> Encoded,
    /// Does to the object what the provider would once it is deployed, and returns its status.
    pub fake_status: fn(&mut Value, &Placeholders) -> Value,
}

/// Where a Distribution shows the configuration that CloudFront has accepted.
pub enum Accepted {
    /// The status has it at this path.
    InStatus(&'static [&'static str]),
    /// The status has it at this path, among blocks that CloudFront does not have.
    AmongLeftovers {
        path: &'static [&'static str],
        /// The configuration in the spec's spelling, without those blocks.
        fields: fn(&Opened) -> Value,
        /// Reads what `fields` gives, without making that copy.
        read: fn(&Opened) -> Option<Config>,
    },
    /// The status has no configuration, so a spec that is Ready stands in for it.
    ReadySpec,
}

/// The paths of the diagnostics are those of a `Config`.
pub struct DistributionLimits {
    /// What the provider cannot write, or cannot keep quiet.
    pub unsupported_in: fn(&Config<Ref>) -> Vec<Diagnostic>,
    /// Puts back into a wanted configuration the accepted values that the provider cannot change, and names them.
    pub hold: fn(&mut Config, &DistributionFacts) -> Vec<Diagnostic>,
    pub foreign_settings: &'static [ForeignSetting],
}

/// A setting that stays in the spec for as long as another field manager owns it.
pub struct ForeignSetting {
    pub setting: NewerSetting,
    /// Where the object has it.
    pub path: &'static [&'static str],
    pub quirk: Quirk,
}

#[derive(Clone, Copy)]
pub enum NewerSetting {
    AnycastIpList,
    ViewerMtls,
    /// gRPC on the default behavior.
    GrpcByDefault,
}

/// What a Distribution's spec depends on, besides its configuration.
pub struct Encoding<'a> {
    pub caller_reference: &'a str,
    pub observed: &'a Opened<'a>,
    /// A later step of the pipeline adds to the configuration, and no workaround must try to remove that.
    pub is_amended: bool,
}

impl<'a> Encoding<'a> {
    /// For a pipeline in which no later step changes the configuration.
    pub fn new(caller_reference: &'a str, observed: &'a Opened<'a>) -> Self {
        Self {
            caller_reference,
            observed,
            is_amended: false,
        }
    }
}

pub struct Encoded {
    pub spec: Value,
    pub sent: Sent,
}

/// Which spec is sent.
#[derive(Clone, Copy, PartialEq)]
pub enum Sent {
    FixedPoint,
    /// A step on the way to the fixed point. The provider is expected to write to it.
    Workaround,
    /// The observed spec, since the edit has to wait.
    Observed,
}
