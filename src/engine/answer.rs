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
    /// `None` leaves the resource's readiness as an earlier step set it.
    pub ready: Option<bool>,
}

/// The result of one call. With errors in `diagnostics`, only `conditions` and `requirements` are filled, since a
/// refusal changes nothing.
#[derive(Default)]
pub struct Answer {
    pub diagnostics: Diagnostics,
    pub resources: Vec<Desired>,
    pub status: Option<Value>,
    /// The rollout is not done, so the composite is not ready even if every existing resource is.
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

    /// Keeps only the diagnostics and the requirements, and sets the conditions of a refusal.
    pub(super) fn into_refusal(self) -> Self {
        Self {
            conditions: conditions::refused(&self.diagnostics),
            diagnostics: self.diagnostics,
            requirements: self.requirements,
            ..Self::default()
        }
    }
}
