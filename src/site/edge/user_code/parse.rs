//! Parses a user's code, with bounds on the stack and the work.
//!
//! The parser recurses, and reads some parentheses twice. So it gets a stack that fits the code, and a budget.

use oxc_allocator::Allocator;
use oxc_parser::{Parser, ParserReturn};
use oxc_span::SourceType;

/// The most bytes that the parser may read for one function.
pub const FUNCTION_BUDGET: usize = 250_000;
/// Each byte can open a level of nesting. Only the part of a stack that is used takes memory.
/// The figure fits an unoptimised parser, whose frames are four times as large.
const STACK_PER_BYTE: usize = 16 << 10;
const LEAST_STACK: usize = 128 << 10;

/// An expression can follow these, so a parenthesis after one is not a call.
const BEFORE_EXPRESSIONS: [&str; 10] = [
    "async", "case", "default", "do", "else", "in", "of", "return", "throw", "yield",
];
/// After names and commas, each of these ends a list of parameters, or shows that there is none.
const AFTER_PARAMETERS: [&str; 14] = [")", "==", "!", "<", ">", "&", "|", "+", "-", "*", "%", "'", "\"", "?"];

/// Parses `code`, and gives the result to `read`. Only for code whose `max_bytes_read` is within the budget. `read`
/// runs on the larger stack too.
pub fn with_syntax_tree<T>(code: &str, read: impl FnOnce(ParserReturn) -> T) -> T {
    let stack = LEAST_STACK + code.len() * STACK_PER_BYTE;
    stacker::maybe_grow(stack, stack, || {
        let allocator = Allocator::default();
        read(Parser::new(&allocator, code, SourceType::unambiguous()).parse())
    })
}

/// The most bytes that the parser may read.
///
/// What looks like an arrow function's parameters is read again if it is not, and so is all that is nested in it.
pub fn max_bytes_read(code: &str) -> usize {
    let is_read_again = |offset: &usize| may_start_an_expression(&code[..*offset]) && may_nest(&code[offset + 1..]);
    let parentheses = code.match_indices('(').map(|(offset, _)| offset);
    code.len() * (1 + parentheses.filter(is_read_again).count())
}

fn may_start_an_expression(before: &str) -> bool {
    let before = before.trim_end_matches(' ');
    let rest = before.trim_end_matches(is_in_name);
    let word = &before[rest.len()..];
    word.is_empty() || BEFORE_EXPRESSIONS.contains(&word) || rest.ends_with(['\\', '}'])
}

/// Whether what follows a parenthesis could be parameters with other code nested in them. Parameters hold other code
/// only in a default value or a pattern.
fn may_nest(inside: &str) -> bool {
    let rest = inside.trim_start_matches(|character| is_in_name(character) || " \n,.".contains(character));
    !AFTER_PARAMETERS.iter().any(|end| rest.starts_with(end))
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_$".contains(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_read_again_and_again_is_over_the_budget() {
        for (part, is_over) in [
            ("(a=", true),
            ("(a, b = ", true),
            ("(a/**/=", true),
            ("([", true),
            ("(", true),
            ("(...{a:", true),
            ("f(a=", false),
            ("x = (a.b || c);", false),
            ("x = (a, b) => 1;", false),
        ] {
            assert_eq!(max_bytes_read(&part.repeat(500)) > FUNCTION_BUDGET, is_over, "{part}");
        }
    }
}
