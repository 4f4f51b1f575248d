//! Builds a value and its outline from a YAML parser's events, within fixed limits.

use std::collections::HashMap;

use granit_parser::{Event, Parser, ScalarStyle, StrInput};
use serde_json::Value;

use super::mapping::Mapping;
use super::outline::{Mistake, Outline, Parsed};
use super::part::FilePart;
use super::position::Position;
use super::scalar::{self, Version};
use super::size::DocumentSize;
use super::unreadable::{MAX_DEPTH, Unreadable};

/// A value that aliases may stand for.
struct Anchored {
    parsed: Parsed,
    size: DocumentSize,
    depth: usize,
}

pub struct Builder<'a> {
    parser: Parser<'a, StrInput<'a>>,
    part: FilePart<'a>,
    version: Version,
    anchors: HashMap<usize, Anchored>,
    /// The total size of the values that were built from this file so far.
    size: &'a mut DocumentSize,
}

impl<'a> Builder<'a> {
    pub fn new(part: FilePart<'a>, version: Version, size: &'a mut DocumentSize) -> Self {
        Self {
            parser: Parser::new_from_str(part.text),
            part,
            version,
            anchors: HashMap::new(),
            size,
        }
    }

    /// Parses the part's document. `None` if the part is empty. Reading goes on to the part's end, to find any errors
    /// there.
    pub fn document(mut self) -> Result<Option<Parsed>, Unreadable> {
        let mut document = None;
        loop {
            let (event, position) = self.next_event()?;
            if matches!(event, Event::StreamEnd { .. }) {
                return Ok(document);
            }
            if !event.is_node() {
                continue;
            }
            if document.is_some() {
                let fault = "has a second document; put a line of --- before it";
                return Err(Unreadable::new(position, fault));
            }
            document = Some(self.node(event, position, 0)?);
        }
    }

    fn next_event(&mut self) -> Result<(Event<'a>, Position), Unreadable> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, self.part.position_of(&span.start))),
            Some(Err(error)) => Err(Unreadable::from_parser_error(self.part, &error)),
            None => Err(Unreadable::new(self.part.start, "ends too early")),
        }
    }

    /// The value that starts with `event`.
    fn node(&mut self, event: Event<'a>, position: Position, depth: usize) -> Result<Parsed, Unreadable> {
        if depth > MAX_DEPTH {
            return Err(Unreadable::too_deep(position));
        }
        let size_before = *self.size;
        let node_size = DocumentSize {
            values: 1,
            maps: usize::from(matches!(event, Event::MappingStart { .. })),
            text_bytes: event.scalar().map_or(0, |(text, _)| text.len()),
            aliased_values: 0,
        };
        self.size.grow(node_size, position)?;

        let anchor = event.anchor_id();
        let parsed = match event {
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, position, depth)?,
            Event::SequenceStart { .. } => self.list(position, depth)?,
            Event::MappingStart { .. } => self.map(position, depth)?,
            event => self.scalar(&event, position)?,
        };
        if let Some(anchor) = anchor {
            // The copy that is kept for aliases counts too.
            let size = self.size.since(size_before);
            self.size.grow(size, position)?;
            let anchored = Anchored {
                parsed: parsed.clone(),
                size,
                depth: parsed.outline.depth(),
            };
            self.anchors.insert(anchor, anchored);
        }
        Ok(parsed)
    }

    fn alias(&mut self, anchor: usize, position: Position, depth: usize) -> Result<Parsed, Unreadable> {
        let Some(anchored) = self.anchors.get(&anchor) else {
            return Err(Unreadable::new(position, "has an alias within its own anchor"));
        };
        if depth + anchored.depth > MAX_DEPTH {
            return Err(Unreadable::too_deep(position));
        }
        let copy = DocumentSize {
            aliased_values: anchored.size.values,
            ..anchored.size
        };
        self.size.grow(copy, position)?;
        Ok(anchored.parsed.clone())
    }

    fn scalar(&self, event: &Event, position: Position) -> Result<Parsed, Unreadable> {
        let word = event.scalar().map_or("", |(word, _)| word);
        let is_unquoted = matches!(event.scalar(), Some((_, ScalarStyle::Plain { .. })));
        let value = match event.tag() {
            Some(tag) => scalar::tagged(word, tag.suffix_in_namespace("tag:yaml.org,2002:").as_deref()),
            None if is_unquoted => scalar::unquoted(word, self.version),
            None => Ok(word.into()),
        };
        let value = value.map_err(|fault| Unreadable::new(position, fault))?;
        let mut outline = Outline::at(position);
        if value.as_number().is_some_and(|number| number.to_string() != word) {
            outline.mistake = Some(Mistake::AlteredNumber);
        }
        Ok(Parsed { value, outline })
    }

    fn list(&mut self, position: Position, depth: usize) -> Result<Parsed, Unreadable> {
        let mut items = Vec::new();
        let mut children = Vec::new();
        loop {
            let (event, item_position) = self.next_event()?;
            if matches!(event, Event::SequenceEnd { .. }) {
                return Ok(Parsed {
                    value: Value::Array(items),
                    outline: Outline::with_children(position, children),
                });
            }
            let item = self.node(event, item_position, depth + 1)?;
            items.push(item.value);
            children.push(item.outline);
        }
    }

    fn map(&mut self, position: Position, depth: usize) -> Result<Parsed, Unreadable> {
        let mut mapping = Mapping::default();
        loop {
            let (event, key_position) = self.next_event()?;
            if matches!(event, Event::MappingEnd { .. }) {
                return Ok(mapping.finish(position));
            }
            let is_merge = matches!(event.scalar(), Some(("<<", ScalarStyle::Plain { .. })));
            let key = self.key(event, key_position, depth)?;

            let (event, value_position) = self.next_event()?;
            let is_written_list = matches!(event, Event::SequenceStart { .. });
            let value = self.node(event, value_position, depth + 1)?;
            if !is_merge {
                mapping.insert(key, key_position, value);
            } else if is_written_list {
                mapping.merge(key_position, items_of(value))?;
            } else {
                mapping.merge(key_position, vec![value])?;
            }
        }
    }

    fn key(&mut self, event: Event<'a>, position: Position, depth: usize) -> Result<String, Unreadable> {
        let refuse = |fault: &str| Err(Unreadable::new(position, fault));
        match self.node(event, position, depth + 1)?.value {
            Value::String(key) => Ok(key),
            Value::Array(_) | Value::Object(_) => {
                refuse("has a map or a list as a key; if it is a template, render it first")
            }
            Value::Null => refuse("has an empty or null key, which kubectl refuses; name it, in quotes if need be"),
            // Go writes 1.0 as 1, and so does `f64`.
            Value::Number(number) if number.is_f64() => Ok(number.as_f64().unwrap_or_default().to_string()),
            other => Ok(other.to_string()),
        }
    }
}

fn items_of(list: Parsed) -> Vec<Parsed> {
    let Value::Array(values) = list.value else {
        return Vec::new();
    };
    let items = values.into_iter().zip(list.outline.children);
    items.map(|(value, outline)| Parsed { value, outline }).collect()
}
