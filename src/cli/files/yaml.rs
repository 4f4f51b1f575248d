//! Builds values from a YAML parser's events, with their outlines, within fixed limits.
//!
//! No message quotes the text, which may hold a secret.

use std::collections::HashMap;

use granit_parser::{ErrorKind, Event, Marker, Parser, ScalarStyle, StrInput};
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::outline::{Outline, Position, Slip};
use super::scalar;

const MAX_DEPTH: usize = 60;
const MAX_VALUES: usize = 2_000_000;
/// Each takes some 700 bytes, however little it holds.
const MAX_MAPS: usize = 250_000;
const MAX_TEXT_BYTES: usize = 64 << 20;
/// How many values a file's aliases may stand for.
const MAX_ALIAS_EXPANSION: usize = 500_000;

/// Why a text cannot be read, and where.
pub struct Unreadable(pub Position, pub String);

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
}

struct Anchored {
    parsed: Parsed,
    size: Size,
    depth: usize,
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    /// Where in the file the parser's text starts.
    start: Position,
    anchors: HashMap<usize, Anchored>,
    /// Of all that the file has made so far.
    size: Size,
    aliased_values: usize,
    /// The AWS CLI writes YAML 1.2, in which `NO` is text. Its first key has a capital, unlike any manifest's.
    is_from_aws: Option<bool>,
}

/// The documents of a file.
pub fn parse(text: &str) -> Result<Vec<Parsed>, Unreadable> {
    let (mut documents, mut size, mut start) = (Vec::new(), Size::default(), Position::START);
    for piece in json_objects(text).unwrap_or(vec![text]) {
        let parser = Parser::new_from_str(piece);
        let mut reader = Reader { parser, start, anchors: HashMap::new(), size, aliased_values: 0, is_from_aws: None };
        reader.read_into(&mut documents)?;
        size = reader.size;
        start = within(start, Position::after(piece));
    }
    Ok(documents)
}

/// jq prints one object after another. kubectl reads that, although it is no YAML.
fn json_objects(text: &str) -> Option<Vec<&str>> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let (mut objects, mut start) = (Vec::new(), 0);
    while let Some(object) = stream.next() {
        object.ok().filter(|_| text[start..].trim_start().starts_with('{') && objects.len() <= MAX_MAPS)?;
        objects.push(&text[start..stream.byte_offset()]);
        start = stream.byte_offset();
    }
    Some(objects)
}

fn within(start: Position, inner: Position) -> Position {
    let column = if inner.line == 1 { start.column + inner.column - 1 } else { inner.column };
    Position { line: start.line + inner.line - 1, column }
}

fn too_deep(position: Position) -> Unreadable {
    Unreadable(position, format!("is over the limit of {MAX_DEPTH} levels of nesting"))
}

fn depth_of(outline: &Outline) -> usize {
    outline.children.iter().map(|child| depth_of(child) + 1).max().unwrap_or(0)
}

impl<'a> Reader<'a> {
    fn read_into(&mut self, documents: &mut Vec<Parsed>) -> Result<(), Unreadable> {
        loop {
            match self.next()? {
                (Event::StreamEnd { .. }, _) => return Ok(()),
                (event, position) if event.is_node() => {
                    self.is_from_aws = None;
                    let document = self.node(event, position, 0)?;
                    if !document.value.is_null() {
                        documents.push(document);
                    }
                }
                _ => {}
            }
        }
    }

    fn position(&self, marker: &Marker) -> Position {
        within(self.start, Position { line: marker.line().max(1) as u32, column: marker.col() as u32 + 1 })
    }

