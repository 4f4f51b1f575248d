//! Builds values from a YAML parser's events, with their outlines, within fixed limits.
//!
//! No message quotes the text, which may hold a secret.

use std::collections::HashMap;

use granit_parser::{Event, Parser, ScalarStyle, StrInput};
use serde_json::Value;

use super::dialect::{self, Prepared};
use super::mapping::Mapping;
use super::outline::{Outline, Position, Slip};
use super::scalar::{self, Version};
use super::split::{self, Part};
use super::syntax::{self, MAX_DEPTH, Unreadable};

const MAX_VALUES: usize = 2_000_000;
/// Each takes some 700 bytes, however little it holds.
const MAX_MAPS: usize = 250_000;
const MAX_TEXT_BYTES: usize = 64 << 20;
/// How many values a file's aliases may stand for.
const MAX_ALIAS_EXPANSION: usize = 500_000;

#[derive(Default)]
pub struct Contents {
    pub documents: Vec<Parsed>,
    /// Where each text starts that kubectl drops unread.
    pub dropped: Vec<Position>,
}

#[derive(Clone)]
pub struct Parsed {
    pub value: Value,
    pub outline: Outline,
}

#[derive(Clone, Copy, Default)]
struct Size {
    values: usize,
    maps: usize,
    text_bytes: usize,
    aliased_values: usize,
}

struct Anchored {
    parsed: Parsed,
    size: Size,
    depth: usize,
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    part: Part<'a>,
    version: Version,
    anchors: HashMap<usize, Anchored>,
    /// Of all that the file has made so far.
    size: Size,
}

pub fn parse(file: &str) -> Result<Contents, Unreadable> {
    let (mut contents, mut size) = (Contents::default(), Size::default());
    for part in split::parts(file) {
        let part = part?;
        let Prepared { text, dropped } = dialect::prepare(part)?;
        let part = Part { text: &text, ..part };
        let mut reader = Reader::new(part, Version::Kubectl, size);
        let mut document = reader.document()?;
        if !part.is_json
            && document
                .as_ref()
                .is_some_and(|document| is_from_the_aws_cli(&document.value))
        {
            document = Reader::new(part, Version::AwsCli, size).document()?;
        }
        size = reader.size;
        contents
            .documents
            .extend(document.filter(|document| !document.value.is_null()));
        contents.dropped.extend(dropped);
    }
    Ok(contents)
}

/// Whether it is CloudFront's answer about a distribution, whole or as `--query` cuts it. kubectl never reads those.
fn is_from_the_aws_cli(document: &Value) -> bool {
    const MARKS: [&str; 4] = [
        "/Distribution/DistributionConfig",
        "/DistributionConfig/Origins",
        "/DistributionList/Items",
        "/Origins/Items",
    ];
    let is_answer = |one: &Value| one.get("kind").is_none() && MARKS.iter().any(|mark| one.pointer(mark).is_some());
    document
        .as_array()
        .map_or_else(|| is_answer(document), |pages| pages.iter().any(is_answer))
}

fn depth_of(outline: &Outline) -> usize {
    outline
        .children
        .iter()
        .map(|child| depth_of(child) + 1)
        .max()
        .unwrap_or(0)
}

impl<'a> Reader<'a> {
    fn new(part: Part<'a>, version: Version, size: Size) -> Self {
        Self {
            parser: Parser::new_from_str(part.text),
            part,
            version,
            anchors: HashMap::new(),
            size,
        }
    }

    /// A part has one at most. Reading goes on to its end, for the errors there.
    fn document(&mut self) -> Result<Option<Parsed>, Unreadable> {
        let mut document = None;
        loop {
            match self.next()? {
                (Event::StreamEnd { .. }, _) => return Ok(document),
                (event, position) if event.is_node() && document.is_none() => {
                    document = Some(self.node(event, position, 0)?);
                }
                (event, position) if event.is_node() => {
                    return Err(Unreadable(
                        position,
                        "has a second document; put a line of --- before it".to_owned(),
                    ));
                }
                _ => {}
            }
        }
    }

