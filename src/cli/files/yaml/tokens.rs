//! Where kubectl's YAML differs from the YAML 1.2 that our parser reads.
//!
//! One pass over a part's tokens refuses what kubectl refuses or takes for something else, and returns the text
//! that makes our parser read what kubectl does. Every position in that text is the same as in the file.

use std::borrow::Cow;
use std::ops::Range;

use granit_parser::{ScalarStyle, Scanner, StrInput, TokenType};

use super::outline::Position;
use super::split::Part;
use super::syntax::{QUOTE_THE_STAR, USE_SPACES, Unreadable};

const TAB: &str = "has a tab as indentation";
const BLANKS: [char; 2] = [' ', '\t'];
/// YAML 1.1 ends a line at each of these. In quotes, only the first changes the value.
const OLD_LINE_BREAKS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

pub struct Prepared<'a> {
    pub text: Cow<'a, str>,
    /// kubectl reads one document of a part, and drops the rest without a word. This is where that rest starts.
    pub dropped: Option<Position>,
}

pub fn prepare(part: Part) -> Result<Prepared, Unreadable> {
    if part.is_json {
        return Ok(Prepared {
            text: part.text.into(),
            dropped: None,
        });
    }
    // Joining files that were saved on Windows leaves one at the start of each.
    let part = Part {
        text: part.text.strip_prefix('\u{feff}').unwrap_or(part.text),
        ..part
    };
    // Within brackets, kubectl lets tabs indent and our parser does not. `check_tabs` refuses all the others.
    let spaced = with_spaces_for_indenting_tabs(part.text);
    let mut walk = Walk {
        part,
        open_brackets: 0,
        indents: Vec::new(),
        previous: Previous::Nothing,
        checked: 0,
    };
    let mut block_scalars = Vec::new();
    let mut document_end = None;
    for token in Scanner::new(StrInput::new(&spaced)) {
        let (span, token) = token
            .map_err(|error| Unreadable::by_the_parser(part, &error))?
            .into_parts();
        let range = span.byte_range().unwrap_or(walk.checked..walk.checked);
        let has_begun = walk.previous != Previous::Nothing;
        walk.step(&token, range.clone(), span.start.col())?;
        match token {
            TokenType::DocumentStart { .. } | TokenType::DocumentEnd { .. } if has_begun => {
                document_end = Some(range);
                break;
            }
            TokenType::DocumentEnd { .. } => {
                return Err(walk.refusal(range.start, "has ... with no document before it", "remove that line"));
            }
            TokenType::Scalar {
                style: ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. },
                ..
            } => {
                block_scalars.push(range);
            }
            _ => {}
        }
    }

    let end = document_end.as_ref().map_or(part.text.len(), |marker| marker.start);
    let text = match spaced {
        Cow::Borrowed(text) => text[..end].into(),
        Cow::Owned(mut text) => {
            // There a tab is a part of the value.
            for range in block_scalars {
                text.replace_range(range.clone(), &part.text[range]);
            }
            text.truncate(end);
            text.into()
        }
    };
    let dropped = document_end.and_then(|marker| first_content(part.text, marker.end));
    Ok(Prepared {
        text,
        dropped: dropped.map(|offset| walk.position(offset)),
    })
}

fn with_spaces_for_indenting_tabs(text: &str) -> Cow<'_, str> {
    if !text.contains('\t') {
        return text.into();
    }
    let mut spaced = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let content = line.trim_start_matches(BLANKS);
        spaced.extend(std::iter::repeat_n(' ', line.len() - content.len()));
        spaced.push_str(content);
    }
    spaced.into()
}

/// The offset of the first line, from `offset` on, that is neither blank nor a comment.
fn first_content(text: &str, mut offset: usize) -> Option<usize> {
    for line in text[offset..].split_inclusive(['\n', '\r']) {
        if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            return Some(offset);
        }
        offset += line.len();
    }
    None
}

/// The last token that was written out, and not merely implied.
#[derive(Clone, Copy, PartialEq)]
enum Previous {
    Nothing,
    /// A value or key without quotes, with the offset of its start.
    Unquoted(usize),
    Quoted(usize),
    Other,
}

struct Walk<'a> {
    part: Part<'a>,
    open_brackets: usize,
    /// The column of each indented list or map that is open.
    indents: Vec<usize>,
    previous: Previous,
    /// The offset at which `previous` ends.
    checked: usize,
}

