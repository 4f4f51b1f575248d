//! Something that a provider cannot do, declared once with the text that reports it.

use crate::cloudfront::PathPattern;
use crate::document::{Code, Diagnostic, Path};

pub struct Quirk {
    pub code: Code,
    pub reason: &'static str,
    pub fix: &'static str,
}

impl Quirk {
    pub fn at(&self, path: impl Into<Path>) -> Diagnostic {
        Diagnostic::refusal(self.code, path, self.reason, self.fix)
    }

    pub fn in_behavior(&self, pattern: &PathPattern, field: &'static str) -> Diagnostic {
        self.at(pattern.path().join(field))
    }
}
