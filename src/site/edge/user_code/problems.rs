//! What the checks find in one function.

use std::collections::BTreeMap;

use crate::document::{Code, Diagnostic, Path};

pub const NO_HANDLER: &str = "defines no handler";
pub const WRITE_A_HANDLER: &str = "write `function handler(event) { … }` at its top level";
pub const TEST_IT: &str = "test it with `aws cloudfront test-function`";

/// The most problems to report for one function. More would crowd the site's other findings out of its condition.
const MAX_REPORTED: usize = 5;

/// What a problem does to the function.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    NotJavaScript,
    NoHandler,
    /// It is JavaScript, but the runtime cannot compile it, or its top level throws.
    CannotLoad,
    MayFail,
    Unchecked,
}

impl Effect {
    pub fn fails_every_request(self) -> bool {
        matches!(self, Self::NotJavaScript | Self::NoHandler | Self::CannotLoad)
    }

    /// The gravest has the lowest rank.
    fn rank(self) -> u8 {
        match self {
            Self::NotJavaScript => 0,
            Self::NoHandler => 1,
            Self::CannotLoad => 2,
            Self::MayFail => 3,
            Self::Unchecked => 4,
        }
    }
}

pub struct Problem {
    pub effect: Effect,
    /// In bytes.
    offset: u32,
    what: String,
    fix: &'static str,
}

impl Problem {
    /// `source` is the text that was parsed.
    pub fn into_diagnostic(self, source: &str, path: Path) -> Diagnostic {
        let before = source.bytes().take(self.offset as usize);
        let line = 1 + before.filter(|byte| *byte == b'\n').count();
        let what = self.what;
        let (code, fault) = match self.effect {
            Effect::NotJavaScript => (Code::Malformed, format!("is not JavaScript: line {line}: {what}")),
            Effect::NoHandler => (Code::Missing, what),
            Effect::CannotLoad => (
                Code::CannotServe,
                format!("line {line} {what}, so every request would fail"),
            ),
            Effect::MayFail => (Code::CannotServe, format!("line {line} {what}, so requests may fail")),
            Effect::Unchecked => (Code::Unchecked, what),
        };
        if self.effect.fails_every_request() {
            Diagnostic::refusal(code, path, fault, self.fix)
        } else {
            Diagnostic::warning(code, path, fault, self.fix)
        }
    }
}

/// Each problem once, at the first place where it was found.
#[derive(Default)]
pub struct Problems(BTreeMap<(Effect, String), Problem>);

impl Problems {
    pub fn add(&mut self, effect: Effect, offset: u32, what: String, fix: &'static str) {
        let key = (effect, what.clone());
        self.0.entry(key).or_insert(Problem {
            effect,
            offset,
            what,
            fix,
        });
    }

    /// The code uses a feature that the runtime lacks, or may lack.
    pub fn add_lacking(&mut self, effect: Effect, offset: u32, feature: &str, fix: &'static str) {
        let lacks = if effect.fails_every_request() {
            "lacks"
        } else {
            "is not known to have"
        };
        let what = format!("has {feature}, which CloudFront's runtime {lacks}");
        self.add(effect, offset, what, fix);
    }

    /// The problems to report, the gravest first.
    pub fn gravest(self) -> Vec<Problem> {
        let mut all: Vec<_> = self.0.into_values().collect();
        all.sort_by_key(|problem| (problem.effect.rank(), problem.offset));
        all.truncate(MAX_REPORTED);
        all
    }
}
