//! A provider's oddity, declared once. Refusals and reports print this text.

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

    /// For a field of the behavior with this pattern, or of the default behavior if it is empty.
    pub fn in_behavior(&self, pattern: &str, field: &'static str) -> Diagnostic {
        let behavior = match pattern {
            "" => Path::from("defaultCacheBehavior"),
            _ => Path::from("cacheBehaviors").named(format!("/{}", crate::cloudfront::pattern::bare(pattern))),
        };
        self.at(behavior.join(field))
    }
}
