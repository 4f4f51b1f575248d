//! One document of a file, and what was written in it by mistake.

use std::sync::Arc;

use serde_json::Value;

use super::outline::{Outline, Position, Slip};
use super::yaml::Parsed;
use crate::document::{At, Code, Diagnostics, Path, Segment};
use crate::{api, engine};

pub struct Document {
    pub file: Arc<str>,
    pub value: Value,
    outline: Outline,
}

impl Document {
    /// Adds what was parsed, or the items of a list.
    pub(super) fn collect(file: &Arc<str>, Parsed { mut value, outline }: Parsed, into: &mut Vec<Self>) {
        let is_list = value["kind"].as_str().is_some_and(|kind| kind.ends_with("List")) && value["items"].is_array();
        if is_list {
            let items = outline
                .children
                .into_iter()
                .rfind(|child| child.key.as_deref() == Some("items"));
            let outline = items.unwrap_or(Outline::at(outline.position));
            return Self::collect(
                file,
                Parsed {
                    value: value["items"].take(),
                    outline,
                },
                into,
            );
        }
        match value {
            Value::Array(items) => {
                for (value, outline) in items.into_iter().zip(outline.children) {
                    Self::collect(file, Parsed { value, outline }, into);
                }
            }
            Value::Null => {}
            value => into.push(Self {
                file: Arc::clone(file),
                value,
                outline,
            }),
        }
    }

    pub fn position(&self) -> Position {
        self.outline.position
    }

    pub fn locate(&self, path: &Path) -> Position {
        match path.segments() {
            // Findings name an Input's fields as a step has them.
            [Segment::Field(first), rest @ ..] if first == "input" && engine::is_input(&self.value) => {
                self.outline.locate(rest)
            }
            segments => self.outline.locate(segments),
        }
    }

    /// What only the text shows, since its value has lost it.
    pub fn slips(&self) -> Diagnostics {
        let mut found = Diagnostics::default();
        let root = if engine::is_input(&self.value) {
            Path::from("input")
        } else {
            Path::default()
        };
        self.outline
            .for_each_slip(&At::Root(&root), &mut |path, slip| match slip {
                Slip::RepeatedKey => {
                    let fault = "is given more than once, and only the last value counts";
                    found.warn(Code::RepeatedKey, path.fit_to_print(), fault, "keep one");
                }
                Slip::ReplacedByMerge => {
                    let fault = "is replaced by the << after it, since kubectl keeps the last value";
                    found.warn(
                        Code::RepeatedKey,
                        path.fit_to_print(),
                        fault,
                        "move the << to the top of its map",
                    );
                }
                Slip::AlteredNumber if api::takes_text(&path) => {
                    let fault = "YAML reads this as a number, with other digits than the ones written";
                    found.error(Code::WrongType, path.fit_to_print(), fault, "put it in quotes");
                }
                Slip::AlteredNumber => {}
            });
        found
    }
}
