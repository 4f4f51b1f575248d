//! The schema in the form that the reader walks.

use std::sync::LazyLock;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::input::Input;
use super::marks::Marks;
use super::words::SPELLING;
use crate::cloudfront::managed_policies::{self, Catalog};
use crate::document::Path;

/// For lists, maps and text whose schema states no limit of its own.
const MAX_ENTRIES: usize = 500;
const MAX_TEXT: usize = 2048;

pub enum Shape {
    Object(Vec<Field>),
    Map {
        values: Box<Shape>,
        most: usize,
    },
    List {
        items: Box<Shape>,
        is_set: bool,
        most: usize,
    },
    Text {
        spelling: Spelling,
        most: usize,
    },
    Integer(std::ops::RangeInclusive<i64>),
    Bool,
}

pub struct Field {
    pub name: String,
    pub shape: Shape,
    pub marks: Marks,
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

/// Otherwise the first call does it.
pub fn load_schema() {
    LazyLock::force(&INPUT);
}

pub fn parameters() -> &'static Shape {
    INPUT.field("defaults").map_or(&Shape::Bool, |field| &field.shape)
}

/// Whether the parameter that these field names lead to is a secret. A `Config` has the same names.
pub fn is_secret(names: &[&str]) -> bool {
    field_at(names).is_some_and(|field| field.marks.is_secret)
}

/// Whether the path leads to a text parameter, from the root of a site, a step or an EnvironmentConfig.
pub fn takes_text(path: &Path) -> bool {
    let names: Vec<_> = path.fields().collect();
    let (shape, names) = match &names[..] {
        ["spec", "parameters", names @ ..] => (parameters(), names),
        ["spec", "pipeline", "input", names @ ..] | ["input", names @ ..] | ["data", "cloudfront", names @ ..] => {
            (&*INPUT, names)
        }
        _ => return false,
    };
    let shape = names.iter().try_fold(shape, |shape, name| match shape {
        Shape::Map { values, .. } => Some(&**values),
        Shape::List { .. } if name.eq_ignore_ascii_case("items") => Some(shape),
        _ => Some(&shape.field(name)?.shape),
    });
    let entry = if let Some(Shape::List { items, .. }) = shape {
        Some(&**items)
    } else {
        shape
    };
    matches!(entry, Some(Shape::Text { .. }))
}

/// The parameter that these field names lead to.
pub fn field_at(names: &[&str]) -> Option<&'static Field> {
    let (last, parents) = names.split_last()?;
    parents
        .iter()
        .try_fold(parameters(), |shape, name| Some(&shape.field(name)?.shape))?
        .field(last)
}

pub fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::openapi3()
        .for_serialize()
        .with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

impl Field {
    /// What a field of `bucket` or `loadBalancer` is called in an entry of `origins`.
    pub fn name_in_origins(&self) -> &str {
        self.marks.name_in_origins.as_deref().unwrap_or(&self.name)
    }
}

impl Shape {
    fn compile(schema: &Value) -> Self {
        let limit = |keyword: &str, otherwise| schema[keyword].as_u64().map_or(otherwise, |limit| limit as usize);
        match (schema["type"].as_str(), schema["properties"].as_object()) {
            (_, Some(fields)) => {
                let field = |(name, schema): (&String, _)| Field {
                    name: name.clone(),
                    shape: Self::compile(schema),
                    marks: Marks::of(schema),
                };
                Self::Object(fields.iter().map(field).collect())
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
            _ => Self::Text {
                spelling: Spelling::compile(schema),
                most: limit("maxLength", MAX_TEXT),
            },
        }
    }

    pub fn fields(&self) -> &[Field] {
        match self {
            Self::Object(fields) => fields,
            Self::List { items, .. } => items.fields(),
            _ => &[],
        }
    }

    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.fields().iter().map(|field| field.name.as_str())
    }

    /// The field of this name, in any letter case.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields().iter().find(|field| field.name.eq_ignore_ascii_case(name))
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
