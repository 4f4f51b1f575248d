//! One document of a file, and what was written in it by mistake.

use std::sync::Arc;

use serde_json::Value;

use super::yaml::{Mistake, Outline, Parsed, Position};
use crate::document::{At, Code, Diagnostic, Diagnostics, Path, Segment};
use crate::{api, offline};

/// The first segment of each finding's path in an Input, as in a pipeline step.
const INPUT: &str = "input";

pub struct Document {
    pub file: Arc<str>,
    pub value: Value,
    outline: Outline,
}

impl Document {
    /// Adds the parsed value to `documents`. For an array or a Kubernetes List, adds each item.
    pub(super) fn collect(file: &Arc<str>, parsed: Parsed, documents: &mut Vec<Self>) {
        let Parsed { value, outline } = unwrap_list(parsed);
        match value {
            Value::Null => {}
            Value::Array(items) => {
                for (value, outline) in items.into_iter().zip(outline.children) {
                    Self::collect(file, Parsed { value, outline }, documents);
                }
            }
            value => documents.push(Self {
                file: Arc::clone(file),
                value,
                outline,
            }),
        }
    }

    pub fn position(&self) -> Position {
        self.outline.position
    }

    /// The position in the file that a finding's path leads to.
    pub fn locate(&self, path: &Path) -> Position {
        match path.segments() {
            [Segment::Field(first), rest @ ..] if first == INPUT && offline::is_input(&self.value) => {
                self.outline.locate(rest)
            }
            segments => self.outline.locate(segments),
        }
    }

    /// The mistakes that only the YAML text shows, such as a repeated key, since the parsed value has lost them.
    pub fn yaml_mistakes(&self) -> Diagnostics {
        let root = if offline::is_input(&self.value) {
            Path::from(INPUT)
        } else {
            Path::default()
        };
        let mut diagnostics = Diagnostics::default();
        self.outline.visit_mistakes(&At::Root(&root), &mut |path, mistake| {
            if let Some(diagnostic) = diagnose(path, mistake) {
                diagnostics.add(diagnostic);
            }
        });
        diagnostics
    }
}

/// The `items` of a Kubernetes List. Anything else is returned as it is.
fn unwrap_list(mut parsed: Parsed) -> Parsed {
    let is_list = parsed.value["kind"].as_str().is_some_and(|kind| kind.ends_with("List"));
    if !is_list || !parsed.value["items"].is_array() {
        return parsed;
    }
    let mut fields = parsed.outline.children.into_iter();
    let items = fields.rfind(|field| field.key.as_deref() == Some("items"));
    Parsed {
        value: parsed.value["items"].take(),
        outline: items.unwrap_or(Outline::at(parsed.outline.position)),
    }
}

/// `None` for a mistake that does no harm in its place.
fn diagnose(path: Path, mistake: Mistake) -> Option<Diagnostic> {
    match mistake {
        Mistake::RepeatedKey => {
            let fault = "is given more than once, and only the last value counts";
            Some(Diagnostic::warning(
                Code::RepeatedKey,
                path.escaped_for_display(),
                fault,
                "keep one",
            ))
        }
        Mistake::ReplacedByMerge => {
            let fault = "is replaced by the << after it, since kubectl keeps the last value";
            let fix = "move the << to the top of its map";
            Some(Diagnostic::warning(
                Code::RepeatedKey,
                path.escaped_for_display(),
                fault,
                fix,
            ))
        }
        Mistake::AlteredNumber if api::is_text_field(&path) => {
            let fault = "YAML reads this as a number, with other digits than the ones written";
            let fix = "put it in quotes";
            Some(Diagnostic::refusal(
                Code::WrongType,
                path.escaped_for_display(),
                fault,
                fix,
            ))
        }
        Mistake::AlteredNumber => None,
    }
}
