//! Checks the functions that a site writes itself. CloudFront publishes one that cannot run, and then fails each request.
//!
//! CloudFront's runtime behaves like njs 0.7.9, and `tests/suite/scripts/runtime.rs` holds these checks to that engine.
//! What would fail every request is refused. What fails only some, or what CloudFront may have gained, is a warning.

mod constructs;
mod early_errors;
mod names;
pub mod parse;
mod problems;
mod regular_expressions;

use super::behaviors::BehaviorNotes;
use crate::api::parameters::Function;
use crate::cloudfront::values::RUNTIME;
use crate::document::{Code, Diagnostic, Diagnostics, Path, Severity};
use problems::{Effect, Problem, Problems};

/// In bytes that may be read, for all of a site's functions.
const SITE_BUDGET: usize = 500_000;
/// CloudFront runs all code in strict mode. This adds no line, so line numbers stay right.
const STRICT: &str = "'use strict';";
pub const NO_HANDLER: &str = "defines no handler";
pub const WRITE_A_HANDLER: &str = "write `function handler(event) { … }` at its top level";
const TEST_IT: &str = "test it with `aws cloudfront test-function`";
const USE_SECOND_RUNTIME: &str = "remove runtime, so that the function runs on cloudfront-js-2.0";

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    /// It was over the budget, and has not been parsed.
    Unread,
    /// It would fail every request. That has been reported.
    Broken,
    Loads,
}

/// The first runtime lacks some of what the second has.
#[derive(Clone, Copy, PartialEq)]
enum Runtime {
    First,
    Second,
}

/// Returns a verdict for each of `functions`.
pub fn check(functions: &[Function], notes: &[BehaviorNotes], found: &mut Diagnostics) -> Vec<Verdict> {
    let mut budget = SITE_BUDGET;
    let mut verdicts = Vec::new();
    for (index, function) in functions.iter().enumerate() {
        let path = || Path::from("functions").index(index).field("code");
        let code = function.code.as_deref().unwrap_or_default();
        let work = parse::most_work(code);
        if work > budget.min(parse::FUNCTION_BUDGET) {
            found.warn(
                Code::Unchecked,
                path(),
                "is too intricate to check for mistakes",
                TEST_IT,
            );
            verdicts.push(Verdict::Unread);
            continue;
        }
        budget -= work;

        let is_second = function.runtime.as_ref().is_none_or(|runtime| runtime.0 == RUNTIME);
        let source = [STRICT, code].concat();
        let problems = problems_in(&source, if is_second { Runtime::Second } else { Runtime::First }).gravest();
        let is_broken = problems.iter().any(|problem| problem.effect.fails_every_request());
        verdicts.push(if is_broken { Verdict::Broken } else { Verdict::Loads });

        // A function that no request reaches harms nobody.
        let is_harmless = is_broken && !is_attached(function, notes);
        for problem in problems {
            let diagnostic = describe(problem, &source, path());
            found.add(if is_harmless {
                diagnostic.with_severity(Severity::Warning)
            } else {
                diagnostic
            });
        }
    }
    verdicts
}

pub fn is_attached(function: &Function, notes: &[BehaviorNotes]) -> bool {
    notes
        .iter()
        .flat_map(|notes| &notes.functions)
        .any(|association| association.function == function.name)
}

fn problems_in(source: &str, runtime: Runtime) -> Problems {
    parse::with_syntax_tree(source, |mut parsed| {
        let mut problems = Problems::default();
        if !early_errors::check_grammar(&parsed, &mut problems) {
            return problems;
        }
        constructs::check(&parsed.program, runtime, &mut problems);
        early_errors::treat_as_script(&mut parsed.program);
        if let Some(semantic) = early_errors::check_scopes(&parsed.program, &mut problems) {
            names::check(&parsed.program, semantic.scoping(), runtime, &mut problems);
        }
        problems
    })
}

fn describe(
    Problem {
        offset,
        effect,
        what,
        fix,
    }: Problem,
    source: &str,
    path: Path,
) -> Diagnostic {
    let line = source
        .bytes()
        .take(offset as usize)
        .filter(|byte| *byte == b'\n')
        .count()
        + 1;
    let (code, fault) = match effect {
        Effect::NotJavaScript => (Code::Malformed, format!("is not JavaScript: line {line}: {what}")),
        Effect::NoHandler => (Code::Missing, what),
        Effect::CannotLoad => (
            Code::CannotServe,
            format!("line {line} {what}, so every request would fail"),
        ),
        Effect::MayFail => (Code::CannotServe, format!("line {line} {what}, so requests may fail")),
        Effect::Unchecked => (Code::Unchecked, what),
    };
    let severity = if effect.fails_every_request() {
        Severity::Refused
    } else {
        Severity::Warning
    };
    Diagnostic::refusal(code, path, fault, fix).with_severity(severity)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cloudfront::values::MAX_FUNCTION_BYTES;

    /// The test fails by overflowing its stack.
    #[test]
    fn no_nesting_that_fits_a_function_overflows_the_stack() {
        let open = [
            "!",
            "a=",
            "a=>",
            "a?",
            "if(a)",
            "new ",
            "a:",
            "a.",
            "1+",
            "a**",
            "(a)=>",
            "a?(b):(c)=>",
        ];
        let open = open.map(|level| ("", level, "", ""));
        let closed = [
            ("", "(", ")", ""),
            ("", "[", "]", ""),
            ("", "{", "}", ""),
            ("", "f(", ")", ""),
            ("", "(!", ")", ""),
            ("", "(a,b+", ")", ""),
            ("", "a?(b)=>", ":c", ""),
            ("", "`${", "}`", ""),
            ("", "({a:", "})", ""),
            ("", "[...", "]", ""),
            ("/", "(", ")", "/"),
            ("/", "a(", ")*", "/"),
            ("/", "[", "]", "/v"),
        ];
        for (start, level, close, end) in open.into_iter().chain(closed) {
            for close in ["", close] {
                let depth = (MAX_FUNCTION_BYTES - 4) / (level.len() + close.len());
                let code = [start, &level.repeat(depth), "a", &close.repeat(depth), end].concat();
                if parse::most_work(&code) <= parse::FUNCTION_BUDGET {
                    let problems = problems_in(&code, Runtime::Second).gravest();
                    assert!(!problems.is_empty(), "{level} is no function");
                }
            }
        }
    }
}
