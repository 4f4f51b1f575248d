//! A provider's oddity, declared once. Refusals and reports print this text.

use crate::cloudfront::{Place, Violation};
use crate::plan::Held;

pub struct Quirk {
    pub reason: &'static str,
    pub fix: &'static str,
}

impl Quirk {
    pub fn at(&self, place: Place, field: &'static str) -> Violation {
        place.violation(field, self.reason, self.fix)
    }

    /// For a field of the behavior with this pattern, or of the default behavior if it is empty.
    pub fn holds_in(&self, pattern: &str, field: &str) -> Held {
        match pattern {
            "" => self.holds(format!("defaultCacheBehavior.{field}")),
            _ => self.holds(format!("cacheBehaviors[/{}].{field}", crate::cloudfront::pattern::bare(pattern))),
        }
    }

    pub fn holds(&self, field: impl Into<String>) -> Held {
        Held { field: field.into(), reason: self.reason, fix: self.fix }
    }
}
