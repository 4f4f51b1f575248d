//! The schema in the form that the reader walks.

use std::sync::LazyLock;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::input::Input;
use super::words::SPELLING;
use crate::cloudfront::managed_policies::{self, Catalog};

/// For lists, maps and text whose schema states no limit of its own.
const MAX_ENTRIES: usize = 500;
const MAX_TEXT: usize = 2048;

pub enum Shape {
    Object(Vec<(String, Shape)>),
    Map { values: Box<Shape>, most: usize },
    List { items: Box<Shape>, is_set: bool, most: usize },
    Text { spelling: Spelling, most: usize },
    Integer(std::ops::RangeInclusive<i64>),
    Bool,
}

pub enum Spelling {
    Exact,
    Lower,
    Upper,
    Host,
    Choice(Vec<String>),
    Policy(&'static Catalog),
}

pub static INPUT: LazyLock<Shape> = LazyLock::new(|| Shape::compile(&schema_of::<Input>()));

pub fn parameters() -> &'static Shape {
    INPUT.field("defaults").map_or(&Shape::Bool, |(_, shape)| shape)
}

pub fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::openapi3().for_serialize().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

impl Shape {
    fn compile(schema: &Value) -> Self {
        let limit = |keyword: &str, otherwise| schema[keyword].as_u64().map_or(otherwise, |limit| limit as usize);
        match (schema["type"].as_str(), schema["properties"].as_object()) {
            (_, Some(fields)) => {
                Self::Object(fields.iter().map(|(name, field)| (name.clone(), Self::compile(field))).collect())
            }
            (Some("object"), _) => Self::Map {
                values: Self::compile(&schema["additionalProperties"]).into(),
                most: limit("maxProperties", MAX_ENTRIES),
            },
            (Some("array"), _) => Self::List {
                items: Self::compile(&schema["items"]).into(),
                is_set: schema["uniqueItems"] == true,
                most: limit("maxItems", MAX_ENTRIES),
            },
            (Some("integer"), _) => Self::Integer(
                schema["minimum"].as_i64().unwrap_or(i64::MIN)..=schema["maximum"].as_i64().unwrap_or(i64::MAX),
            ),
            (Some("boolean"), _) => Self::Bool,
            _ => Self::Text { spelling: Spelling::compile(schema), most: limit("maxLength", MAX_TEXT) },
        }
    }

    pub fn fields(&self) -> &[(String, Self)] {
        match self {
            Self::Object(fields) => fields,
            Self::List { items, .. } => items.fields(),
            _ => &[],
        }
    }

    /// The field's own spelling and its shape.
    pub fn field(&self, name: &str) -> Option<(&str, &Self)> {
        let found = self.fields().iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(known, shape)| (known.as_str(), shape))
    }
}

impl Spelling {
    fn compile(schema: &Value) -> Self {
        if let Some(choices) = schema["enum"].as_array() {
            return Self::Choice(choices.iter().filter_map(Value::as_str).map(str::to_owned).collect());
        }
        match schema[SPELLING].as_str() {
            Some("lower") => Self::Lower,
            Some("upper") => Self::Upper,
            Some("host") => Self::Host,
            Some("cachePolicy") => Self::Policy(&managed_policies::CACHE),
            Some("originRequestPolicy") => Self::Policy(&managed_policies::ORIGIN_REQUEST),
            Some("responseHeadersPolicy") => Self::Policy(&managed_policies::RESPONSE_HEADERS),
            _ => Self::Exact,
        }
    }
}
