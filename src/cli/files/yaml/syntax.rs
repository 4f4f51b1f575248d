//! Says why a text is not YAML, and what to do about it. No message quotes the text, which may hold a secret.

use granit_parser::{ErrorKind, Marker, ScanError};

use super::outline::Position;
use super::split::Part;

pub const MAX_DEPTH: usize = 60;
pub const QUOTE_THE_STAR: &str = "a value that starts with * is an alias, so put a pattern such as \"*.zip\" in quotes";
pub const USE_SPACES: &str = "indent with spaces";

/// Why a text cannot be read, and where.
pub struct Unreadable(pub Position, pub String);

impl Unreadable {
    pub fn too_deep(position: Position) -> Self {
        Self(position, format!("is over the limit of {MAX_DEPTH} levels of nesting"))
    }

    pub fn by_the_parser(part: Part, error: &ScanError) -> Self {
        let position = position_in(part, error.marker());
        if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) {
            return Self::too_deep(position);
        }
        let line = part
            .text
            .lines()
            .nth(error.marker().line().saturating_sub(1))
            .unwrap_or_default();
        Self(
            position,
            format!("is not YAML: {}; {}", error.info(), way_out(error.kind(), line)),
        )
    }
}

pub fn position_in(part: Part, marker: &Marker) -> Position {
    part.start.moved_by(Position {
        line: marker.line().max(1) as u32,
        column: marker.col() as u32 + 1,
    })
}

fn way_out(kind: &ErrorKind, line: &str) -> &'static str {
    use ErrorKind::*;
    match kind {
        UnknownAnchor | MissingAnchorOrAliasName => QUOTE_THE_STAR,
        _ if line.trim_start_matches(' ').starts_with('\t') => USE_SPACES,
        _ if line.starts_with("```") => "remove the lines of Markdown's code fence",
        _ if line.contains("{{") => "if it is a template, render it first",
        _ if line.contains('\u{feff}') => "remove the invisible byte order mark from this line",
        UnknownQuotedScalarEscape | InvalidQuotedScalarHexEscape => "double the backslash, or use single quotes",
        CommentNotSeparated => "put a space before the #",
        UnclosedQuotedScalar | DocumentIndicatorInQuotedScalar => "close the quotes",
        UnclosedFlowCollection { .. } | MismatchedFlowCollectionEnd { .. } | MisplacedFlowCollectionEnd => {
            "give each bracket its partner"
        }
        _ => "check the indentation, and put a value that has punctuation in quotes",
    }
}
