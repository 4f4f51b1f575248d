//! The observed Distribution, as the workarounds need it.

use crate::document::Node;
use crate::provider::common::managed;
use crate::provider::interface::Encoding;

pub const CONFIG: &str = "distributionConfig";
/// Where the status has the live configuration.
pub const ACCEPTED_PATH: &[&str] = &["atProvider", "distribution", CONFIG];

/// A configuration, or one place within it, in the spec and in the status.
#[derive(Clone, Copy)]
pub struct ObservedConfig<'a> {
    pub sent: Node<'a>,
    pub accepted: Node<'a>,
    /// Late initialisation reaches the API server, and not only the provider's memory.
    pub writes_back: bool,
    /// The provider has yet to look at `sent`.
    pub is_stale: bool,
    /// What `sent` has beyond what is wanted comes from a later pipeline step, and must stay.
    pub is_amended: bool,
}

impl<'a> ObservedConfig<'a> {
    pub fn of(encoding: &Encoding<'a>) -> Self {
        let distribution = encoding.observed;
        Self {
            sent: managed::spec(distribution).get(CONFIG),
            accepted: distribution.status.at(ACCEPTED_PATH),
            writes_back: managed::allows(distribution, "LateInitialize"),
            is_stale: distribution.is_stale,
            is_amended: encoding.is_amended,
        }
    }

    pub fn at(self, path: &[&str]) -> Self {
        Self {
            sent: self.sent.at(path),
            accepted: self.accepted.at(path),
            ..self
        }
    }
}