    fn next(&mut self) -> Result<(Event<'a>, Position), Unreadable> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, syntax::position_in(self.part, &span.start))),
            Some(Err(error)) => Err(Unreadable::by_the_parser(self.part, &error)),
            None => Err(Unreadable(self.part.start, "ends too early".to_owned())),
        }
    }

    fn spend(&mut self, more: Size, position: Position) -> Result<(), Unreadable> {
        self.size.values += more.values;
        self.size.maps += more.maps;
        self.size.text_bytes += more.text_bytes;
        let limit = if self.size.aliased_values > MAX_ALIAS_EXPANSION {
            format!("{MAX_ALIAS_EXPANSION} values through aliases")
        } else if self.size.values > MAX_VALUES {
            format!("{MAX_VALUES} values")
        } else if self.size.maps > MAX_MAPS {
            format!("{MAX_MAPS} maps")
        } else if self.size.text_bytes > MAX_TEXT_BYTES {
            format!("{} MB of text", MAX_TEXT_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(Unreadable(
            position,
            format!("is over the limit of {limit}; split the file"),
        ))
    }

    fn node(&mut self, event: Event<'a>, position: Position, depth: usize) -> Result<Parsed, Unreadable> {
        if depth > MAX_DEPTH {
            return Err(Unreadable::too_deep(position));
        }
        let (anchor, before) = (event.anchor_id(), self.size);
        let maps = usize::from(matches!(event, Event::MappingStart { .. }));
        let text_bytes = event.scalar().map_or(0, |(text, _)| text.len());
        self.spend(
            Size {
                values: 1,
                maps,
                text_bytes,
                ..Size::default()
            },
            position,
        )?;
        let parsed = match event {
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, position, depth)?,
            Event::SequenceStart { .. } => self.list(position, depth)?,
            Event::MappingStart { .. } => self.map(position, depth)?,
            event => self.scalar(&event, position)?,
        };
        if let Some(anchor) = anchor {
            let size = Size {
                values: self.size.values - before.values,
                maps: self.size.maps - before.maps,
                text_bytes: self.size.text_bytes - before.text_bytes,
                ..Size::default()
            };
            self.spend(size, position)?;
            self.anchors.insert(
                anchor,
                Anchored {
                    depth: depth_of(&parsed.outline),
                    parsed: parsed.clone(),
                    size,
                },
            );
        }
        Ok(parsed)
    }

    fn alias(&mut self, anchor: usize, position: Position, depth: usize) -> Result<Parsed, Unreadable> {
        let Some(&Anchored {
            size,
            depth: inner_depth,
            ..
        }) = self.anchors.get(&anchor)
        else {
            return Err(Unreadable(position, "has an alias within its own anchor".to_owned()));
        };
        if depth + inner_depth > MAX_DEPTH {
            return Err(Unreadable::too_deep(position));
        }
        self.size.aliased_values += size.values;
        self.spend(size, position)?;
        Ok(self.anchors[&anchor].parsed.clone())
    }

    fn scalar(&self, event: &Event, position: Position) -> Result<Parsed, Unreadable> {
        let word = event.scalar().map_or("", |(word, _)| word);
        let value = match event.tag() {
            Some(tag) => scalar::tagged(word, tag.suffix_in_namespace("tag:yaml.org,2002:").as_deref()),
            None if matches!(event.scalar(), Some((_, ScalarStyle::Plain { .. }))) => {
                scalar::unquoted(word, self.version)
            }
            None => Ok(word.into()),
        };
        let value = value.map_err(|fault| Unreadable(position, fault.to_owned()))?;
        let is_altered = value.as_number().is_some_and(|number| number.to_string() != word);
        let outline = Outline {
            slip: is_altered.then_some(Slip::AlteredNumber),
            ..Outline::at(position)
        };
        Ok(Parsed { value, outline })
    }

    fn list(&mut self, position: Position, depth: usize) -> Result<Parsed, Unreadable> {
        let (mut items, mut children) = (Vec::new(), Vec::new());
        loop {
            let (event, item_position) = self.next()?;
            if matches!(event, Event::SequenceEnd { .. }) {
                let outline = Outline {
                    children: children.into(),
                    ..Outline::at(position)
                };
                return Ok(Parsed {
                    value: Value::Array(items),
                    outline,
                });
            }
            let Parsed { value, outline } = self.node(event, item_position, depth + 1)?;
            items.push(value);
            children.push(outline);
        }
    }

    fn map(&mut self, position: Position, depth: usize) -> Result<Parsed, Unreadable> {
        let mut mapping = Mapping::default();
        loop {
            let (event, key_position) = self.next()?;
            if matches!(event, Event::MappingEnd { .. }) {
                return Ok(mapping.finish(position));
            }
            let is_merge = matches!(event.scalar(), Some(("<<", ScalarStyle::Plain { .. })));
            let key = self.key(event, key_position, depth)?;
            let (event, value_position) = self.next()?;
            let is_alias = matches!(event, Event::Alias { .. });
            let value = self.node(event, value_position, depth + 1)?;
            if is_merge {
                mapping.merge(key_position, value, is_alias)?;
            } else {
                mapping.insert(key, key_position, value);
            }
        }
    }

    fn key(&mut self, event: Event<'a>, position: Position, depth: usize) -> Result<String, Unreadable> {
        let refuse = |fault: &str| Err(Unreadable(position, fault.to_owned()));
        match self.node(event, position, depth + 1)?.value {
            Value::String(key) => Ok(key),
            Value::Array(_) | Value::Object(_) => {
                refuse("has a map or a list as a key; if it is a template, render it first")
            }
            Value::Null => refuse("has an empty or null key, which kubectl refuses; name it, in quotes if need be"),
            // Go writes 1.0 as 1.
            Value::Number(number) if let Some(float) = number.as_f64().filter(|_| number.is_f64()) => {
                Ok(float.to_string())
            }
            other => Ok(other.to_string()),
        }
    }
}
