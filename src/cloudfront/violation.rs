//! A fault in a distribution, placed so that each caller can spell the path its own way.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Top,
    Origin(usize),
    Group(usize),
    DefaultBehavior,
    Behavior(usize),
    ErrorResponse(usize),
}

#[derive(Clone, Debug)]
pub struct Violation {
    pub place: Place,
    /// The Website's name for the field.
    pub field: &'static str,
    pub fault: String,
    pub fix: String,
}

impl Place {
    pub fn violation(self, field: &'static str, fault: impl Into<String>, fix: impl Into<String>) -> Violation {
        Violation { place: self, field, fault: fault.into(), fix: fix.into() }
    }
}
