//! The result of checking one document.

use serde_json::Value;

use super::usage::Usage;
use crate::document::{Diagnostic, Path};

#[derive(Default)]
pub struct Report {
    pub findings: Vec<Diagnostic>,
    /// How many more errors there are than `findings` holds.
    pub omitted_errors: usize,
    /// The parts of the document that were skipped.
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

    /// Sorts the findings by path, and removes repeats of a fault at one path.
    pub(super) fn sort(&mut self) {
        self.findings.sort();
        self.findings
            .dedup_by(|later, first| later.path == first.path && later.fault == first.fault);
    }
}

/// Adds each finding in `more`, unless an overlapping path already has a finding that is at least as severe. One
/// mistake often shows in several ways.
pub fn add_unless_covered(findings: &mut Vec<Diagnostic>, mut more: Vec<Diagnostic>) {
    more.retain(|new| !findings.iter().any(|known| covers(known, new)));
    findings.extend(more);
}

fn covers(known: &Diagnostic, new: &Diagnostic) -> bool {
    known.path.overlaps(&new.path) && known.severity.is_at_least(new.severity)
}
