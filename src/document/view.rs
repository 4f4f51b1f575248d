//! Reads the parts of an object that are asked for, and skips the rest without allocating.
//!
//! Every read is total: a missing or mistyped field is an absent node.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;

use super::wire::{self, BOOL, FIRST, LIST, NULL, NUMBER, STRUCT, TEXT};

/// How deep a part may nest when it is decoded in full.
const MAX_DEPTH: usize = 64;
/// How many values a document may hold that is read in full.
pub const MAX_VALUES: usize = 25_000;
/// Room for the fields of a behavior.
const USUAL_FIELDS: usize = 24;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    content: Content<'a>,
    damaged: &'a AtomicBool,
}

#[derive(Clone, Copy)]
enum Content<'a> {
    Absent,
    Scalar(Scalar<'a>),
    List(&'a [u8]),
    Struct(&'a [u8]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar<'a> {
    Bool(bool),
    Number(f64),
    Text(&'a str),
}

impl<'a> Node<'a> {
    pub(super) fn root(encoded: &'a [u8], damaged: &'a AtomicBool) -> Self {
        Self {
            content: Content::Struct(encoded),
            damaged,
        }
    }

    pub fn absent() -> Self {
        static NEVER_READ: AtomicBool = AtomicBool::new(false);
        Self {
            content: Content::Absent,
            damaged: &NEVER_READ,
        }
    }

    #[cold]
    fn damage<T>(self) -> Option<T> {
        self.damaged.store(true, Ordering::Relaxed);
        None
    }

    fn child(self, encoded: &'a [u8]) -> Self {
        let whole = |tag| wire::delimited(tag, encoded).and_then(|(content, rest)| rest.is_empty().then_some(content));
        let content = match encoded {
            [] | [NULL, 0] => Some(Content::Absent),
            [BOOL, flag @ 0..=1] => Some(Content::Scalar(Scalar::Bool(*flag == 1))),
            [NUMBER, bits @ ..] => <[u8; 8]>::try_from(bits)
                .ok()
                .map(|bits| Content::Scalar(Scalar::Number(f64::from_le_bytes(bits)))),
            [TEXT, ..] => whole(TEXT)
                .and_then(|text| str::from_utf8(text).ok())
                .map(|text| Content::Scalar(Scalar::Text(text))),
            [STRUCT, ..] => whole(STRUCT).map(Content::Struct),
            [LIST, ..] => whole(LIST).map(Content::List),
            _ => None,
        };
        Self {
            content: content.or_else(|| self.damage()).unwrap_or(Content::Absent),
            ..self
        }
    }

    #[inline]
    fn next_part(self, bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
        if bytes.is_empty() {
            return None;
        }
        let (part, rest) = wire::delimited(FIRST, std::mem::take(bytes)).or_else(|| self.damage())?;
        *bytes = rest;
        Some(part)
    }

    #[inline]
    fn parts(self) -> impl Iterator<Item = &'a [u8]> {
        let mut bytes = if let Content::Struct(bytes) = self.content {
            bytes
        } else {
            &[]
        };
        std::iter::from_fn(move || self.next_part(&mut bytes))
    }

    #[inline]
    fn find(self, key: &str, is_same: impl Fn(&[u8], &[u8]) -> bool) -> Self {
        for part in self.parts() {
            // Most keys can be told apart by their length, without opening the entry.
            if matches!(part, [FIRST, length @ 0..0x80, ..] if usize::from(*length) != key.len()) {
                continue;
            }
            match wire::entry(part).or_else(|| self.damage()) {
                Some((found, value)) if is_same(found, key.as_bytes()) => return self.child(value),
                _ => {}
            }
        }
        Self {
            content: Content::Absent,
            ..self
        }
    }

    pub fn get(self, key: &str) -> Self {
        self.find(key, |found, key| found == key)
    }

    /// Like `get`, ignoring letter case.
    pub fn field(self, key: &str) -> Self {
        self.find(key, <[u8]>::eq_ignore_ascii_case)
    }

    /// Several fields in one pass.
    #[inline]
    pub fn pick<const N: usize>(self, keys: [&str; N]) -> [Self; N] {
        let mut found = [Self {
            content: Content::Absent,
            ..self
        }; N];
        for (key, value) in self
            .parts()
            .filter_map(|part| wire::entry(part).or_else(|| self.damage()))
        {
            if let Some(index) = keys.iter().position(|wanted| wanted.as_bytes() == key) {
                found[index] = found[index].or(self.child(value));
            }
        }
        found
    }

    /// Splits an object into its fields once, for a reader that asks for many of them.
    pub fn open(self) -> Fields<'a> {
        let mut entries = Vec::with_capacity(if self.is_object() { USUAL_FIELDS } else { 0 });
        entries.extend(
            self.parts()
                .filter_map(|part| wire::entry(part).or_else(|| self.damage())),
        );
        Fields {
            entries,
            absent: Self {
                content: Content::Absent,
                ..self
            },
        }
    }

    pub fn at(self, path: &[&str]) -> Self {
        path.iter().fold(self, |node, key| node.get(key))
    }

    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.parts()
            .filter_map(move |part| wire::entry(part).or_else(|| self.damage()))
            .filter_map(move |(key, value)| {
                Some((str::from_utf8(key).ok().or_else(|| self.damage())?, self.child(value)))
            })
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        let mut bytes = if let Content::List(bytes) = self.content {
            bytes
        } else {
            &[]
        };
        std::iter::from_fn(move || self.next_part(&mut bytes).map(|item| self.child(item)))
    }

    /// False for a missing field and for `null`.
    pub fn exists(self) -> bool {
        !matches!(self.content, Content::Absent)
    }

    pub fn or(self, other: Self) -> Self {
        if self.exists() { self } else { other }
    }

    pub fn is_object(self) -> bool {
        matches!(self.content, Content::Struct(_))
    }

    pub fn is_list(self) -> bool {
        matches!(self.content, Content::List(_))
    }

    pub fn scalar(self) -> Option<Scalar<'a>> {
        if let Content::Scalar(scalar) = self.content {
            Some(scalar)
        } else {
            None
        }
    }

    pub fn as_str(self) -> Option<&'a str> {
        if let Scalar::Text(text) = self.scalar()? {
            Some(text)
        } else {
            None
        }
    }

    /// The text, unless it is absent or empty.
    pub fn filled(self) -> Option<&'a str> {
        self.as_str().filter(|text| !text.is_empty())
    }

    pub fn text(self) -> &'a str {
        self.as_str().unwrap_or_default()
    }

    pub fn as_bool(self) -> Option<bool> {
        if let Scalar::Bool(flag) = self.scalar()? {
            Some(flag)
        } else {
            None
        }
    }

    pub fn is_true(self) -> bool {
        self.as_bool() == Some(true)
    }

    /// A whole number, also when it is written `3.0` or `"3"`.
    pub fn as_integer(self) -> Option<i64> {
        match self.scalar()? {
            Scalar::Number(number) => whole(number),
            Scalar::Text(text) => text
                .trim()
                .parse()
                .ok()
                .filter(|number: &i64| number.unsigned_abs() <= 1 << 53),
            Scalar::Bool(_) => None,
        }
    }

    /// How many values it holds, itself included. Counting stops once it is past `most`.
    pub fn count_values(self, most: usize) -> usize {
        let mut count = 0;
        self.count_into(&mut count, most, MAX_DEPTH);
        count
    }

    fn count_into(self, count: &mut usize, most: usize, depth: usize) {
        *count += 1;
        let Some(deeper) = depth.checked_sub(1).or_else(|| self.damage()) else {
            return;
        };
        for inner in self.items().chain(self.entries().map(|(_, inner)| inner)) {
            if *count > most {
                return;
            }
            inner.count_into(count, most, deeper);
        }
    }

    pub fn to_json(self) -> Value {
        self.decode(MAX_DEPTH).unwrap_or_default()
    }

    fn decode(self, depth: usize) -> Option<Value> {
        let deeper = depth.checked_sub(1).or_else(|| self.damage())?;
        Some(match self.content {
            Content::Absent => Value::Null,
            Content::Scalar(Scalar::Bool(flag)) => flag.into(),
            Content::Scalar(Scalar::Text(text)) => text.into(),
            Content::Scalar(Scalar::Number(number)) => whole(number).map_or_else(|| number.into(), Value::from),
            Content::List(_) => Value::Array(self.items().map(|item| item.decode(deeper)).collect::<Option<_>>()?),
            Content::Struct(_) => Value::Object(
                self.entries()
                    .map(|(key, value)| Some((key.to_owned(), value.decode(deeper)?)))
                    .collect::<Option<_>>()?,
            ),
        })
    }

    /// Whether this holds the same data as `value`, without decoding it.
    pub fn equals(self, value: &Value) -> bool {
        match value {
            Value::Null => !self.exists(),
            Value::Bool(flag) => self.as_bool() == Some(*flag),
            Value::String(text) => self.as_str() == Some(text),
            Value::Number(number) => self.scalar() == number.as_f64().map(Scalar::Number),
            Value::Array(items) => {
                let mut mine = self.items();
                self.is_list()
                    && items
                        .iter()
                        .all(|item| mine.next().is_some_and(|node| node.equals(item)))
                    && mine.next().is_none()
            }
            Value::Object(map) => {
                let mut count = 0;
                let same = self.entries().all(|(key, node)| {
                    count += 1;
                    map.get(key).is_some_and(|value| node.equals(value))
                });
                self.is_object() && same && count == map.len()
            }
        }
    }
}

/// An object whose fields have been found, and not yet read.
pub struct Fields<'a> {
    entries: Vec<(&'a [u8], &'a [u8])>,
    absent: Node<'a>,
}

impl<'a> Fields<'a> {
    fn find(&self, is_it: impl Fn(&[u8]) -> bool) -> Node<'a> {
        self.entries
            .iter()
            .find(|(key, _)| is_it(key))
            .map_or(self.absent, |(_, value)| self.absent.child(value))
    }

    pub fn get(&self, key: &str) -> Node<'a> {
        self.find(|found| found == key.as_bytes())
    }

    /// Like `get`, ignoring letter case.
    pub fn field(&self, key: &str) -> Node<'a> {
        self.find(|found| {
            found.len() == key.len() && (found == key.as_bytes() || found.eq_ignore_ascii_case(key.as_bytes()))
        })
    }
}

/// Doubles are exact up to 2^53.
fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() <= (1u64 << 53) as f64).then_some(number as i64)
}
