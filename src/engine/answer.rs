//! What the engine answers to a call.

use serde_json::Value;

use super::conditions::{self, Condition, Instability};
use super::requirements::Requirement;
use crate::document::{Diagnostics, Object};
use crate::rollout::Obstacle;

/// A composed resource that should exist.
pub struct Desired {
    pub key: String,
    pub object: Object,
    /// `None` leaves its readiness as an earlier step set it.
    pub ready: Option<bool>,
}

/// With errors in `diagnostics`, only `conditions` and `requirements` are filled: a refusal changes nothing.
#[derive(Default)]
pub struct Answer {
    pub diagnostics: Diagnostics,
    pub resources: Vec<Desired>,
    pub status: Option<Value>,
    /// Something is held back, so the composite is not ready even if all that exists is.
    pub is_waiting: bool,
    /// What the site waits for may come without an event on the composite, so Crossplane should call again soon.
    pub expects_progress: bool,
    pub conditions: Vec<Condition>,
    pub requirements: Vec<Requirement>,
    /// The lines of the `Deployed` condition that waiting will not clear.
    pub obstacles: Vec<Obstacle>,
    /// What the `Stable` condition reports.
    pub instability: Instability,
}

impl Answer {
    pub fn is_refused(&self) -> bool {
        !self.diagnostics.errors.is_empty()
    }

    /// Drops all that would change something.
    pub(super) fn into_refusal(self) -> Self {
        Self {
            conditions: conditions::refused(&self.diagnostics),
            diagnostics: self.diagnostics,
            requirements: self.requirements,
            ..Self::default()
        }
    }
}
