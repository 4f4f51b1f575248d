//! The protobuf encoding of `google.protobuf.Struct`: its tags, and how to split its bytes.
//!
//! A Struct is a run of `ENTRY` fields, each with a `KEY` and a `VALUE`. A value has one field, whose tag tells its
//! type. A list is a run of `ITEM` fields, each of which is a value.

use prost::encoding::decode_varint;

/// The wire types of protobuf.
const VARINT: u8 = 0;
const EIGHT_BYTES: u8 = 1;
const LENGTH_DELIMITED: u8 = 2;

const fn tag(field_number: u8, wire_type: u8) -> u8 {
    field_number << 3 | wire_type
}

pub const NULL: u8 = tag(1, VARINT);
pub const NUMBER: u8 = tag(2, EIGHT_BYTES);
pub const TEXT: u8 = tag(3, LENGTH_DELIMITED);
pub const BOOL: u8 = tag(4, VARINT);
pub const STRUCT: u8 = tag(5, LENGTH_DELIMITED);
pub const LIST: u8 = tag(6, LENGTH_DELIMITED);

pub const ENTRY: u8 = tag(1, LENGTH_DELIMITED);
pub const KEY: u8 = tag(1, LENGTH_DELIMITED);
pub const VALUE: u8 = tag(2, LENGTH_DELIMITED);
pub const ITEM: u8 = tag(1, LENGTH_DELIMITED);

/// Splits a length-delimited field with the given tag off `bytes`, and returns its content and the rest.
///
/// A length has seven bits to a byte, and the top bit says that more follow. Nearly all take one or two bytes.
#[inline(always)]
pub fn split_field(tag: u8, bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    match bytes {
        [first, length @ 0..0x80, rest @ ..] if *first == tag => rest.split_at_checked(usize::from(*length)),
        [first, low, high @ 0..0x80, rest @ ..] if *first == tag => {
            let length = usize::from(low & 0x7f) | usize::from(*high) << 7;
            rest.split_at_checked(length)
        }
        [first, rest @ ..] if *first == tag => split_long_field(rest),
        _ => None,
    }
}

#[cold]
fn split_long_field(mut bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let length = decode_varint(&mut bytes).ok()?;
    bytes.split_at_checked(usize::try_from(length).ok()?)
}

/// The content of a length-delimited field that takes up all of `bytes`.
#[inline(always)]
pub fn only_field(tag: u8, bytes: &[u8]) -> Option<&[u8]> {
    match split_field(tag, bytes)? {
        (content, []) => Some(content),
        _ => None,
    }
}

/// One field of a Struct, not yet decoded.
#[derive(Clone, Copy)]
pub struct RawEntry<'a> {
    pub key: &'a [u8],
    pub value: &'a [u8],
}

impl<'a> RawEntry<'a> {
    /// `None` if the entry is malformed. Encoders may leave out the key or the value when it is empty.
    #[inline]
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (key, rest) = split_field(KEY, bytes).unwrap_or((&[], bytes));
        let (value, rest) = split_field(VALUE, rest).unwrap_or((&[], rest));
        if rest.is_empty() {
            Some(Self { key, value })
        } else {
            None
        }
    }
}

/// A Struct with some of its entries taken out.
pub struct Partition<'a> {
    /// The encoded values of the entries that were taken out.
    pub taken: Vec<&'a [u8]>,
    /// The Struct without those entries. Malformed bytes stay in it.
    pub remainder: Vec<u8>,
}

pub fn take_entries(mut encoded: &[u8], is_taken: impl Fn(&str) -> bool) -> Partition<'_> {
    let mut taken = Vec::new();
    let mut remainder = Vec::new();
    while let Some((content, rest)) = split_field(ENTRY, encoded) {
        match RawEntry::parse(content) {
            Some(entry) if str::from_utf8(entry.key).is_ok_and(&is_taken) => taken.push(entry.value),
            _ => remainder.extend_from_slice(&encoded[..encoded.len() - rest.len()]),
        }
        encoded = rest;
    }
    remainder.extend_from_slice(encoded);
    Partition { taken, remainder }
}
