//! Adjusts a part's text so that our YAML 1.2 parser reads it as kubectl does.
//!
//! Every position in the adjusted text is the same as in the file.

use std::borrow::Cow;
use std::iter;
use std::ops::Range;

use granit_parser::{ScalarStyle, Scanner, StrInput, TokenType};

use super::part::FilePart;
use super::position::Position;
use super::split::is_blank_or_comment;
use super::tokens::{BLANKS, TokenChecker};
use super::unreadable::Unreadable;

pub struct Prepared<'a> {
    pub text: Cow<'a, str>,
    /// Where the text after the part's first document starts, which kubectl silently drops. `None` if there is no such
    /// text.
    pub dropped: Option<Position>,
}

pub fn prepare(mut part: FilePart) -> Result<Prepared, Unreadable> {
    if part.is_json {
        return Ok(Prepared {
            text: part.text.into(),
            dropped: None,
        });
    }
    // Joining files that were saved on Windows leaves a byte order mark at the start of each.
    part.text = part.text.strip_prefix('\u{feff}').unwrap_or(part.text);
    // Within brackets, kubectl lets tabs indent and our parser does not. `TokenChecker` refuses all other such tabs.
    let spaced = with_spaces_for_indenting_tabs(part.text);
    let layout = scan(part, &spaced)?;

    let end = layout
        .end_marker
        .as_ref()
        .map_or(part.text.len(), |marker| marker.start);
    let text = match spaced {
        Cow::Borrowed(text) => text[..end].into(),
        Cow::Owned(mut text) => {
            // In a block scalar, a tab is a part of the value.
            for range in layout.block_scalars {
                text.replace_range(range.clone(), &part.text[range]);
            }
            text.truncate(end);
            text.into()
        }
    };
    let dropped = layout
        .end_marker
        .and_then(|marker| first_content(part.text, marker.end));
    Ok(Prepared {
        text,
        dropped: dropped.map(|offset| part.position_at(offset)),
    })
}

/// Where things are in a part's first document.
#[derive(Default)]
struct Layout {
    block_scalars: Vec<Range<usize>>,
    /// The `---` or `...` that ends the document.
    end_marker: Option<Range<usize>>,
}

/// Checks each token of the first document. `spaced` is the part's text with no tabs as indentation.
fn scan(part: FilePart, spaced: &str) -> Result<Layout, Unreadable> {
    let mut layout = Layout::default();
    let mut checker = TokenChecker::new(part);
    for token in Scanner::new(StrInput::new(spaced)) {
        let token = token.map_err(|error| Unreadable::from_parser_error(part, &error))?;
        let (span, token) = token.into_parts();
        let range = span.byte_range().unwrap_or(checker.offset()..checker.offset());
        let has_begun = checker.has_begun();
        checker.step(&token, range.clone(), span.start.col())?;
        match token {
            TokenType::DocumentStart { .. } | TokenType::DocumentEnd { .. } if has_begun => {
                layout.end_marker = Some(range);
                break;
            }
            TokenType::DocumentEnd { .. } => {
                let what = "has ... with no document before it";
                return Err(Unreadable::kubectl_mismatch(
                    part.position_at(range.start),
                    what,
                    "remove that line",
                ));
            }
            TokenType::Scalar {
                style: ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. },
                ..
            } => layout.block_scalars.push(range),
            _ => {}
        }
    }
    Ok(layout)
}

fn with_spaces_for_indenting_tabs(text: &str) -> Cow<'_, str> {
    if !text.contains('\t') {
        return text.into();
    }
    let mut spaced = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let content = line.trim_start_matches(BLANKS);
        spaced.extend(iter::repeat_n(' ', line.len() - content.len()));
        spaced.push_str(content);
    }
    spaced.into()
}

/// The offset of the first line, from `offset` on, that is neither blank nor a comment.
fn first_content(text: &str, mut offset: usize) -> Option<usize> {
    for line in text[offset..].split_inclusive(['\n', '\r']) {
        if !is_blank_or_comment(line) {
            return Some(offset);
        }
        offset += line.len();
    }
    None
}
