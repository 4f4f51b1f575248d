//! Parses YAML and JSON as kubectl does, and keeps where each value was written.
//!
//! 1. `split` cuts the file into parts, at each `---`.
//! 2. `prepare` makes a part fit for our parser, and has `tokens` refuse what kubectl would refuse or misread.
//! 3. `builder` turns the parser's events into a value and an `Outline`, which has the positions.
//!
//! No message quotes the text, which may hold a secret.

mod aws_cli;
mod builder;
mod mapping;
mod outline;
mod part;
mod position;
mod prepare;
mod scalar;
mod size;
mod split;
mod tokens;
mod unreadable;

pub use outline::{Mistake, Outline, Parsed};
pub use position::Position;
pub use unreadable::Unreadable;

use self::builder::Builder;
use self::part::FilePart;
use self::scalar::Version;
use self::size::DocumentSize;

#[derive(Default)]
pub struct FileContents {
    pub documents: Vec<Parsed>,
    /// The start of each piece of text that kubectl drops unread.
    pub dropped: Vec<Position>,
}

pub fn parse(file: &str) -> Result<FileContents, Unreadable> {
    let mut contents = FileContents::default();
    let mut size = DocumentSize::default();
    for part in split::parts(file) {
        let part = part?;
        let prepared = prepare::prepare(part)?;
        if let Some(document) = parse_part(part.with_text(&prepared.text), &mut size)?
            && !document.value.is_null()
        {
            contents.documents.push(document);
        }
        contents.dropped.extend(prepared.dropped);
    }
    Ok(contents)
}

/// Parses a part as kubectl would, or as YAML 1.2 if the AWS CLI wrote it. `size` is the file's running total.
fn parse_part(part: FilePart, size: &mut DocumentSize) -> Result<Option<Parsed>, Unreadable> {
    let mut size_before = *size;
    match Builder::new(part, Version::Kubectl, size).document()? {
        Some(document) if !part.is_json && aws_cli::is_output(&document.value) => {
            Builder::new(part, Version::AwsCli, &mut size_before).document()
        }
        document => Ok(document),
    }
}
