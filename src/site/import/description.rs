//! An object of parameters, from which defaults and empty values are left out.

use serde::Serialize;
use serde_json::{Map, Value, json};

#[derive(Default, Serialize)]
pub struct Description(Map<String, Value>);

impl Description {
    /// `None` is left out.
    pub fn set(&mut self, name: &str, value: impl Serialize) {
        let value = json!(value);
        if !value.is_null() {
            self.0.insert(name.to_owned(), value);
        }
    }

    pub fn set_unless<T: Serialize + PartialEq + ?Sized>(&mut self, name: &str, value: &T, default: &T) {
        if value != default {
            self.set(name, value);
        }
    }

    /// For text, a list or an object.
    pub fn set_unless_empty(&mut self, name: &str, value: impl Serialize) {
        match json!(value) {
            Value::String(text) if text.is_empty() => {}
            Value::Array(items) if items.is_empty() => {}
            Value::Object(fields) if fields.is_empty() => {}
            value => self.set(name, value),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn into_value(self) -> Value {
        Value::Object(self.0)
    }
}
