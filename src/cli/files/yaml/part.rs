//! A piece of a file that kubectl parses by itself.

use granit_parser::Marker;

use super::position::Position;

#[derive(Clone, Copy)]
pub struct FilePart<'a> {
    pub text: &'a str,
    /// Where in the file the part starts.
    pub start: Position,
    pub is_json: bool,
}

impl FilePart<'_> {
    pub fn with_text(self, text: &str) -> FilePart<'_> {
        FilePart {
            text,
            start: self.start,
            is_json: self.is_json,
        }
    }

    /// Where in the file this offset of the part is.
    pub fn position_at(self, offset: usize) -> Position {
        self.start.moved_by(Position::after(&self.text[..offset]))
    }

    /// Where in the file the parser's marker is.
    pub fn position_of(self, marker: &Marker) -> Position {
        self.start.moved_by(Position {
            line: marker.line().max(1) as u32,
            column: marker.col() as u32 + 1,
        })
    }
}
