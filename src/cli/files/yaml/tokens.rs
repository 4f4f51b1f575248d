//! Refuses the tokens that are valid in YAML 1.2, but that kubectl refuses or takes for something else.

use std::ops::Range;

use granit_parser::{ScalarStyle, TokenType};

use super::part::FilePart;
use super::unreadable::{QUOTE_THE_STAR, USE_SPACES, Unreadable};

pub const BLANKS: [char; 2] = [' ', '\t'];
const TAB_FAULT: &str = "has a tab as indentation";
/// YAML 1.1 ends a line at each of these.
const OLD_LINE_BREAKS: &[char] = &['\u{85}', '\u{2028}', '\u{2029}'];
/// The only one of those line breaks that changes a value in quotes.
const OLD_LINE_BREAKS_IN_QUOTES: &[char] = &['\u{85}'];

/// The last token that was written out, and not merely implied.
#[derive(Clone, Copy, PartialEq)]
enum Previous {
    Nothing,
    /// A value or key without quotes, with the offset of its start.
    Unquoted(usize),
    Quoted(usize),
    Other,
}

/// Checks a part's tokens, which `step` is given one by one.
pub struct TokenChecker<'a> {
    part: FilePart<'a>,
    open_brackets: usize,
    /// The column of each indented list or map that is open.
    indents: Vec<usize>,
    previous: Previous,
    /// The offset up to which the text has been checked.
    offset: usize,
}

