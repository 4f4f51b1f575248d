//! Says why a text cannot be read, and what to do about it.

use granit_parser::{ErrorKind, ScanError};

use super::part::FilePart;
use super::position::Position;

pub const MAX_DEPTH: usize = 60;
pub const QUOTE_THE_STAR: &str = "a value that starts with * is an alias, so put a pattern such as \"*.zip\" in quotes";
pub const USE_SPACES: &str = "indent with spaces";

pub struct Unreadable {
    pub position: Position,
    /// The message: what is wrong, and how to fix it.
    pub fault: String,
}

impl Unreadable {
    pub(super) fn new(position: Position, fault: impl Into<String>) -> Self {
        let fault = fault.into();
        Self { position, fault }
    }

    pub(super) fn too_deep(position: Position) -> Self {
        Self::new(position, format!("is over the limit of {MAX_DEPTH} levels of nesting"))
    }

    pub(super) fn from_parser_error(part: FilePart, error: &ScanError) -> Self {
        let position = part.position_of(error.marker());
        if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) {
            return Self::too_deep(position);
        }
        let line_index = error.marker().line().saturating_sub(1);
        let line = part.text.lines().nth(line_index).unwrap_or_default();
        let fix = suggest_fix(error.kind(), line);
        Self::new(position, format!("is not YAML: {}; {fix}", error.info()))
    }

    /// The error for valid YAML that kubectl refuses or misreads.
    pub(super) fn kubectl_mismatch(position: Position, what: &str, fix: &str) -> Self {
        Self::new(position, format!("{what}, which kubectl refuses or misreads; {fix}"))
    }
}

fn suggest_fix(kind: &ErrorKind, line: &str) -> &'static str {
    match kind {
        ErrorKind::UnknownAnchor | ErrorKind::MissingAnchorOrAliasName => QUOTE_THE_STAR,
        _ if line.trim_start_matches(' ').starts_with('\t') => USE_SPACES,
        _ if line.starts_with("```") => "remove the lines of Markdown's code fence",
        _ if line.contains("{{") => "if it is a template, render it first",
        _ if line.contains('\u{feff}') => "remove the invisible byte order mark from this line",
        ErrorKind::UnknownQuotedScalarEscape | ErrorKind::InvalidQuotedScalarHexEscape => {
            "double the backslash, or use single quotes"
        }
        ErrorKind::CommentNotSeparated => "put a space before the #",
        ErrorKind::UnclosedQuotedScalar | ErrorKind::DocumentIndicatorInQuotedScalar => "close the quotes",
        ErrorKind::UnclosedFlowCollection { .. }
        | ErrorKind::MismatchedFlowCollectionEnd { .. }
        | ErrorKind::MisplacedFlowCollectionEnd => "give each bracket its partner",
        _ => "check the indentation, and put a value that has punctuation in quotes",
    }
}
