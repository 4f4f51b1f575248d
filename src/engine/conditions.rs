//! The composite's three conditions. They are always sent, since Crossplane keeps the old value of a condition that is
//! left out.

use crate::document::{Diagnostic, Diagnostics, Node, join_capped};
use crate::rollout::{Phase, Progress};

pub const VALID: &str = "Valid";
pub const DEPLOYED: &str = "Deployed";
pub const STABLE: &str = "Stable";

pub struct Condition {
    pub name: &'static str,
    /// `None` means Unknown.
    pub status: Option<bool>,
    pub reason: &'static str,
    pub message: String,
    /// Whether to emit an event: the condition reports a problem that the composite does not show yet.
    pub needs_event: bool,
}

impl Condition {
    /// Clears `needs_event` if the composite already shows this message, since Crossplane turns every result into an
    /// event.
    pub(super) fn skip_event_if_shown(&mut self, composite: Node) {
        let is_same =
            |shown: Node| shown.get("type").text() == self.name && shown.get("message").text() == self.message;
        if self.needs_event && composite.at(&["status", "conditions"]).items().any(is_same) {
            self.needs_event = false;
        }
    }
}

/// Why `Stable` is False.
#[derive(Default)]
pub struct Instability {
    /// The settings that the provider will not apply.
    pub held: Vec<Diagnostic>,
    /// The fields that another writer keeps changing.
    pub rewritten: Vec<Diagnostic>,
}

impl Instability {
    pub fn is_empty(&self) -> bool {
        self.held.is_empty() && self.rewritten.is_empty()
    }

    /// Both lists, in the order of the condition's message.
    pub fn sorted(&self) -> Vec<&Diagnostic> {
        let mut all: Vec<_> = self.held.iter().chain(&self.rewritten).collect();
        all.sort();
        all.dedup();
        all
    }
}

/// All three conditions, for a call that has errors.
pub fn refused(diagnostics: &Diagnostics) -> Vec<Condition> {
    let invalid = Condition {
        name: VALID,
        status: Some(false),
        reason: "Invalid",
        message: join_capped(&diagnostics.errors, diagnostics.omitted_errors),
        needs_event: false,
    };
    let unknown = |name| Condition {
        name,
        status: None,
        reason: "Invalid",
        message: "nothing changes until Valid is True".to_owned(),
        needs_event: false,
    };
    vec![invalid, unknown(DEPLOYED), unknown(STABLE)]
}

pub fn valid(warnings: &[Diagnostic]) -> Condition {
    Condition {
        name: VALID,
        status: Some(true),
        reason: if warnings.is_empty() { "Valid" } else { "Warnings" },
        message: join_capped(warnings, 0),
        needs_event: !warnings.is_empty(),
    }
}

pub fn deployed(progress: &Progress) -> Condition {
    let reason = match progress.phase {
        Phase::Deployed => "Deployed",
        Phase::Disabled => "Disabled",
        Phase::Observed => "Observed",
        Phase::Paused => "Paused",
        Phase::Waiting => "Waiting",
        Phase::AdoptionBlocked => "AdoptionBlocked",
        Phase::Failed => "Failed",
    };
    Condition {
        name: DEPLOYED,
        status: Some(progress.is_done()),
        reason,
        message: join_capped(&progress.lines(), 0),
        needs_event: progress.phase.is_stuck(),
    }
}

pub fn stable(instability: &Instability) -> Condition {
    let reason = if !instability.held.is_empty() {
        "CannotApply"
    } else if !instability.rewritten.is_empty() {
        "Rewritten"
    } else {
        "Stable"
    };
    Condition {
        name: STABLE,
        status: Some(instability.is_empty()),
        reason,
        message: join_capped(&instability.sorted(), 0),
        needs_event: !instability.is_empty(),
    }
}
