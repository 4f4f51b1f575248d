//! What the checks find in one function.

use std::collections::BTreeMap;

/// For one function. More would crowd the site's other findings out of its condition.
const MAX_REPORTED: usize = 5;

/// From the gravest down.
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
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub effect: Effect,
    /// In bytes.
    pub offset: u32,
    pub what: String,
    pub fix: &'static str,
}

/// Each problem once, at the first place where it was found.
#[derive(Default)]
pub struct Problems(BTreeMap<(Effect, String), (u32, &'static str)>);

impl Problems {
    pub fn add(&mut self, effect: Effect, offset: u32, what: String, fix: &'static str) {
        self.0.entry((effect, what)).or_insert((offset, fix));
    }

    pub fn add_lacking(&mut self, effect: Effect, offset: u32, feature: &str, fix: &'static str) {
        let lacks = if effect.fails_every_request() {
            "lacks"
        } else {
            "is not known to have"
        };
        self.add(
            effect,
            offset,
            format!("has {feature}, which CloudFront's runtime {lacks}"),
            fix,
        );
    }

    pub fn gravest(self) -> Vec<Problem> {
        let all = self.0.into_iter().map(|((effect, what), (offset, fix))| Problem {
            effect,
            offset,
            what,
            fix,
        });
        let mut all: Vec<_> = all.collect();
        all.sort();
        all.truncate(MAX_REPORTED);
        all
    }
}
