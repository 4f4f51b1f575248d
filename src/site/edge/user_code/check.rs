//! Runs the checks on each of the user's functions, within a budget for the whole site.

use super::problems::{Problems, TEST_IT};
use super::runtime::Runtime;
use super::{constructs, early_errors, names, parse};
use crate::api::parameters::Function;
use crate::document::{Code, Diagnostics, Path, Severity};
use crate::site::behaviors::BehaviorNotes;

/// The most bytes that the parser may read, for all of a site's functions.
const SITE_BUDGET: usize = 500_000;
/// CloudFront runs all code in strict mode. This adds no line, so line numbers stay right.
const STRICT: &str = "'use strict';";

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    /// The code was over the budget.
    Unparsed,
    /// The code would fail every request. That has been reported.
    Broken,
    /// The runtime can load the code, as far as the checks can tell.
    Loads,
}

/// Returns a verdict for each of `functions`.
pub fn check(functions: &[Function], notes: &[BehaviorNotes], diagnostics: &mut Diagnostics) -> Vec<Verdict> {
    let mut budget = SITE_BUDGET;
    let mut verdicts = Vec::new();
    for (index, function) in functions.iter().enumerate() {
        let work = parse::max_bytes_read(code_of(function));
        if work > budget.min(parse::FUNCTION_BUDGET) {
            let fault = "is too intricate to check for mistakes";
            diagnostics.warn(Code::Unchecked, path_of_code(index), fault, TEST_IT);
            verdicts.push(Verdict::Unparsed);
        } else {
            budget -= work;
            verdicts.push(check_one(function, index, notes, diagnostics));
        }
    }
    verdicts
}

fn check_one(function: &Function, index: usize, notes: &[BehaviorNotes], diagnostics: &mut Diagnostics) -> Verdict {
    let source = [STRICT, code_of(function)].concat();
    let problems = problems_in(&source, Runtime::of(function)).gravest();
    let is_broken = problems.iter().any(|problem| problem.effect.fails_every_request());
    // A function that no request reaches harms nobody.
    let is_harmless = is_broken && !is_attached(function, notes);
    for problem in problems {
        let mut diagnostic = problem.into_diagnostic(&source, path_of_code(index));
        if is_harmless {
            diagnostic = diagnostic.with_severity(Severity::Warning);
        }
        diagnostics.add(diagnostic);
    }
    if is_broken { Verdict::Broken } else { Verdict::Loads }
}

fn code_of(function: &Function) -> &str {
    function.code.as_deref().unwrap_or_default()
}

fn path_of_code(index: usize) -> Path {
    Path::from("functions").index(index).field("code")
}

pub fn is_attached(function: &Function, notes: &[BehaviorNotes]) -> bool {
    let mut associations = notes.iter().flat_map(|notes| &notes.functions);
    associations.any(|association| association.function == function.name)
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
                if parse::max_bytes_read(&code) <= parse::FUNCTION_BUDGET {
                    let problems = problems_in(&code, Runtime::Second).gravest();
                    assert!(!problems.is_empty(), "{level} is no function");
                }
            }
        }
    }
}
