//! Errors and warnings. Each has a path, a fault that says what is wrong, and a fix that says what to do.
//!
//! `#[cold]` keeps the reporting code off the path that a valid site takes, which makes calls faster.

use std::fmt;

use super::code::{Code, Severity};
use super::path::Path;

/// How many errors are kept, and how many warnings.
const MAX_KEPT: usize = 100;

/// One error or warning. Diagnostics sort by their paths.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    pub path: Path,
    pub fault: String,
    pub fix: String,
    pub severity: Severity,
    pub code: Code,
}

impl Diagnostic {
    #[cold]
    pub fn refusal(code: Code, path: impl Into<Path>, fault: impl Into<String>, fix: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            fault: fault.into(),
            fix: fix.into(),
            severity: Severity::Refused,
            code,
        }
    }

    pub fn warning(code: Code, path: impl Into<Path>, fault: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::refusal(code, path, fault, fix).with_severity(Severity::Warning)
    }

    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// The same diagnostic with its path translated by `to`, such as into another document's field names.
    pub fn moved(self, to: impl FnOnce(&Path) -> Path) -> Self {
        Self {
            path: to(&self.path),
            ..self
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}; {}", self.path, self.fault, self.fix)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// How many errors came after `errors` was full.
    pub omitted_errors: usize,
}

impl Diagnostics {
    #[cold]
    pub fn add(&mut self, diagnostic: Diagnostic) {
        if diagnostic.severity != Severity::Refused {
            if self.warnings.len() < MAX_KEPT {
                self.warnings.push(diagnostic);
            }
        } else if self.is_full() {
            self.omitted_errors += 1;
        } else {
            self.errors.push(diagnostic);
        }
    }

    #[cold]
    pub fn error(&mut self, code: Code, path: impl Into<Path>, fault: impl Into<String>, fix: impl Into<String>) {
        self.add(Diagnostic::refusal(code, path, fault, fix));
    }

    #[cold]
    pub fn warn(&mut self, code: Code, path: impl Into<Path>, fault: impl Into<String>, fix: impl Into<String>) {
        self.add(Diagnostic::warning(code, path, fault, fix));
    }

    pub fn extend(&mut self, other: Self) {
        for diagnostic in other.errors.into_iter().chain(other.warnings) {
            self.add(diagnostic);
        }
        self.omitted_errors += other.omitted_errors;
    }

    /// Whether further errors are only counted, so that work on a good hint would be wasted.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MAX_KEPT
    }

    /// Sorts and removes duplicates. Fields arrive in any order, and the same errors must give the same message.
    pub fn sort(&mut self) {
        for list in [&mut self.errors, &mut self.warnings] {
            list.sort();
            list.dedup();
        }
    }
}
