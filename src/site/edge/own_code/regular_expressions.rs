//! The runtime compiles each `/…/` with the function, using PCRE, which differs from JavaScript in both directions.

use oxc_allocator::Allocator;
use oxc_ast::ast::{RegExpFlags, RegExpLiteral};
use oxc_regular_expression::ast::{CharacterClass, CharacterClassContents, CharacterKind, LookAroundAssertionKind};
use oxc_regular_expression::visit::{RegExpAstKind, Visit};
use oxc_regular_expression::{LiteralParser, Options};

use super::early_errors;
use super::problems::{Effect, Problems};

/// Possessive quantifiers, verbs, quoting and POSIX classes.
const PERL_SYNTAX: [&str; 7] = ["++", "*+", "?+", "}+", "(*", r"\Q", "[:"];
/// After a backslash JavaScript takes these for themselves, and PCRE for a mistake.
const UNKNOWN_ESCAPES: &str = "ijlmqyFIJLMOTY";

pub fn check(literal: &RegExpLiteral, problems: &mut Problems) {
    let (offset, flags) = (literal.span.start, literal.regex.flags);
    if flags.intersects(RegExpFlags::U | RegExpFlags::V | RegExpFlags::D) {
        let feature = "a regular expression with the flag d, u or v";
        return problems.add_lacking(Effect::CannotLoad, offset, feature, "remove the flag");
    }
    if flags.contains(RegExpFlags::S) {
        let feature = "a regular expression with the flag s";
        problems.add_lacking(Effect::MayFail, offset, feature, r"write [\s\S] for each dot");
    }
    let text = literal.regex.pattern.text.as_str();
    let allocator = Allocator::default();
    match LiteralParser::new(&allocator, text, None, Options::default()).parse() {
        Ok(pattern) => Finder {
            offset,
            problems,
            lookbehinds: 0,
        }
        .visit_pattern(&pattern),
        Err(_) if may_be_perl(text) => {}
        Err(error) => early_errors::add(problems, offset, &error.message),
    }
}

/// Whether it has syntax that PCRE may take, though JavaScript does not.
fn may_be_perl(pattern: &str) -> bool {
    let has_perl_group = pattern
        .split("(?")
        .skip(1)
        .any(|group| !group.starts_with([':', '=', '!', '<']));
    has_perl_group || PERL_SYNTAX.iter().any(|syntax| pattern.contains(syntax))
}

/// These depend on the version of PCRE, which AWS does not name, so they are only warned of.
struct Finder<'p> {
    offset: u32,
    problems: &'p mut Problems,
    /// How many are open.
    lookbehinds: usize,
}

impl<'a> Visit<'a> for Finder<'_> {
    fn enter_node(&mut self, node: RegExpAstKind<'a>) {
        self.lookbehinds += usize::from(is_lookbehind(node));
        let (feature, fix) = match node {
            RegExpAstKind::CharacterClass(class) if class.body.is_empty() => {
                ("[] or [^] in a regular expression", r"write [\s\S] for any character")
            }
            RegExpAstKind::CharacterClass(class) if has_range_of_classes(class) => {
                (r"a dash beside \w, \d or \s within [ ]", "move the dash to the end")
            }
            RegExpAstKind::Quantifier(repeat) if self.lookbehinds > 0 && repeat.max != Some(repeat.min) => {
                ("a lookbehind of varying length", "match that part in a group")
            }
            RegExpAstKind::Character(character)
                if character.kind == CharacterKind::Identifier
                    && UNKNOWN_ESCAPES
                        .chars()
                        .any(|letter| u32::from(letter) == character.value) =>
            {
                (
                    "a needless backslash before a letter in a regular expression",
                    "remove the backslash",
                )
            }
            _ => return,
        };
        self.problems.add_lacking(Effect::MayFail, self.offset, feature, fix);
    }

    fn leave_node(&mut self, node: RegExpAstKind<'a>) {
        self.lookbehinds -= usize::from(is_lookbehind(node));
    }
}

fn is_lookbehind(node: RegExpAstKind) -> bool {
    use LookAroundAssertionKind::{Lookbehind, NegativeLookbehind};
    matches!(node, RegExpAstKind::LookAroundAssertion(look) if matches!(look.kind, Lookbehind | NegativeLookbehind))
}

/// As in `[\w-.]`, where JavaScript takes the dash for itself.
fn has_range_of_classes(class: &CharacterClass) -> bool {
    let is_class = |item: &_| matches!(item, CharacterClassContents::CharacterClassEscape(_));
    let is_bare_dash = |item: &_| matches!(item, CharacterClassContents::Character(one) if one.value == u32::from('-') && one.span.size() == 1);
    class
        .body
        .windows(3)
        .any(|items| is_bare_dash(&items[1]) && (is_class(&items[0]) || is_class(&items[2])))
}
