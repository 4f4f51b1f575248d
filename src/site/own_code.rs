//! Parses the functions that a site writes itself. CloudFront publishes one that cannot run, and then fails each request.
//!
//! The parser recurses, and reads some parentheses twice. So it gets a stack that fits the code, and a budget.

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::Program;
use oxc_ast_visit::Visit;
use oxc_parser::{Parser, ParserReturn};
use oxc_span::{GetSpan, SourceType};

use super::behaviors::BehaviorNotes;
use crate::api::parameters::Function;
use crate::document::{Code, Diagnostic, Diagnostics, Path, Severity};

/// Each byte can open a level of nesting. Only the part of a stack that is used takes memory.
const STACK_PER_BYTE: usize = if cfg!(debug_assertions) { 16 << 10 } else { 4 << 10 };
const LEAST_STACK: usize = 128 << 10;
/// In bytes that may be read, for one function and for all of a site's.
const FUNCTION_BUDGET: usize = 250_000;
const SITE_BUDGET: usize = 500_000;

/// An expression can follow these, so a parenthesis after one is not a call.
const BEFORE_EXPRESSIONS: [&str; 10] =
    ["async", "case", "default", "do", "else", "in", "of", "return", "throw", "yield"];

#[derive(Debug, PartialEq)]
enum Trouble {
    Syntax(String),
    /// Sound JavaScript that CloudFront's runtime lacks.
    Unsupported(&'static str),
}

/// Returns for each whether it has been parsed, and is JavaScript.
pub fn check(functions: &[Function], notes: &[BehaviorNotes], found: &mut Diagnostics) -> Vec<bool> {
    let (mut budget, mut parsed) = (SITE_BUDGET, vec![false; functions.len()]);
    for (index, Function { name, code, .. }) in functions.iter().enumerate() {
        let (path, code) = (|| Path::from("functions").index(index).field("code"), code.as_deref().unwrap_or_default());
        let work = most_work(code);
        if work > budget.min(FUNCTION_BUDGET) {
            let fault = "is too intricate to check for mistakes";
            found.warn(Code::Unchecked, path(), fault, "test it with `aws cloudfront test-function`");
            continue;
        }
        budget -= work;
        let trouble = first_trouble(code);
        parsed[index] = !matches!(trouble, Some((_, Trouble::Syntax(_))));
        let Some((offset, trouble)) = trouble else { continue };
        let line = code.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1;
        let is_attached = notes.iter().flat_map(|notes| &notes.functions).any(|attached| attached.function == *name);
        found.add(match trouble {
            Trouble::Syntax(fault) => {
                let severity = if is_attached { Severity::Refused } else { Severity::Warning };
                let fault = format!("is not JavaScript: line {line}: {fault}");
                Diagnostic::refusal(Code::Malformed, path(), fault, "correct it").with_severity(severity)
            }
            Trouble::Unsupported(what) => {
                let fault = format!("line {line} has {what}, which CloudFront's runtime lacks");
                Diagnostic::warning(Code::CannotServe, path(), fault, "write it in ES 5.1")
            }
        });
    }
    parsed
}

/// What may be an arrow function's parameters is read again if it is not, and so is all that is nested in it.
fn most_work(code: &str) -> usize {
    let may_be_parameters = |(offset, _): &(usize, &str)| {
        let before = code[..*offset].trim_end_matches(' ');
        let rest =
            before.trim_end_matches(|character: char| character.is_ascii_alphanumeric() || "_$".contains(character));
        let word = &before[rest.len()..];
        word.is_empty() || BEFORE_EXPRESSIONS.contains(&word) || rest.ends_with(['\\', '}'])
    };
    code.len() * (1 + code.match_indices('(').filter(may_be_parameters).count())
}

/// Only for code whose `most_work` is within the budget.
pub fn with_syntax_tree<T>(code: &str, read: impl FnOnce(&ParserReturn) -> T) -> T {
    let stack = LEAST_STACK + code.len() * STACK_PER_BYTE;
    stacker::maybe_grow(stack, stack, || {
        let allocator = Allocator::default();
        read(&Parser::new(&allocator, code, SourceType::unambiguous()).parse())
    })
}

/// With its offset in bytes.
fn first_trouble(code: &str) -> Option<(usize, Trouble)> {
    with_syntax_tree(code, |parsed| match parsed.diagnostics.first() {
        Some(error) => {
            let offset = error.labels.iter().map(|label| label.offset() as usize).max().unwrap_or_default();
            Some((offset, Trouble::Syntax(error.message.chars().take(100).collect())))
        }
        None => first_unsupported(&parsed.program),
    })
}

fn first_unsupported(program: &Program) -> Option<(usize, Trouble)> {
    struct Finder(Option<(usize, Trouble)>);

    impl<'a> Visit<'a> for Finder {
        fn enter_node(&mut self, node: AstKind<'a>) {
            let what = match node {
                AstKind::Class(_) => "a class",
                AstKind::ChainExpression(_) => "?.",
                AstKind::ObjectPattern(_)
                | AstKind::ArrayPattern(_)
                | AstKind::ObjectAssignmentTarget(_)
                | AstKind::ArrayAssignmentTarget(_) => "destructuring",
                _ => return,
            };
            self.0.get_or_insert((node.span().start as usize, Trouble::Unsupported(what)));
        }
    }

    let mut finder = Finder(None);
    finder.visit_program(program);
    finder.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cloudfront::values::MAX_FUNCTION_BYTES;

    #[test]
    fn what_the_runtime_has_is_no_trouble() {
        for code in [
            "import cf from 'cloudfront'; const store = cf.kvs(); async function handler(e) { return await store.get(`${e.a}`); }",
            "var crypto = require('crypto'); function handler(e) { return /[)}]/.test('(') ? [1].map((n) => n / 2) : e; }",
            "function handler(e, ...rest) { var package = 1; return e.a ?.5 : package; } // class",
        ] {
            assert_eq!(first_trouble(code), None, "{code}");
        }
    }

    #[test]
    fn no_nesting_that_fits_a_function_overflows_the_stack() {
        for level in [
            "(", "[", "{", "!", "f(", "a=", "a=>", "a?", "`${", "({a:", "[...", "if(a)", "new ", "a:", "a.", "1+",
            "a**",
        ] {
            let code = level.repeat(MAX_FUNCTION_BYTES / level.len() - 1);
            for code in [format!("{code}a"), format!("{}a{}", &code[..code.len() / 2], "]".repeat(code.len() / 2))] {
                if most_work(&code) <= FUNCTION_BUDGET {
                    first_trouble(&code);
                }
            }
        }
        assert!(most_work(&"(a=".repeat(500)) > FUNCTION_BUDGET, "what is read again and again is not read at all");
    }
}
