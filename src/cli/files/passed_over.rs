//! What a command was given and did not read. It always says so, since silence would look like approval.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::files::{Document, Position};
use super::output;
use crate::engine;

/// For each reason. JSON has them all.
const MAX_NAMED: usize = 5;

#[derive(Serialize)]
pub struct PassedOver {
    file: String,
    /// `None` is the whole file.
    object: Option<String>,
    reason: String,
}

impl PassedOver {
    pub fn file(path: &Path, reason: &str) -> Self {
        Self {
            file: path.display().to_string(),
            object: None,
            reason: reason.to_owned(),
        }
    }

    /// The rest of a file's part, which was not parsed.
    pub fn text(file: &str, start: Position, reason: &str) -> Self {
        Self {
            file: file.to_owned(),
            object: Some(format!("the text at line {}", start.line)),
            reason: reason.to_owned(),
        }
    }

    pub fn is_of(&self, file: &str) -> bool {
        self.file == file
    }

    pub fn document(document: &Document, reason: &str) -> Self {
        let title = engine::title(&document.value).trim().to_owned();
        let object = if title.is_empty() {
            format!("the document at line {}", document.position().line)
        } else {
            title
        };
        Self {
            file: document.file.to_string(),
            object: Some(object),
            reason: reason.to_owned(),
        }
    }

    pub fn part(document: &Document, path: &crate::document::Path, reason: &str) -> Self {
        let object = Some(format!("{path} of {}", engine::title(&document.value)));
        Self {
            object,
            ..Self::document(document, reason)
        }
    }
}

/// A line for each reason.
pub fn lines(all: &[PassedOver]) -> Vec<String> {
    let mut by_reason: BTreeMap<&str, Vec<&PassedOver>> = BTreeMap::new();
    all.iter()
        .for_each(|one| by_reason.entry(&one.reason).or_default().push(one));
    let name = |one: &&PassedOver| match &one.object {
        Some(object) => format!("{object} in {}", one.file),
        None => one.file.clone(),
    };
    let line = |(reason, all): (&str, Vec<&PassedOver>)| {
        let named: Vec<_> = all.iter().take(MAX_NAMED).map(name).collect();
        let more = if all.len() > MAX_NAMED {
            format!(" and {} more", all.len() - MAX_NAMED)
        } else {
            String::new()
        };
        format!("passed over {}{more}: {reason}", named.join(", "))
    };
    by_reason.into_iter().map(line).collect()
}

pub fn report(all: &[PassedOver]) {
    lines(all).iter().for_each(output::note);
}
