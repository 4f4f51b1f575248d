//! The protobuf encoding of `google.protobuf.Struct`, in both directions.

use std::borrow::Cow;

use bytes::{Buf, Bytes};
use serde_json::{Map, Value};

use super::Tree;

pub const NULL: u8 = 1 << 3;
pub const NUMBER: u8 = 2 << 3 | 1;
pub const TEXT: u8 = 3 << 3 | 2;
pub const BOOL: u8 = 4 << 3;
pub const STRUCT: u8 = 5 << 3 | 2;
pub const LIST: u8 = 6 << 3 | 2;
/// Field 1: an entry of a struct, an item of a list, or the key of an entry.
pub const FIRST: u8 = 1 << 3 | 2;
/// Field 2: the value of an entry.
pub const SECOND: u8 = 2 << 3 | 2;

/// Splits a field with the given tag off `bytes`, and returns its content and the rest.
#[inline(always)]
pub fn delimited(tag: u8, bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    match bytes {
        [found, length @ 0..0x80, rest @ ..] if *found == tag => rest.split_at_checked(usize::from(*length)),
        [found, low, high @ 0..0x80, rest @ ..] if *found == tag => {
            rest.split_at_checked(usize::from(low & 0x7f) | usize::from(*high) << 7)
        }
        [found, rest @ ..] if *found == tag => split_long(rest),
        _ => None,
    }
}

#[cold]
fn split_long(mut bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let length = prost::encoding::decode_varint(&mut bytes).ok()?;
    bytes.split_at_checked(usize::try_from(length).ok()?)
}

/// An entry's key and its encoded value. Encoders may leave out either when it is empty.
#[inline]
pub fn entry(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (key, rest) = delimited(FIRST, bytes).unwrap_or((&[], bytes));
    let (value, rest) = delimited(SECOND, rest).unwrap_or((&[], rest));
    rest.is_empty().then_some((key, value))
}

/// The values of the entries whose key is taken, and the struct without them. What is malformed stays in it.
pub fn take_entries(mut encoded: &[u8], is_taken: impl Fn(&str) -> bool) -> (Vec<&[u8]>, Vec<u8>) {
    let (mut taken, mut left) = (Vec::new(), Vec::new());
    while let Some((part, rest)) = delimited(FIRST, encoded) {
        match entry(part) {
            Some((key, value)) if str::from_utf8(key).is_ok_and(&is_taken) => taken.push(value),
            _ => left.extend_from_slice(&encoded[..encoded.len() - rest.len()]),
        }
        encoded = rest;
    }
    left.extend_from_slice(encoded);
    (taken, left)
}

/// Enough for most objects but a Distribution.
const ROOM: usize = 1000;

/// Encodes back to front, so that each length is known when it is needed and one pass is enough.
pub struct Encoder {
    buffer: Vec<u8>,
    start: usize,
}

impl Encoder {
    fn encode(content: impl FnOnce(&mut Self)) -> Bytes {
        let mut encoder = Self {
            buffer: vec![0; ROOM],
            start: ROOM,
        };
        content(&mut encoder);
        let mut encoded = Bytes::from(encoder.buffer);
        encoded.advance(encoder.start);
        encoded
    }

    pub fn of_fields(fields: &Map<String, Value>) -> Bytes {
        Self::encode(|encoder| encoder.fields(fields))
    }

    pub fn of_branches(fields: &[(Cow<str>, Tree)]) -> Bytes {
        Self::encode(|encoder| encoder.branches(fields))
    }

    /// The struct `outer` with one more entry, whose value is the struct `inner` with `fields` added.
    pub fn extended(outer: &[u8], key: &str, inner: &[u8], fields: &Map<String, Value>) -> Bytes {
        let content = |encoder: &mut Self| {
            encoder.fields(fields);
            encoder.prepend(inner);
        };
        Self::encode(|encoder| {
            encoder.entry(key, |encoder| encoder.field(STRUCT, content));
            encoder.prepend(outer);
        })
    }

    fn fields(&mut self, fields: &Map<String, Value>) {
        for (key, value) in fields.iter().rev() {
            self.entry(key, |encoder| encoder.value(value));
        }
    }

    fn branches(&mut self, fields: &[(Cow<str>, Tree)]) {
        for (key, value) in fields.iter().rev() {
            self.entry(key, |encoder| encoder.tree(value));
        }
    }

    fn tree(&mut self, tree: &Tree) {
        match tree {
            Tree::Absent => self.value(&Value::Null),
            Tree::Bool(flag) => self.prepend(&[BOOL, u8::from(*flag)]),
            Tree::Number(number) => self.value(&(*number).into()),
            Tree::Text(text) => self.text(TEXT, text),
            Tree::List(items) => self.field(LIST, |encoder| {
                items
                    .iter()
                    .rev()
                    .for_each(|item| encoder.field(FIRST, |encoder| encoder.tree(item)));
            }),
            Tree::Fields(fields) => self.field(STRUCT, |encoder| encoder.branches(fields)),
            Tree::Json(value) => self.value(value),
        }
    }

    fn written(&self) -> usize {
        self.buffer.len() - self.start
    }

    /// Room for `length` more bytes at the front.
    #[inline(always)]
    fn claim(&mut self, length: usize) -> &mut [u8] {
        if length > self.start {
            self.grow(length);
        }
        self.start -= length;
        &mut self.buffer[self.start..][..length]
    }

    #[inline(always)]
    fn prepend(&mut self, bytes: &[u8]) {
        self.claim(bytes.len()).copy_from_slice(bytes);
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        let room = self.buffer.len() * 2 + needed;
        let mut larger = Vec::with_capacity(room + self.buffer.len());
        larger.resize(room, 0);
        larger.extend_from_slice(&self.buffer);
        self.buffer = larger;
        self.start += room;
    }

    #[inline(always)]
    fn field(&mut self, tag: u8, content: impl FnOnce(&mut Self)) {
        let before = self.written();
        content(self);
        match self.written() - before {
            length @ 0..0x80 => self.prepend(&[tag, length as u8]),
            length @ 0x80..0x4000 => self.prepend(&[tag, length as u8 | 0x80, (length >> 7) as u8]),
            length => self.long_header(tag, length),
        }
    }

    #[cold]
    fn long_header(&mut self, tag: u8, length: usize) {
        let mut header = [tag; 11];
        prost::encoding::encode_varint(length as u64, &mut &mut header[1..]);
        self.prepend(&header[..=prost::encoding::encoded_len_varint(length as u64)]);
    }

    #[inline(always)]
    fn text(&mut self, tag: u8, text: &str) {
        self.field(tag, |encoder| encoder.prepend(text.as_bytes()));
    }

    #[inline(always)]
    fn entry(&mut self, key: &str, value: impl FnOnce(&mut Self)) {
        self.field(FIRST, |encoder| {
            encoder.field(SECOND, value);
            encoder.text(FIRST, key);
        });
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Null => self.prepend(&[NULL, 0]),
            Value::Bool(flag) => self.prepend(&[BOOL, u8::from(*flag)]),
            Value::Number(number) => {
                self.prepend(&number.as_f64().unwrap_or_default().to_le_bytes());
                self.prepend(&[NUMBER]);
            }
            Value::String(text) => self.text(TEXT, text),
            Value::Array(items) => self.field(LIST, |encoder| {
                items
                    .iter()
                    .rev()
                    .for_each(|item| encoder.field(FIRST, |encoder| encoder.value(item)));
            }),
            Value::Object(fields) => self.field(STRUCT, |encoder| encoder.fields(fields)),
        }
    }
}
