//! What `check` has to say of one document.

use serde_json::Value;

use super::usage::Usage;
use crate::document::{Diagnostic, Path};

#[derive(Default)]
pub struct Report {
    pub findings: Vec<Diagnostic>,
    /// How many more errors there are than `findings` holds.
    pub omitted_errors: usize,
    pub passed_over: Vec<UncheckedPart>,
    pub usage: Usage,
    /// The document with its Distributions in their stable form, if it has any.
    pub stable: Option<Value>,
}

pub struct UncheckedPart {
    pub path: Path,
    pub reason: &'static str,
}

impl Report {
    pub(super) fn of(findings: Vec<Diagnostic>) -> Self {
        Self {
            findings,
            ..Self::default()
        }
    }

    /// Adds findings whose paths start at `outer`.
    pub(super) fn add_within(&mut self, outer: &Path, findings: Vec<Diagnostic>) {
        for finding in findings {
            self.findings.push(finding.moved(|path| outer.join(path.clone())));
        }
    }

    pub(super) fn pass_over(&mut self, path: Path, reason: &'static str) {
        self.passed_over.push(UncheckedPart { path, reason });
    }

    /// By place, with each fault once.
    pub(super) fn sort(&mut self) {
        self.findings.sort();
        self.findings
            .dedup_by(|later, first| later.path == first.path && later.fault == first.fault);
    }
}

/// Adds those of `more` whose place has no finding as grave yet, since one mistake often shows in several ways.
pub fn add_elsewhere(findings: &mut Vec<Diagnostic>, mut more: Vec<Diagnostic>) {
    more.retain(|new| !findings.iter().any(|known| covers(known, new)));
    findings.extend(more);
}

fn covers(known: &Diagnostic, new: &Diagnostic) -> bool {
    known.path.overlaps(&new.path) && known.severity.is_at_least_as_grave_as(new.severity)
}
