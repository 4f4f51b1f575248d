//! Cuts a file into the parts that kubectl parses one by one. kubectl does so before it reads any YAML.

use std::iter;

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::part::FilePart;
use super::position::Position;
use super::unreadable::Unreadable;

const SEPARATOR: &str = "---";

pub fn parts(file: &str) -> Box<dyn Iterator<Item = Result<FilePart<'_>, Unreadable>> + '_> {
    if is_json(file) {
        Box::new(json_values(file).map(Ok))
    } else {
        Box::new(YamlParts { rest: file, line: 1 })
    }
}

/// Whether the file is a series of JSON values, as jq prints them. kubectl reads such a file, although it is not YAML.
fn is_json(file: &str) -> bool {
    let mut values = Deserializer::from_str(file).into_iter::<IgnoredAny>();
    file.trim_start().starts_with(['{', '[']) && values.all(|value| value.is_ok())
}

fn json_values(file: &str) -> impl Iterator<Item = FilePart<'_>> {
    let mut values = Deserializer::from_str(file).into_iter::<IgnoredAny>();
    let mut start = Position::START;
    iter::from_fn(move || {
        let offset = values.byte_offset();
        values.next()?.ok()?;
        let part = FilePart {
            text: &file[offset..values.byte_offset()],
            start,
            is_json: true,
        };
        start = start.moved_by(Position::after(part.text));
        Some(part)
    })
}

/// The parts of a YAML file. A line that starts with `---` ends a part and is dropped, unless it is the part's first
/// line.
struct YamlParts<'a> {
    rest: &'a str,
    /// The number of the first line of `rest`.
    line: u32,
}

impl<'a> Iterator for YamlParts<'a> {
    type Item = Result<FilePart<'a>, Unreadable>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            None
        } else {
            Some(self.take_part())
        }
    }
}

impl<'a> YamlParts<'a> {
    fn take_part(&mut self) -> Result<FilePart<'a>, Unreadable> {
        let text = self.rest;
        let start = self.position_in_line(1);
        let mut length = 0;
        for line in text.split_inclusive('\n') {
            let after_separator = self.position_in_line(4);
            self.rest = &self.rest[line.len()..];
            self.line += 1;
            if let Some(tail) = line.strip_prefix(SEPARATOR) {
                let starts_the_part = length == 0;
                // A separator that starts a part is parsed with it, and in YAML a comment needs a space before it.
                if !is_blank_or_comment(tail) || (starts_the_part && tail.starts_with('#')) {
                    let fault = "has text after ---, which kubectl refuses; move it to the next line";
                    return Err(Unreadable::new(after_separator, fault));
                }
                if !starts_the_part {
                    break;
                }
            }
            length += line.len();
        }
        Ok(FilePart {
            text: &text[..length],
            start,
            is_json: false,
        })
    }

    fn position_in_line(&self, column: u32) -> Position {
        let line = self.line;
        Position { line, column }
    }
}

pub fn is_blank_or_comment(line: &str) -> bool {
    let content = line.trim_start();
    content.is_empty() || content.starts_with('#')
}
