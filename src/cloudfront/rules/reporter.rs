//! Lets a rule name a field without knowing which origin or behavior it is looking at.

use crate::cloudfront::config::Place;
use crate::document::{Code, Diagnostic};

/// Adds diagnostics about the fields of one part of a distribution.
pub struct Reporter<'a> {
    place: Place,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a> Reporter<'a> {
    pub fn new(place: Place, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Self { place, diagnostics }
    }

    /// Adds a diagnostic whose path is relative to `place`.
    #[cold]
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let placed = diagnostic.moved(|field| self.place.path(field.clone()));
        self.diagnostics.push(placed);
    }

    #[cold]
    pub fn refuse(&mut self, code: Code, field: &'static str, fault: impl Into<String>, fix: impl Into<String>) {
        self.add(Diagnostic::refusal(code, field, fault, fix));
    }

    #[cold]
    pub fn warn(&mut self, code: Code, field: &'static str, fault: impl Into<String>, fix: impl Into<String>) {
        self.add(Diagnostic::warning(code, field, fault, fix));
    }
}