    fn next(&mut self) -> Result<(Event<'a>, Position), Unreadable> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, self.position(&span.start))),
            Some(Err(error)) if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) => {
                Err(too_deep(self.position(error.marker())))
            }
            Some(Err(error)) => {
                Err(Unreadable(self.position(error.marker()), format!("is not YAML: {}", error.info())))
            }
            None => Err(Unreadable(self.start, "ends too early".to_owned())),
        }
    }

    fn spend(&mut self, more: Size, position: Position) -> Result<(), Unreadable> {
        self.size.values += more.values;
        self.size.maps += more.maps;
        self.size.text_bytes += more.text_bytes;
        let limit = if self.aliased_values > MAX_ALIAS_EXPANSION {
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
        Err(Unreadable(position, format!("is over the limit of {limit}; split the file")))
    }

    fn node(&mut self, event: Event<'a>, position: Position, depth: usize) -> Result<Parsed, Unreadable> {
        if depth > MAX_DEPTH {
            return Err(too_deep(position));
        }
        let (anchor, before) = (event.anchor_id(), self.size);
        let maps = usize::from(matches!(event, Event::MappingStart { .. }));
        self.spend(Size { values: 1, maps, text_bytes: event.scalar().map_or(0, |(text, _)| text.len()) }, position)?;
        let parsed = match event {
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, position, depth)?,
            Event::SequenceStart { .. } => self.list(position, depth)?,
            Event::MappingStart { .. } => self.map(position, depth)?,
            event => self.scalar(&event, position),
        };
        if let Some(anchor) = anchor {
            let size = Size {
                values: self.size.values - before.values,
                maps: self.size.maps - before.maps,
                text_bytes: self.size.text_bytes - before.text_bytes,
            };
            self.spend(size, position)?;
            self.anchors.insert(anchor, Anchored { depth: depth_of(&parsed.outline), parsed: parsed.clone(), size });
        }
        Ok(parsed)
    }

    fn alias(&mut self, anchor: usize, position: Position, depth: usize) -> Result<Parsed, Unreadable> {
        let Some(&Anchored { size, depth: inner_depth, .. }) = self.anchors.get(&anchor) else {
            return Err(Unreadable(position, "has an alias within its own anchor".to_owned()));
        };
        if depth + inner_depth > MAX_DEPTH {
            return Err(too_deep(position));
        }
        self.aliased_values += size.values;
        self.spend(size, position)?;
        Ok(self.anchors[&anchor].parsed.clone())
    }

    fn scalar(&self, event: &Event, position: Position) -> Parsed {
        let word = event.scalar().map_or("", |(word, _)| word);
        let is_resolved = match event.tag() {
            Some(tag) => matches!(tag.core_suffix(), Some("bool" | "float" | "int" | "null")),
            None => matches!(event.scalar(), Some((_, ScalarStyle::Plain { .. }))),
        };
        let resolved = if is_resolved { scalar::resolve(word, self.is_from_aws != Some(true)) } else { None };
        let is_altered = resolved.as_ref().and_then(Value::as_number).is_some_and(|number| number.to_string() != word);
        let outline = Outline { slip: is_altered.then_some(Slip::AlteredNumber), ..Outline::at(position) };
        Parsed { value: resolved.unwrap_or_else(|| word.into()), outline }
    }

    fn list(&mut self, position: Position, depth: usize) -> Result<Parsed, Unreadable> {
        let (mut items, mut children) = (Vec::new(), Vec::new());
        loop {
            let (event, item_position) = self.next()?;
            if matches!(event, Event::SequenceEnd { .. }) {
                let outline = Outline { children: children.into(), ..Outline::at(position) };
                return Ok(Parsed { value: Value::Array(items), outline });
            }
            let Parsed { value, outline } = self.node(event, item_position, depth + 1)?;
            items.push(value);
            children.push(outline);
        }
    }

    fn map(&mut self, position: Position, depth: usize) -> Result<Parsed, Unreadable> {
        let (mut fields, mut children, mut merged) = (Map::new(), Vec::new(), Vec::new());
        loop {
            let (event, key_position) = self.next()?;
            if matches!(event, Event::MappingEnd { .. }) {
                break;
            }
            let is_merge = matches!(event.scalar(), Some(("<<", ScalarStyle::Plain { .. })));
            let key = self.key(event, key_position, depth)?;
            let (event, value_position) = self.next()?;
            let Parsed { value, outline } = self.node(event, value_position, depth + 1)?;
            if is_merge {
                merged.push(Parsed { value, outline });
                continue;
            }
            let mut outline = Outline { position: key_position, key: Some(key.as_str().into()), ..outline };
            if fields.insert(key, value).is_some() {
                outline.slip = outline.slip.or(Some(Slip::RepeatedKey));
            }
            children.push(outline);
        }
        for source in merged {
            merge(source, &mut fields, &mut children)?;
        }
        Ok(Parsed {
            value: Value::Object(fields),
            outline: Outline { children: children.into(), ..Outline::at(position) },
        })
    }

    fn key(&mut self, event: Event<'a>, position: Position, depth: usize) -> Result<String, Unreadable> {
        let has_capital = event.scalar().is_some_and(|(word, _)| word.starts_with(|first: char| first.is_uppercase()));
        self.is_from_aws.get_or_insert(has_capital);
        match self.node(event, position, depth + 1)?.value {
            Value::String(key) => Ok(key),
            Value::Array(_) | Value::Object(_) => Err(Unreadable(
                position,
                "has a map or a list as a key; if it is a template, render it first".to_owned(),
            )),
            other => Ok(other.to_string()),
        }
    }
}

/// Adds what `<<` stands for. A key that the map has already keeps its value.
fn merge(source: Parsed, fields: &mut Map<String, Value>, children: &mut Vec<Outline>) -> Result<(), Unreadable> {
    let Parsed { value, outline } = source;
    match value {
        Value::Array(sources) => {
            let mut sources = sources.into_iter().zip(outline.children);
            sources.try_for_each(|(value, outline)| merge(Parsed { value, outline }, fields, children))
        }
        Value::Object(more) => {
            let is_new = |child: &Outline| child.key.as_ref().is_some_and(|key| !fields.contains_key(key.as_str()));
            children.extend(outline.children.into_iter().filter(is_new));
            for (key, value) in more {
                fields.entry(key).or_insert(value);
            }
            Ok(())
        }
        _ => Err(Unreadable(outline.position, "merges something that is not a map".to_owned())),
    }
}
