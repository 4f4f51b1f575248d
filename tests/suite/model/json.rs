//! Small tools for the models' JSON.

use serde_json::Value;

use crate::support::items;

pub fn take(value: &mut Value, key: &str) -> Value {
    value
        .as_object_mut()
        .and_then(|fields| fields.remove(key))
        .unwrap_or_default()
}

pub fn rename(value: &mut Value, old: &str, new: &str) {
    let moved = take(value, old);
    if !moved.is_null() {
        value[new] = moved;
    }
}

/// Fills in, at any depth, the fields that `value` lacks.
pub fn fill(value: &mut Value, defaults: &Value) {
    for (key, default) in defaults.as_object().into_iter().flatten() {
        match value.get_mut(key) {
            Some(inner) if inner.is_object() => fill(inner, default),
            Some(_) => {}
            None => value[key] = default.clone(),
        }
    }
}

pub fn list_mut<'a>(value: &'a mut Value, pointer: &str) -> &'a mut [Value] {
    value
        .pointer_mut(pointer)
        .and_then(Value::as_array_mut)
        .map_or(&mut [], Vec::as_mut_slice)
}

/// Visits every field, innermost first, and keeps those for which `keep` says so.
pub fn retain(value: &mut Value, keep: &mut impl FnMut(&str, &mut Value) -> bool) {
    match value {
        Value::Array(items) => {
            for item in items.iter_mut() {
                retain(item, keep);
            }
        }
        Value::Object(fields) => fields.retain(|key, value| {
            retain(value, keep);
            keep(key, value)
        }),
        _ => {}
    }
}

/// What a round trip through Go's structs does.
pub fn drop_empty_lists(value: &mut Value) {
    retain(value, &mut |key, value| {
        !value.is_null() && (key == "tags" || value.as_array().is_none_or(|items| !items.is_empty()))
    });
}

pub fn sort(list: &mut [Value]) {
    if list.len() > 1 {
        list.sort_by_cached_key(Value::to_string);
    }
}

pub fn rename_all(value: &Value, name: &impl Fn(&str) -> String) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| rename_all(item, name)).collect(),
        Value::Object(fields) => Value::Object(
            fields
                .iter()
                .map(|(key, value)| (name(key), rename_all(value, name)))
                .collect(),
        ),
        scalar => scalar.clone(),
    }
}

pub fn each_behavior(config: &Value) -> impl Iterator<Item = &Value> {
    items(&config["cacheBehaviors"]["items"])
        .iter()
        .chain([&config["defaultCacheBehavior"]])
}

pub fn edit_behaviors(config: &mut Value, mut edit: impl FnMut(&mut Value)) {
    for behavior in list_mut(config, "/cacheBehaviors/items") {
        edit(behavior);
    }
    if let Some(behavior) = config.get_mut("defaultCacheBehavior") {
        edit(behavior);
    }
}
