//! The two ways to encode a distribution: the API's `{items}` collections, and Terraform's blocks.
//!
//! Most names differ only in letter case, so one reader serves both, and the API's own responses.

pub mod blocks;
pub mod cors_rules;
mod entries;
mod fields;
pub mod items;
pub mod order;
pub mod policies;
mod read;
mod wrappers;

use std::sync::OnceLock;

use serde_json::Value;

pub use entries::{entry_name, is_code, is_secret};
pub use fields::{is_blank, lookup, unusual_certificate};

use crate::cloudfront::{Config, Set, Text, method_rank};
use crate::document::Node;

pub struct Dialect {
    pub is_terraform: bool,
    pub write: fn(&Config) -> Value,
    pub behaviors: &'static str,
    pub origins: &'static str,
    pub groups: &'static str,
    pub error_responses: &'static str,
    pub logging: &'static str,
    pub countries: &'static str,
    pub id: &'static str,
    pub members: &'static str,
    /// The list, then an entry's name and value.
    pub headers: [&'static str; 3],
    pub functions: &'static str,
    pub lambdas: &'static str,
    pub lambda_arn: &'static str,
    modelled: OnceLock<Value>,
    readable: OnceLock<Value>,
}

/// A nested object. upjet's older API version wraps it in a list of one.
pub fn block(node: Node<'_>) -> Node<'_> {
    node.items().next().unwrap_or(node)
}

/// The entries of `[…]` or of `{items: […]}`.
pub fn entries(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.field("items").or(node).items()
}

pub fn has_entries(node: Node) -> bool {
    entries(node).next().is_some()
}

/// Null, which `object` leaves out, in place of empty text.
fn unless_empty(text: &str) -> Value {
    if text.is_empty() { Value::Null } else { text.into() }
}

fn unless_zero(number: i64) -> Option<i64> {
    if number == 0 { None } else { Some(number) }
}

fn methods(methods: &Set) -> Vec<&str> {
    let mut ordered: Vec<_> = methods.iter().map(Text::as_str).collect();
    ordered.sort_by_key(|method| method_rank(method));
    ordered
}

/// Null, which `object` leaves out, in place of an empty list.
fn list(entries: impl IntoIterator<Item = impl Into<Value>>) -> Value {
    let entries: Vec<Value> = entries.into_iter().map(Into::into).collect();
    if entries.is_empty() {
        Value::Null
    } else {
        entries.into()
    }
}

fn texts(set: &Set) -> impl Iterator<Item = &str> {
    set.iter().map(Text::as_str)
}
