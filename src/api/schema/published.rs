//! The schemas as others get them: structural for Kubernetes, and strict for editors.

use serde_json::{Value, json};

use super::conformity::{CROSSPLANE_FIELDS, MAX_NAME, SITE_KINDS};
use super::input::Input;
use super::parameters::Parameters;
use super::schema::schema_of;
use super::{API_VERSION, marks};

pub fn website_schema() -> Value {
    let mut spec = json!({"type": "object", "required": ["parameters"], "additionalProperties": false});
    spec["properties"]["parameters"] = strict(structural(schema_of::<Parameters>()));
    for field in CROSSPLANE_FIELDS {
        spec["properties"][field] = json!({"description": "Crossplane's own."});
    }
    let body =
        json!({"description": "A website on CloudFront.", "properties": {"spec": spec, "status": {"type": "object"}}});
    let mut schema = document(body, &SITE_KINDS, &["apiVersion", "kind", "metadata", "spec"]);
    schema["properties"]["metadata"]["properties"]["name"] = json!({"type": "string", "maxLength": MAX_NAME});
    schema
}

pub fn input_schema() -> Value {
    document(
        strict(structural(schema_of::<Input>())),
        &["Input"],
        &["apiVersion", "kind"],
    )
}

fn document(mut schema: Value, kinds: &[&str], required: &[&str]) -> Value {
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = kinds[0].into();
    schema["type"] = "object".into();
    schema["required"] = required.into();
    schema["additionalProperties"] = false.into();
    schema["properties"]["apiVersion"] = json!({"enum": [API_VERSION]});
    schema["properties"]["kind"] = json!({"enum": kinds});
    schema["properties"]["metadata"] = json!({"type": "object"});
    schema
}

/// Rejects the unknown fields that Kubernetes would drop.
fn strict(mut schema: Value) -> Value {
    for inner in ["items", "additionalProperties"] {
        if let Some(inner) = schema.get_mut(inner) {
            *inner = strict(inner.take());
        }
    }
    if let Some(Value::Object(fields)) = schema.get_mut("properties") {
        fields.values_mut().for_each(|field| *field = strict(field.take()));
        schema["additionalProperties"] = false.into();
    }
    // `int64` is OpenAPI's, and strict validators refuse a format that they do not know.
    if let Some(keywords) = schema.as_object_mut() {
        keywords.remove("format");
    }
    schema
}

/// Removes what Kubernetes refuses in a schema, and what would make a field required or null.
pub fn structural(mut schema: Value) -> Value {
    if let Some(keywords) = schema.as_object_mut() {
        for keyword in ["$schema", "title", "nullable", "uniqueItems", "required"] {
            keywords.remove(keyword);
        }
        keywords.retain(|keyword, _| !keyword.starts_with(marks::PREFIX));
        for (keyword, value) in keywords {
            match (keyword.as_str(), value) {
                ("enum", Value::Array(choices)) => choices.retain(|choice| !choice.is_null()),
                ("properties", Value::Object(fields)) => {
                    fields.values_mut().for_each(|field| *field = structural(field.take()))
                }
                ("items" | "additionalProperties", inner) => *inner = structural(inner.take()),
                _ => {}
            }
        }
    }
    schema
}
