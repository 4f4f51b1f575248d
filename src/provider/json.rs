//! Builds the JSON of a spec.

use serde_json::Value;

use crate::cloudfront::Text;

/// Builds an object. Unlike `json!`, it leaves out the fields that are null or `None`, and does not copy its values.
macro_rules! fields {
    ($($name:tt: $value:expr),* $(,)?) => {
        $crate::document::object([$(($name, $crate::provider::json::IntoJson::into_json($value))),*])
    };
}
pub(super) use fields;

/// Null if there are no entries, so that `fields!` leaves the list out.
pub fn list_or_null(entries: impl IntoIterator<Item = impl IntoJson>) -> Value {
    let entries: Vec<Value> = entries.into_iter().map(IntoJson::into_json).collect();
    if entries.is_empty() {
        Value::Null
    } else {
        Value::Array(entries)
    }
}

pub fn unless_empty(text: &str) -> Option<&str> {
    if text.is_empty() { None } else { Some(text) }
}

pub fn unless_zero(number: i64) -> Option<i64> {
    if number == 0 { None } else { Some(number) }
}

/// The entries of a list. Any other value has none.
pub fn items_of(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The fields of an object. Any other value has none.
pub fn fields_of(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// What `fields!` and `list` take as a value. `Into<Value>` lacks references and `Text`.
pub trait IntoJson {
    fn into_json(self) -> Value;
}

macro_rules! convert {
    ($($source:ty),* => $convert:expr) => {
        $(impl IntoJson for $source {
            fn into_json(self) -> Value {
                $convert(self)
            }
        })*
    };
}

convert!(Value, Vec<Value>, bool, i64, usize, &str, String => Value::from);
convert!(&String, &Text => |text: Self| Value::from(text.as_str()));
convert!(&bool, &i64 => |scalar: Self| Value::from(*scalar));

impl<T: IntoJson> IntoJson for Option<T> {
    fn into_json(self) -> Value {
        self.map_or(Value::Null, T::into_json)
    }
}
