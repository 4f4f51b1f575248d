//! Brings what a user wrote to one spelling, guided by the schema.
//!
//! Tolerant in spelling, strict in meaning. A bad value is reported and left out, so that reading
//! goes on and all errors come at once. No message repeats free text, which may be a secret.

use serde_json::{Map, Value};

use super::pasted;
use super::policy_names::PolicyNames;
use super::schema::{Field, Shape, Spelling};
use super::words::NONE;
use crate::cloudfront::names::is_uuid;
use crate::cloudfront::rules::printable;
use crate::document::{At, Code, Diagnostics, Node, Scalar, instead_of_field, nearest, one_of, quoted};

pub struct Normaliser<'a> {
    pub policies: &'a PolicyNames,
    pub found: &'a mut Diagnostics,
}

impl Normaliser<'_> {
    #[cold]
    fn refuse<T>(&mut self, code: Code, at: &At, fault: impl Into<String>, fix: impl Into<String>) -> Option<T> {
        self.found.error(code, at.to_path().fit_to_print(), fault, fix);
        None
    }

    pub fn value(&mut self, node: Node, shape: &Shape, at: &At) -> Option<Value> {
        if !node.exists() {
            return None;
        }
        match shape {
            Shape::Object(_) => self.object(node, shape, &[], at).map(Value::Object),
            Shape::Map { values, most } => self.map(node, values, *most, at),
            Shape::List { items, is_set, most } => self.list(node, items, *is_set, *most, at),
            Shape::Text { spelling, most } => self.text(node, spelling, *most, at).map(Value::String),
            Shape::Integer(_) if node.as_str() == Some("") => None,
            Shape::Integer(range) => match (node.as_integer(), *range.end()) {
                (Some(number), _) if range.contains(&number) => Some(number.into()),
                (Some(number), i64::MAX) => self.refuse(
                    Code::NotAllowed,
                    at,
                    format!("{number} is too small"),
                    format!("use {} or more", range.start()),
                ),
                (Some(number), end) => self.refuse(
                    Code::NotAllowed,
                    at,
                    format!("{number} is out of range"),
                    format!("use {} to {end}", range.start()),
                ),
                (None, _) => self.refuse(Code::WrongType, at, "is not a whole number", "give one, with no unit"),
            },
            Shape::Bool => match node.as_bool().or_else(|| node.text().to_ascii_lowercase().parse().ok()) {
                Some(flag) => Some(flag.into()),
                None => self.refuse(Code::WrongType, at, "is neither true nor false", "give one of the two"),
            },
        }
    }

    pub fn object(&mut self, node: Node, shape: &Shape, ignored: &[&str], at: &At) -> Option<Map<String, Value>> {
        // Terraform spells a block as a list of one.
        if let (Some(only), None) = (node.items().next().filter(|item| item.is_object()), node.items().nth(1)) {
            return self.object(only, shape, ignored, &At::Index(at, 0));
        }
        if !node.is_object() {
            return self.refuse(
                Code::WrongType,
                at,
                "is not an object",
                format!("give fields such as {}", one_of(shape.field_names().take(4))),
            );
        }
        let mut fields: Vec<_> = node
            .entries()
            .filter(|(key, value)| value.exists() && !ignored.contains(key))
            .collect();
        fields.sort_by_key(|(key, _)| *key);
        if shape.field("allowedMethods").is_some() {
            pasted::rearrange_behavior(node, &mut fields);
        }
        let mut object = Map::new();
        for (key, value) in fields {
            let at = At::Field(at, key);
            let Some(Field { name, shape, .. }) = shape.field(key).or_else(|| shape.field(pasted::own_name(key)))
            else {
                let fix = if self.found.is_full() {
                    String::new()
                } else {
                    instead_of_field(key, shape.field_names())
                };
                self.refuse::<()>(Code::UnknownField, &at, "unknown field", fix);
                continue;
            };
            if let Some(value) = self.value(value, shape, &at)
                && object.insert(name.to_owned(), value).is_some()
            {
                self.refuse::<()>(
                    Code::Duplicate,
                    &at,
                    format!("{name} is given twice"),
                    "keep one spelling",
                );
            }
        }
        Some(object)
    }

    fn map(&mut self, node: Node, values: &Shape, most: usize, at: &At) -> Option<Value> {
        if !node.is_object() {
            return self.refuse(Code::WrongType, at, "is not a map", "write it as {name: value}");
        }
        let mut entries: Vec<_> = node.entries().take(most + 1).collect();
        if entries.len() > most {
            return self.refuse(
                Code::OverLimit,
                at,
                format!("is over the limit of {most} entries"),
                "use fewer",
            );
        }
        entries.sort_by_key(|(key, _)| *key);
        let read = |(key, value): (&str, Node)| {
            // A key with no value may be a whole `Name:secret` line, so it is not shown.
            let value = value
                .exists()
                .then_some(value)
                .or_else(|| self.refuse(Code::Missing, at, "a key has no value", "write it as name: value"))?;
            Some((key.to_owned(), self.value(value, values, &At::Field(at, key))?))
        };
        Some(Value::Object(entries.into_iter().filter_map(read).collect()))
    }

    fn list(&mut self, node: Node, shape: &Shape, is_set: bool, most: usize, at: &At) -> Option<Value> {
        if node.is_object() {
            let (key, items) = self.unwrap_items(node, at)?;
            return if items.exists() {
                self.list_items(items, shape, is_set, most, &At::Field(at, key))
            } else {
                Some(Value::Array(Vec::new()))
            };
        }
        self.list_items(node, shape, is_set, most, at)
    }

    fn list_items(&mut self, node: Node, shape: &Shape, is_set: bool, most: usize, at: &At) -> Option<Value> {
        if !node.is_list() {
            return self.refuse(Code::WrongType, at, "is not a list", "write it as [a, b]");
        }
        if node.items().nth(most).is_some() {
            return self.refuse(
                Code::OverLimit,
                at,
                format!("is over the limit of {most} entries"),
                "use fewer",
            );
        }
        let mut items = Vec::new();
        for (index, item) in node.items().enumerate() {
            let at = At::Index(at, index);
            if !item.exists() || item.as_str() == Some("") {
                self.refuse::<()>(Code::Missing, &at, "is empty", "fill it in or remove it");
            }
            // A bad entry keeps its place, so that later errors have the right index.
            let placeholder = || matches!(shape, Shape::Object(_)).then(|| Map::new().into());
            items.extend(self.value(item, shape, &at).or_else(placeholder));
        }
        if is_set {
            items.sort_by(|left, right| (left.as_str(), left.as_i64()).cmp(&(right.as_str(), right.as_i64())));
            items.dedup();
        }
        Some(items.into())
    }

    /// Opens `{quantity, items}`, which may also carry `enabled` or `cachedMethods`.
    fn unwrap_items<'a>(&mut self, node: Node<'a>, at: &At) -> Option<(&'a str, Node<'a>)> {
        let holds_methods = matches!(at, At::Field(_, name) if name.eq_ignore_ascii_case("allowedMethods"));
        let is_known = |key: &str| {
            ["items", "quantity", "enabled"]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(key))
                || (holds_methods && key.eq_ignore_ascii_case("cachedMethods"))
        };
        if let Some(key) = node.entries().map(|(key, _)| key).filter(|key| !is_known(key)).min() {
            return self.refuse(
                Code::UnknownField,
                &At::Field(at, key),
                "unknown field in a list",
                "write the list as [a, b] or {items: [a, b]}",
            );
        }
        let mut spellings = node.entries().filter(|(key, _)| key.eq_ignore_ascii_case("items"));
        let (key, items) = spellings.next().unwrap_or(("items", Node::absent()));
        if spellings.next().is_some() {
            return self.refuse(Code::Duplicate, at, "items is given twice", "keep one spelling");
        }
        let is_empty = items.items().next().is_none();
        let enabled = self.value(node.field("enabled"), &Shape::Bool, &At::Field(at, "enabled"));
        if enabled == Some(is_empty.into()) {
            return self.refuse(
                Code::Conflict,
                at,
                "enabled contradicts the items",
                "list items to turn it on, or write [] to turn it off",
            );
        }
        if is_empty && node.field("quantity").as_integer().is_some_and(|quantity| quantity > 0) {
            return self.refuse(
                Code::Missing,
                at,
                "has a quantity but no items",
                "list them, or write []",
            );
        }
        Some((key, items))
    }

    fn text(&mut self, node: Node, spelling: &Spelling, most: usize, at: &At) -> Option<String> {
        let text = match (node.scalar(), node.as_integer()) {
            (Some(Scalar::Text(text)), _) if text.len() > most => {
                return self.refuse(
                    Code::OverLimit,
                    at,
                    format!("is over the limit of {most} bytes"),
                    "shorten it",
                );
            }
            (Some(Scalar::Text(text)), _) if text.contains(char::is_control) && !may_have_lines(at) => {
                return self.refuse(Code::Malformed, at, printable::FAULT, printable::FIX);
            }
            (Some(Scalar::Text(text)), _) => text.to_owned(),
            (_, Some(number)) => number.to_string(),
            (Some(_), _) => {
                return self.refuse(
                    Code::WrongType,
                    at,
                    "is not text",
                    "put it in quotes: YAML reads NO, on and 1.10 as other things",
                );
            }
            (None, _) => return self.refuse(Code::WrongType, at, "is not text", "give a single value"),
        };
        match spelling {
            Spelling::Exact => Some(text),
            Spelling::Lower => Some(text.to_ascii_lowercase()),
            Spelling::Upper => Some(text.to_ascii_uppercase()),
            Spelling::Host => Some(pasted::host(&text.to_ascii_lowercase()).to_owned()),
            Spelling::Choice(choices) => choices
                .iter()
                .find(|choice| choice.eq_ignore_ascii_case(&text))
                .cloned()
                .or_else(|| {
                    self.refuse(
                        Code::NotAllowed,
                        at,
                        format!("{} is not allowed", quoted(&text)),
                        format!("use {}", one_of(choices.iter().map(String::as_str))),
                    )
                }),
            Spelling::Policy(_) if text.is_empty() || text.eq_ignore_ascii_case(NONE) => Some(NONE.to_owned()),
            Spelling::Policy(_) if is_uuid(&text) => Some(text.to_ascii_lowercase()),
            Spelling::Policy(_) if let Some(id) = self.policies.id(&text) => Some(id.to_owned()),
            Spelling::Policy(catalog) => catalog.id(&text).map(str::to_owned).or_else(|| {
                let known = catalog.0.iter().map(|policy| policy.name).chain(self.policies.names());
                let hint = quoted(
                    nearest(&text, known)
                        .or(catalog.0.first().map(|policy| policy.name))
                        .unwrap_or_default(),
                );
                self.refuse(
                    Code::Undefined,
                    at,
                    format!("no managed policy is named {}", quoted(&text)),
                    format!("use a name such as {hint}, an id, or None"),
                )
            }),
        }
    }
}

/// The texts that people write as a YAML block. Each has rules of its own for what else it may hold.
fn may_have_lines(at: &At) -> bool {
    let is = |name: &str, wanted| name.eq_ignore_ascii_case(wanted);
    match at {
        At::Field(At::Field(_, map), _) if is(map, "responseHeaders") => true,
        At::Field(_, name) => is(name, "code") || is(name, "description"),
        _ => false,
    }
}
