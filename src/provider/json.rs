//! Helpers that build and read the JSON of Kubernetes objects, mostly the specs of a provider's resources.

use serde_json::Value;

use crate::cloudfront::Text;

/// Builds a JSON object. Unlike `json!`, it leaves out the fields that are null or `None`, and does not copy its
/// values.
macro_rules! fields {
    ($($name:tt: $value:expr),* $(,)?) => {
        $crate::document::object([$(($name, $crate::provider::json::IntoJson::into_json($value))),*])
    };
}
pub(super) use fields;

/// A JSON list of the entries. Null if there are no entries, so that `fields!` leaves the list out.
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

/// The entries of a JSON list. Empty if `value` is not a list.
pub fn items_of(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The fields of a JSON object. Empty if `value` is not an object.
pub fn fields_of(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// What `fields!` and `list_or_null` take as a value. `Into<Value>` would not do, since serde_json does not implement
/// it for `&String`, `&Text`, `&bool` or `&i64`.
pub trait IntoJson {
    fn into_json(self) -> Value;
}

/// Implements `IntoJson` for each of the types, with the function after `=>`.
macro_rules! impl_into_json {
    ($($source:ty),* => $convert:expr) => {
        $(impl IntoJson for $source {
            fn into_json(self) -> Value {
                $convert(self)
            }
        })*
    };
}

impl_into_json!(Value, Vec<Value>, bool, i64, usize, &str, String => Value::from);
impl_into_json!(&String, &Text => |text: Self| Value::from(text.as_str()));
impl_into_json!(&bool, &i64 => |scalar: Self| Value::from(*scalar));

impl<T: IntoJson> IntoJson for Option<T> {
    fn into_json(self) -> Value {
        self.map_or(Value::Null, T::into_json)
    }
}
