//! The runtime compiles each `/…/` with the function, using PCRE, which differs from JavaScript in both directions.

use oxc_allocator::Allocator;
use oxc_ast::ast::{RegExpFlags, RegExpLiteral};
use oxc_regular_expression::ast::{
    Character, CharacterClass, CharacterClassContents, CharacterKind, LookAroundAssertionKind,
};
use oxc_regular_expression::visit::{RegExpAstKind, Visit};
use oxc_regular_expression::{LiteralParser, Options};

use super::early_errors;
use super::problems::{Effect, Problems};

/// Possessive quantifiers, verbs, quoting and POSIX classes.
const PERL_SYNTAX: [&str; 7] = ["++", "*+", "?+", "}+", "(*", r"\Q", "[:"];
/// After a backslash JavaScript reads these letters literally, and PCRE rejects them.
const UNKNOWN_ESCAPES: &str = "ijlmqyFIJLMOTY";

pub fn check(literal: &RegExpLiteral, problems: &mut Problems) {
    let offset = literal.span.start;
    let flags = literal.regex.flags;
    if flags.intersects(RegExpFlags::U | RegExpFlags::V | RegExpFlags::D) {
        let feature = "a regular expression with the flag d, u or v";
        problems.add_lacking(Effect::CannotLoad, offset, feature, "remove the flag");
        return;
    }
    if flags.contains(RegExpFlags::S) {
        let feature = "a regular expression with the flag s";
        problems.add_lacking(Effect::MayFail, offset, feature, r"write [\s\S] for each dot");
    }
    let text = literal.regex.pattern.text.as_str();
    let allocator = Allocator::default();
    match LiteralParser::new(&allocator, text, None, Options::default()).parse() {
        Ok(pattern) => {
            let mut checker = PatternChecker {
                offset,
                problems,
                open_lookbehinds: 0,
            };
            checker.visit_pattern(&pattern);
        }
        Err(_) if may_be_perl(text) => {}
        Err(error) => early_errors::add_syntax_error(problems, offset, &error.message),
    }
}

/// Whether it has syntax that PCRE may take, though JavaScript does not.
fn may_be_perl(pattern: &str) -> bool {
    let mut groups = pattern.split("(?").skip(1);
    let has_perl_group = groups.any(|group| !group.starts_with([':', '=', '!', '<']));
    has_perl_group || PERL_SYNTAX.iter().any(|syntax| pattern.contains(syntax))
}

/// What it finds depends on the version of PCRE, which AWS does not name, so it only warns.
struct PatternChecker<'p> {
    offset: u32,
    problems: &'p mut Problems,
    open_lookbehinds: usize,
}

impl<'a> Visit<'a> for PatternChecker<'_> {
    fn enter_node(&mut self, node: RegExpAstKind<'a>) {
        if is_lookbehind(node) {
            self.open_lookbehinds += 1;
        }
        let (feature, fix) = match node {
            RegExpAstKind::CharacterClass(class) if class.body.is_empty() => {
                ("[] or [^] in a regular expression", r"write [\s\S] for any character")
            }
            RegExpAstKind::CharacterClass(class) if has_range_of_classes(class) => {
                (r"a dash beside \w, \d or \s within [ ]", "move the dash to the end")
            }
            RegExpAstKind::Quantifier(repeat) if self.open_lookbehinds > 0 && repeat.max != Some(repeat.min) => {
                ("a lookbehind of varying length", "match that part in a group")
            }
            RegExpAstKind::Character(character) if is_unknown_escape(character) => {
                let feature = "a needless backslash before a letter in a regular expression";
                (feature, "remove the backslash")
            }
            _ => return,
        };
        self.problems.add_lacking(Effect::MayFail, self.offset, feature, fix);
    }

    fn leave_node(&mut self, node: RegExpAstKind<'a>) {
        if is_lookbehind(node) {
            self.open_lookbehinds -= 1;
        }
    }
}

fn is_lookbehind(node: RegExpAstKind) -> bool {
    use LookAroundAssertionKind::{Lookbehind, NegativeLookbehind};
    matches!(node, RegExpAstKind::LookAroundAssertion(look) if matches!(look.kind, Lookbehind | NegativeLookbehind))
}

fn is_unknown_escape(character: &Character) -> bool {
    let is_escaped_letter = character.kind == CharacterKind::Identifier;
    is_escaped_letter && char::from_u32(character.value).is_some_and(|letter| UNKNOWN_ESCAPES.contains(letter))
}

/// As in `[\w-.]`, where JavaScript reads the dash literally.
fn has_range_of_classes(class: &CharacterClass) -> bool {
    let is_class = |item: &_| matches!(item, CharacterClassContents::CharacterClassEscape(_));
    let mut triples = class.body.windows(3);
    triples.any(|items| is_bare_dash(&items[1]) && (is_class(&items[0]) || is_class(&items[2])))
}

/// A dash that is not escaped.
fn is_bare_dash(item: &CharacterClassContents) -> bool {
    let CharacterClassContents::Character(character) = item else {
        return false;
    };
    character.value == u32::from('-') && character.span.size() == 1
}
