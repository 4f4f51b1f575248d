//! Cuts a file into the parts that kubectl parses one by one. It does so before it reads any YAML.

use serde::de::IgnoredAny;

use super::outline::Position;
use super::syntax::Unreadable;

const SEPARATOR: &str = "---";

#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub text: &'a str,
    /// Where in the file it starts.
    pub start: Position,
    pub is_json: bool,
}

pub fn parts(file: &str) -> Box<dyn Iterator<Item = Result<Part<'_>, Unreadable>> + '_> {
    if is_json(file) {
        Box::new(json_values(file).map(Ok))
    } else {
        Box::new(yaml_documents(file))
    }
}

/// jq prints one object after another. kubectl reads that, although it is no YAML.
fn is_json(file: &str) -> bool {
    let mut values = serde_json::Deserializer::from_str(file).into_iter::<IgnoredAny>();
    file.trim_start().starts_with(['{', '[']) && values.all(|value| value.is_ok())
}

fn json_values(file: &str) -> impl Iterator<Item = Part<'_>> {
    let mut values = serde_json::Deserializer::from_str(file).into_iter::<IgnoredAny>();
    let mut start = Position::START;
    std::iter::from_fn(move || {
        let offset = values.byte_offset();
        values.next()?.ok()?;
        let part = Part {
            text: &file[offset..values.byte_offset()],
            start,
            is_json: true,
        };
        start = start.moved_by(Position::after(part.text));
        Some(part)
    })
}

/// A line that starts with `---` ends a part and is dropped. If it would leave the part empty, it starts the part.
fn yaml_documents(file: &str) -> impl Iterator<Item = Result<Part<'_>, Unreadable>> {
    let mut lines = file.split_inclusive('\n').zip(1..).peekable();
    let mut offset = 0;
    std::iter::from_fn(move || {
        let start = Position {
            line: lines.peek()?.1,
            column: 1,
        };
        let (from, mut to) = (offset, offset);
        for (line, number) in lines.by_ref() {
            offset += line.len();
            if let Some(rest) = line.strip_prefix(SEPARATOR) {
                let is_first = to == from;
                let is_comment = rest.trim_start().starts_with('#') && !(is_first && rest.starts_with('#'));
                if !rest.trim().is_empty() && !is_comment {
                    let fault = "has text after ---, which kubectl refuses; move it to the next line";
                    return Some(Err(Unreadable(
                        Position {
                            line: number,
                            column: 4,
                        },
                        fault.to_owned(),
                    )));
                }
                if !is_first {
                    break;
                }
            }
            to = offset;
        }
        Some(Ok(Part {
            text: &file[from..to],
            start,
            is_json: false,
        }))
    })
}
