//! Decodes and parses the bytes of one file into documents.

use std::sync::Arc;

use super::document::Document;
use super::loaded::Loaded;
use super::passed_over::PassedOver;
use super::yaml::{self, Position, Unreadable};

const NO_BREAK_SPACE: char = '\u{a0}';

pub fn decode(file: &str, bytes: &[u8]) -> Loaded {
    // A byte order mark decides the encoding, and is dropped.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let is_invalid = |character| character == '\0' || (is_malformed && character == char::REPLACEMENT_CHARACTER);
    if let Some(offset) = text.find(is_invalid) {
        let position = Position::after(&text[..offset]);
        return Loaded::failed(file, Some(position), "is not UTF-8 text; save it as UTF-8");
    }
    let contents = match yaml::parse(&text) {
        Ok(contents) => contents,
        Err(unreadable) => return failed(file, &text, unreadable),
    };

    let mut loaded = Loaded::default();
    for start in contents.dropped {
        let reason = "kubectl drops what follows a document's end; put a line of --- before it";
        loaded.passed_over.push(PassedOver::text(file, start, reason));
    }
    let file = Arc::from(file);
    for parsed in contents.documents {
        Document::collect(&file, parsed, &mut loaded.documents);
    }
    loaded
}

fn failed(file: &str, text: &str, unreadable: Unreadable) -> Loaded {
    let mut fault = unreadable.fault;
    // Text that is pasted from a web page has no-break spaces, and no editor shows them.
    if let Some(offset) = text.find(NO_BREAK_SPACE) {
        let space = Position::after(&text[..offset]);
        if space <= unreadable.position {
            fault += &format!("; line {} has a no-break space, so type a plain one", space.line);
        }
    }
    Loaded::failed(file, Some(unreadable.position), fault)
}