impl<'a> TokenChecker<'a> {
    pub fn new(part: FilePart<'a>) -> Self {
        Self {
            part,
            open_brackets: 0,
            indents: Vec::new(),
            previous: Previous::Nothing,
            offset: 0,
        }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn has_begun(&self) -> bool {
        self.previous != Previous::Nothing
    }

    /// Checks the token, and the text between it and the previous one.
    pub fn step(&mut self, token: &TokenType, range: Range<usize>, column: usize) -> Result<(), Unreadable> {
        if range.start > self.offset {
            let gap = self.offset..range.start;
            self.check_tabs(gap.clone())?;
            self.check_line_breaks(gap, OLD_LINE_BREAKS)?;
            self.offset = range.start;
        }
        self.check_token(token, range.clone(), column)?;
        self.advance(token, range, column);
        Ok(())
    }

    fn advance(&mut self, token: &TokenType, range: Range<usize>, column: usize) {
        // The parser gives a `:` and a `-` no width. Any other token without width is only implied.
        let is_written = !range.is_empty() || matches!(token, TokenType::Value { .. } | TokenType::BlockEntry { .. });
        match token {
            TokenType::FlowSequenceStart { .. } | TokenType::FlowMappingStart { .. } if is_written => {
                self.open_brackets += 1;
            }
            TokenType::FlowSequenceEnd { .. } | TokenType::FlowMappingEnd { .. } if is_written => {
                self.open_brackets = self.open_brackets.saturating_sub(1);
            }
            TokenType::BlockSequenceStart { .. } | TokenType::BlockMappingStart { .. } => self.indents.push(column),
            TokenType::BlockEnd { .. } => {
                self.indents.pop();
            }
            _ => {}
        }
        if is_written {
            self.offset = range.end;
            self.previous = match token {
                TokenType::Scalar {
                    style: ScalarStyle::Plain { .. },
                    ..
                } => Previous::Unquoted(range.start),
                TokenType::Scalar { .. } => Previous::Quoted(range.start),
                _ => Previous::Other,
            };
        }
    }

    fn refuse(&self, offset: usize, what: &str, fix: &str) -> Result<(), Unreadable> {
        Err(Unreadable::kubectl_mismatch(self.part.position_at(offset), what, fix))
    }

    /// Refuses tabs as indentation in the gap between two tokens. A gap has white space, comments, and the `-` or `:`
    /// that a token without width stands for.
    fn check_tabs(&self, gap: Range<usize>) -> Result<(), Unreadable> {
        let mut follows_unquoted = matches!(self.previous, Previous::Unquoted(_));
        let mut offset = gap.start;
        for line in self.part.text[gap].split_inclusive('\n') {
            let starts_a_line = offset == 0 || self.part.text[..offset].ends_with('\n');
            let is_indented_badly = match first_tab(line) {
                None => false,
                // The unquoted value could continue on this line, so spaces have to indent the line past its parent.
                Some(column) if follows_unquoted => self.indents.last().is_some_and(|indent| column <= *indent),
                Some(_) => self.open_brackets == 0,
            };
            let content = line.trim_start_matches(BLANKS);
            let has_tab_after_dash = content.strip_prefix('-').and_then(first_tab).is_some();
            if (starts_a_line && is_indented_badly) || has_tab_after_dash {
                return self.refuse(offset, TAB_FAULT, USE_SPACES);
            }
            follows_unquoted &= content.trim().is_empty();
            offset += line.len();
        }
        Ok(())
    }

    fn check_line_breaks(&self, range: Range<usize>, breaks: &[char]) -> Result<(), Unreadable> {
        let text = &self.part.text[range.clone()];
        if !text.is_ascii()
            && let Some(at) = text.find(breaks)
        {
            return self.refuse(range.start + at, "has an invisible Unicode line break", "remove it");
        }
        Ok(())
    }

    fn check_token(&self, token: &TokenType, range: Range<usize>, column: usize) -> Result<(), Unreadable> {
        match token {
            TokenType::Scalar { style, .. } => self.check_scalar(style, range, column),
            TokenType::Value { .. } if self.open_brackets > 0 => self.check_colon_in_brackets(range.start),
            TokenType::Alias { name, .. } if !is_anchor_name(name) => {
                self.refuse(range.start, "has punctuation in an alias", QUOTE_THE_STAR)
            }
            TokenType::Anchor { name, .. } if !is_anchor_name(name) => {
                let fix = "use letters, digits, - and _, or put the value in quotes";
                self.refuse(range.start, "has punctuation in an anchor", fix)
            }
            TokenType::VersionDirective { .. }
            | TokenType::TagDirective { .. }
            | TokenType::ReservedDirective { .. } => self.refuse(range.start, "has a % directive", "remove that line"),
            _ => Ok(()),
        }
    }

    fn check_scalar(&self, style: &ScalarStyle, range: Range<usize>, column: usize) -> Result<(), Unreadable> {
        let written = &self.part.text[range.clone()];
        match style {
            ScalarStyle::SingleQuoted { .. } => self.check_line_breaks(range, OLD_LINE_BREAKS_IN_QUOTES),
            ScalarStyle::DoubleQuoted { .. } => {
                if let Some(at) = find_json_only_escape(written) {
                    let what = "has an escape that only JSON knows";
                    return self.refuse(range.start + at, what, "write the character itself");
                }
                self.check_line_breaks(range, OLD_LINE_BREAKS_IN_QUOTES)
            }
            ScalarStyle::Plain { .. } => {
                if self.open_brackets > 0 && (written.contains('?') || written.starts_with(':')) {
                    let what = "has a value with ? or a leading : within brackets";
                    return self.refuse(range.start, what, "put it in quotes");
                }
                let indent = self.indents.last().map_or(0, |parent| parent + 1);
                self.check_unquoted_lines(range, indent)
            }
            _ => self.check_unquoted_lines(range, column),
        }
    }

    /// Each line of the value after its first has to reach `indent` with spaces alone.
    fn check_unquoted_lines(&self, range: Range<usize>, indent: usize) -> Result<(), Unreadable> {
        let written = &self.part.text[range.clone()];
        for (line_break, _) in written.match_indices('\n') {
            let line_start = line_break + 1;
            if first_tab(&written[line_start..]).is_some_and(|tab| tab < indent) {
                return self.refuse(range.start + line_start, TAB_FAULT, USE_SPACES);
            }
        }
        self.check_line_breaks(range, OLD_LINE_BREAKS)
    }

    fn check_colon_in_brackets(&self, colon: usize) -> Result<(), Unreadable> {
        let (Previous::Unquoted(key) | Previous::Quoted(key)) = self.previous else {
            return Ok(());
        };
        if self.part.text[key..colon].contains('\n') {
            let fix = "add the missing comma, or join the lines";
            return self.refuse(key, "has a key over two lines", fix);
        }
        // kubectl takes such a colon for the end of the word.
        let after_colon = self.part.text.get(colon + 1..).unwrap_or_default();
        if self.previous == Previous::Unquoted(key) && after_colon.starts_with([',', ']', '}']) {
            return self.refuse(colon, "has a colon with nothing after it", "add a value, or use quotes");
        }
        Ok(())
    }
}

fn is_anchor_name(name: &str) -> bool {
    name.bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

/// The offset of the first tab among the blanks that `text` starts with.
fn first_tab(text: &str) -> Option<usize> {
    let spaces = text.len() - text.trim_start_matches(' ').len();
    if text[spaces..].starts_with('\t') {
        Some(spaces)
    } else {
        None
    }
}

/// The offset of `\/`, or of half a surrogate pair such as `\ud83d`.
fn find_json_only_escape(quoted: &str) -> Option<usize> {
    let mut bytes = quoted.bytes().enumerate();
    while let Some((at, _)) = bytes.find(|(_, byte)| *byte == b'\\') {
        let code = || u32::from_str_radix(quoted.get(at + 2..at + 6)?, 16).ok();
        match bytes.next()?.1 {
            b'/' => return Some(at),
            b'u' if code().is_some_and(|code| char::from_u32(code).is_none()) => return Some(at),
            _ => {}
        }
    }
    None
}
