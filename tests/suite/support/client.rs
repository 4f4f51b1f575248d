//! Crossplane's side of the protocol, on prost-types, so that it shares no code with the product.

use std::collections::BTreeMap;

use prost::Message;
use prost_types::value::Kind;
use prost_types::{ListValue, Struct};
use serde_json::Value;

/// Structs are held as bytes, which is the same on the wire.
#[derive(Clone, PartialEq, Message)]
pub struct Request {
    #[prost(message, optional, tag = "1")]
    pub meta: Option<Meta>,
    #[prost(message, optional, tag = "2")]
    pub observed: Option<State>,
    #[prost(message, optional, tag = "3")]
    pub desired: Option<State>,
    #[prost(bytes = "vec", optional, tag = "4")]
    pub input: Option<Vec<u8>>,
    #[prost(bytes = "vec", optional, tag = "5")]
    pub context: Option<Vec<u8>>,
    #[prost(btree_map = "string, message", tag = "6")]
    pub extra_resources: BTreeMap<String, Resources>,
    #[prost(btree_map = "string, message", tag = "8")]
    pub required_resources: BTreeMap<String, Resources>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Resources {
    #[prost(message, repeated, tag = "1")]
    pub items: Vec<Resource>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Requirements {
    #[prost(btree_map = "string, message", tag = "1")]
    pub extra_resources: BTreeMap<String, Selector>,
    #[prost(btree_map = "string, message", tag = "2")]
    pub resources: BTreeMap<String, Selector>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Selector {
    #[prost(string, tag = "2")]
    pub kind: String,
    #[prost(string, tag = "3")]
    pub name: String,
    #[prost(string, tag = "5")]
    pub namespace: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct Response {
    #[prost(message, optional, tag = "1")]
    pub meta: Option<Meta>,
    #[prost(message, optional, tag = "2")]
    pub desired: Option<State>,
    #[prost(message, repeated, tag = "3")]
    pub results: Vec<Outcome>,
    #[prost(bytes = "vec", optional, tag = "4")]
    pub context: Option<Vec<u8>>,
    #[prost(message, optional, tag = "5")]
    pub requirements: Option<Requirements>,
    #[prost(message, repeated, tag = "6")]
    pub conditions: Vec<Condition>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Meta {
    #[prost(string, tag = "1")]
    pub tag: String,
    #[prost(message, optional, tag = "2")]
    pub ttl: Option<prost_types::Duration>,
}

#[derive(Clone, PartialEq, Message)]
pub struct State {
    #[prost(message, optional, tag = "1")]
    pub composite: Option<Resource>,
    #[prost(btree_map = "string, message", tag = "2")]
    pub resources: BTreeMap<String, Resource>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Resource {
    #[prost(bytes = "vec", tag = "1")]
    pub resource: Vec<u8>,
    #[prost(btree_map = "string, bytes", tag = "2")]
    pub connection_details: BTreeMap<String, Vec<u8>>,
    #[prost(int32, tag = "3")]
    pub ready: i32,
}

#[derive(Clone, PartialEq, Message)]
pub struct Outcome {
    #[prost(int32, tag = "1")]
    pub severity: i32,
    #[prost(string, tag = "2")]
    pub message: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct Condition {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(int32, tag = "2")]
    pub status: i32,
    #[prost(string, tag = "3")]
    pub reason: String,
    #[prost(string, tag = "4")]
    pub message: String,
}

pub const FATAL: i32 = 1;
pub const READY: i32 = 1;
pub const NOT_READY: i32 = 2;

fn to_proto(value: &Value) -> prost_types::Value {
    let kind = match value {
        Value::Null => Kind::NullValue(0),
        Value::Bool(flag) => Kind::BoolValue(*flag),
        Value::Number(number) => Kind::NumberValue(number.as_f64().unwrap()),
        Value::String(text) => Kind::StringValue(text.clone()),
        Value::Array(items) => Kind::ListValue(ListValue {
            values: items.iter().map(to_proto).collect(),
        }),
        Value::Object(fields) => Kind::StructValue(Struct {
            fields: fields
                .iter()
                .map(|(key, value)| (key.clone(), to_proto(value)))
                .collect(),
        }),
    };
    prost_types::Value { kind: Some(kind) }
}

fn from_proto(kind: Option<Kind>) -> Value {
    match kind {
        None | Some(Kind::NullValue(_)) => Value::Null,
        Some(Kind::BoolValue(flag)) => flag.into(),
        Some(Kind::NumberValue(number)) if number.fract() == 0.0 => (number as i64).into(),
        Some(Kind::NumberValue(number)) => number.into(),
        Some(Kind::StringValue(text)) => text.into(),
        Some(Kind::ListValue(list)) => list.values.into_iter().map(|value| from_proto(value.kind)).collect(),
        Some(Kind::StructValue(object)) => Value::Object(
            object
                .fields
                .into_iter()
                .map(|(key, value)| (key, from_proto(value.kind)))
                .collect(),
        ),
    }
}

pub fn encode(object: &Value) -> Vec<u8> {
    let Some(Kind::StructValue(object)) = to_proto(object).kind else {
        panic!("not an object: {object}")
    };
    object.encode_to_vec()
}

/// One field of a message, with its length.
pub fn delimited(tag: u32, content: &[u8]) -> Vec<u8> {
    let mut field = Vec::new();
    prost::encoding::bytes::encode(tag, &content.to_vec(), &mut field);
    field
}

pub fn decode(bytes: &[u8]) -> Value {
    from_proto(Some(Kind::StructValue(Struct::decode(bytes).unwrap())))
}

impl Resource {
    pub fn of(object: &Value) -> Self {
        Self {
            resource: encode(object),
            ..Self::default()
        }
    }
}

impl Request {
    pub fn new(composite: &Value, input: &Value) -> Self {
        let observed = State {
            composite: Some(Resource::of(composite)),
            ..State::default()
        };
        Self {
            observed: Some(observed),
            input: input.is_object().then(|| encode(input)),
            ..Self::default()
        }
    }

    pub fn observing(mut self, key: &str, object: &Value) -> Self {
        self.observed
            .get_or_insert_default()
            .resources
            .insert(key.to_owned(), Resource::of(object));
        self
    }

    pub fn desiring(mut self, key: &str, object: &Value) -> Self {
        self.desired
            .get_or_insert_default()
            .resources
            .insert(key.to_owned(), Resource::of(object));
        self
    }
}

impl Response {
    pub fn fatal(&self) -> Option<&str> {
        self.results
            .iter()
            .find(|result| result.severity == FATAL)
            .map(|result| result.message.as_str())
    }

    pub fn is_ready(&self) -> bool {
        if self.fatal().is_some() {
            return false;
        }
        let Some(desired) = &self.desired else {
            return true;
        };
        let is_held_back = desired
            .composite
            .as_ref()
            .is_some_and(|composite| composite.ready == NOT_READY);
        !is_held_back && desired.resources.values().all(|resource| resource.ready == READY)
    }

    pub fn keys(&self) -> Vec<&str> {
        self.desired
            .iter()
            .flat_map(|state| state.resources.keys())
            .map(String::as_str)
            .collect()
    }

    pub fn resource(&self, key: &str) -> Value {
        let found = self.desired.as_ref().and_then(|state| state.resources.get(key));
        decode(
            &found
                .unwrap_or_else(|| panic!("no {key}: {:?}", self.conditions))
                .resource,
        )
    }

    pub fn condition(&self, name: &str) -> &Condition {
        self.conditions.iter().find(|condition| condition.name == name).unwrap()
    }
}

impl Condition {
    pub fn is_true(&self) -> bool {
        self.status == 2
    }

    pub fn is_false(&self) -> bool {
        self.status == 3
    }
}