impl Walk<'_> {
    fn position(&self, offset: usize) -> Position {
        self.part.start.moved_by(Position::after(&self.part.text[..offset]))
    }

    fn refusal(&self, offset: usize, what: &str, fix: &str) -> Unreadable {
        Unreadable(
            self.position(offset),
            format!("{what}, which kubectl refuses or misreads; {fix}"),
        )
    }

    fn step(&mut self, token: &TokenType, range: Range<usize>, column: usize) -> Result<(), Unreadable> {
        if range.start > self.checked {
            let gap = self.checked..range.start;
            self.check_tabs(gap.clone())?;
            self.check_line_breaks(gap, &OLD_LINE_BREAKS)?;
            self.checked = range.start;
        }
        self.check_token(token, range.clone(), column)?;
        match token {
            TokenType::FlowSequenceStart { .. } | TokenType::FlowMappingStart { .. } if !range.is_empty() => {
                self.open_brackets += 1
            }
            TokenType::FlowSequenceEnd { .. } | TokenType::FlowMappingEnd { .. } if !range.is_empty() => {
                self.open_brackets = self.open_brackets.saturating_sub(1);
            }
            TokenType::BlockSequenceStart { .. } | TokenType::BlockMappingStart { .. } => self.indents.push(column),
            TokenType::BlockEnd { .. } => _ = self.indents.pop(),
            _ => {}
        }
        // The parser gives these two no width.
        if !range.is_empty() || matches!(token, TokenType::Value { .. } | TokenType::BlockEntry { .. }) {
            self.checked = range.end;
            self.previous = match token {
                TokenType::Scalar {
                    style: ScalarStyle::Plain { .. },
                    ..
                } => Previous::Unquoted(range.start),
                TokenType::Scalar { .. } => Previous::Quoted(range.start),
                _ => Previous::Other,
            };
        }
        Ok(())
    }

    /// Between two tokens are white space, comments, and the `-` or `:` that a token without width stands for.
    fn check_tabs(&self, gap: Range<usize>) -> Result<(), Unreadable> {
        let mut follows_unquoted = matches!(self.previous, Previous::Unquoted(_));
        let mut offset = gap.start;
        for line in self.part.text[gap].split_inclusive('\n') {
            let starts_a_line = offset == 0 || self.part.text[..offset].ends_with('\n');
            let is_indented_badly = match first_tab(line).filter(|_| starts_a_line) {
                None => false,
                // The value could go on in this line, so spaces have to take the line past its parent.
                Some(column) if follows_unquoted => self.indents.last().is_some_and(|indent| column <= *indent),
                Some(_) => self.open_brackets == 0,
            };
            let content = line.trim_start_matches(BLANKS);
            if is_indented_badly || content.strip_prefix('-').and_then(first_tab).is_some() {
                return Err(self.refusal(offset, TAB, USE_SPACES));
            }
            follows_unquoted &= content.trim().is_empty();
            offset += line.len();
        }
        Ok(())
    }

    fn check_line_breaks(&self, range: Range<usize>, breaks: &[char]) -> Result<(), Unreadable> {
        let text = &self.part.text[range.clone()];
        match if text.is_ascii() { None } else { text.find(breaks) } {
            Some(at) => Err(self.refusal(range.start + at, "has an invisible Unicode line break", "remove it")),
            None => Ok(()),
        }
    }

    fn check_token(&self, token: &TokenType, range: Range<usize>, column: usize) -> Result<(), Unreadable> {
        let refuse = |what, fix| Err(self.refusal(range.start, what, fix));
        let is_name = |name: &str| {
            name.bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        };
        match token {
            TokenType::Scalar { style, .. } => self.check_scalar(style, range, column),
            TokenType::Value { .. } if self.open_brackets > 0 => self.check_colon_in_brackets(range.start),
            TokenType::Alias { name, .. } if !is_name(name) => refuse("has punctuation in an alias", QUOTE_THE_STAR),
            TokenType::Anchor { name, .. } if !is_name(name) => refuse(
                "has punctuation in an anchor",
                "use letters, digits, - and _, or put the value in quotes",
            ),
            TokenType::VersionDirective { .. }
            | TokenType::TagDirective { .. }
            | TokenType::ReservedDirective { .. } => refuse("has a % directive", "remove that line"),
            _ => Ok(()),
        }
    }

    fn check_scalar(&self, style: &ScalarStyle, range: Range<usize>, column: usize) -> Result<(), Unreadable> {
        let written = &self.part.text[range.clone()];
        let refuse = |at: usize, what, fix| Err(self.refusal(range.start + at, what, fix));
        if let ScalarStyle::DoubleQuoted { .. } = style
            && let Some(at) = escape_of_json_alone(written)
        {
            return refuse(at, "has an escape that only JSON knows", "write the character itself");
        }
        let indent = match style {
            ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. } => {
                return self.check_line_breaks(range, &OLD_LINE_BREAKS[..1]);
            }
            ScalarStyle::Plain { .. }
                if self.open_brackets > 0 && (written.contains('?') || written.starts_with(':')) =>
            {
                return refuse(
                    0,
                    "has a value with ? or a leading : within brackets",
                    "put it in quotes",
                );
            }
            ScalarStyle::Plain { .. } => self.indents.last().map_or(0, |parent| parent + 1),
            _ => column,
        };
        for (line_break, _) in written.match_indices('\n') {
            if first_tab(&written[line_break + 1..]).is_some_and(|tab| tab < indent) {
                return refuse(line_break + 1, TAB, USE_SPACES);
            }
        }
        self.check_line_breaks(range, &OLD_LINE_BREAKS)
    }

    fn check_colon_in_brackets(&self, colon: usize) -> Result<(), Unreadable> {
        let (Previous::Unquoted(key) | Previous::Quoted(key)) = self.previous else {
            return Ok(());
        };
        let text = self.part.text;
        if text[key..colon].contains('\n') {
            return Err(self.refusal(
                key,
                "has a key over two lines",
                "add the missing comma, or join the lines",
            ));
        }
        // kubectl takes such a colon for the end of the word.
        if self.previous == Previous::Unquoted(key)
            && text[colon..]
                .get(1..)
                .is_some_and(|rest| rest.starts_with([',', ']', '}']))
        {
            return Err(self.refusal(colon, "has a colon with nothing after it", "add a value, or use quotes"));
        }
        Ok(())
    }
}

/// The offset of the first tab among the blanks that `text` starts with.
fn first_tab(text: &str) -> Option<usize> {
    let spaces = text.len() - text.trim_start_matches(' ').len();
    text[spaces..].starts_with('\t').then_some(spaces)
}

/// The offset of `\/`, or of half a surrogate pair such as `\ud83d`.
fn escape_of_json_alone(quoted: &str) -> Option<usize> {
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
