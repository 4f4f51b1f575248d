//! The three conditions. They are always sent, since Crossplane keeps one that is left out.

use crate::document::{Diagnostic, Diagnostics, Node, join_capped};
use crate::rollout::{Phase, Progress};

pub const VALID: &str = "Valid";
pub const DEPLOYED: &str = "Deployed";
pub const STABLE: &str = "Stable";

pub struct Condition {
    pub name: &'static str,
    /// `None` is Unknown.
    pub status: Option<bool>,
    pub reason: &'static str,
    pub message: String,
    /// It is worth an event: it tells of trouble that the composite does not show yet.
    pub is_news: bool,
}

impl Condition {
    fn new(name: &'static str, status: Option<bool>, reason: &'static str, message: String, is_trouble: bool) -> Self {
        Self {
            name,
            status,
            reason,
            message,
            is_news: is_trouble,
        }
    }

    /// Crossplane turns every result into an event, so only a changed text may be one.
    pub fn compare_with(&mut self, composite: Node) {
        let mut shown = composite.at(&["status", "conditions"]).items();
        self.is_news &=
            !shown.any(|shown| shown.get("type").text() == self.name && shown.get("message").text() == self.message);
    }
}

pub fn refused(found: &Diagnostics) -> Vec<Condition> {
    let unknown = |name| {
        Condition::new(
            name,
            None,
            "Invalid",
            "nothing changes until Valid is True".to_owned(),
            false,
        )
    };
    vec![
        Condition::new(
            VALID,
            Some(false),
            "Invalid",
            join_capped(&found.errors, found.uncounted),
            false,
        ),
        unknown(DEPLOYED),
        unknown(STABLE),
    ]
}

pub fn valid(warnings: &[Diagnostic]) -> Condition {
    let reason = if warnings.is_empty() { "Valid" } else { "Warnings" };
    Condition::new(
        VALID,
        Some(true),
        reason,
        join_capped(warnings, 0),
        !warnings.is_empty(),
    )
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
    Condition::new(
        DEPLOYED,
        Some(progress.is_done()),
        reason,
        join_capped(&progress.lines(), 0),
        progress.phase.is_stuck(),
    )
}

/// `stuck` is what the provider will not apply, and `rewritten` what something else writes.
pub fn stable(stuck: Vec<Diagnostic>, rewritten: Vec<Diagnostic>) -> Condition {
    let reason = match (stuck.is_empty(), rewritten.is_empty()) {
        (true, true) => "Stable",
        (false, _) => "CannotApply",
        (true, false) => "Rewritten",
    };
    let mut all = [stuck, rewritten].concat();
    all.sort();
    all.dedup();
    Condition::new(
        STABLE,
        Some(all.is_empty()),
        reason,
        join_capped(&all, 0),
        !all.is_empty(),
    )
}
