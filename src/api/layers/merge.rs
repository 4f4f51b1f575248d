//! Lays normalised parameters over each other, as their schema says.
//!
//! Objects and maps merge by key. Lists replace whole, and so does whatever is marked in `marks`.

use serde_json::{Map, Value};

use super::schema::{Field, Shape};
use crate::document::{At, Path};

pub type Fields = Map<String, Value>;

/// Lays `upper` over `lower`, and adds the paths of the values that it overrode.
pub fn merge(lower: &mut Fields, upper: &Fields, shape: &Shape, at: &At, overridden: &mut Vec<Path>) {
    for name in displaced(upper, shape) {
        if !upper.contains_key(name) && lower.remove(name).is_some() {
            overridden.push(at.to_path().field(name));
        }
    }
    for (name, value) in upper {
        let at = At::Field(at, name);
        match (lower.get_mut(name), value, shape.field(name)) {
            (Some(Value::Object(lower)), Value::Object(upper), Some(field)) if merges_by_key(field, upper) => {
                if field.marks.keys_ignore_case {
                    remove_other_spellings(lower, upper, &at, overridden);
                }
                merge(lower, upper, &field.shape, &at, overridden);
            }
            (Some(old), ..) if old == value => {}
            (Some(old), ..) => {
                old.clone_from(value);
                overridden.push(at.to_path());
            }
            (None, ..) => _ = lower.insert(name.clone(), value.clone()),
        }
    }
}

fn merges_by_key(Field { marks, .. }: &Field, upper: &Fields) -> bool {
    let undoes = marks.adds_up && upper.is_empty();
    !marks.replaces_whole && !undoes
}

/// The fields that give way to those that `upper` states.
fn displaced<'a>(upper: &Fields, shape: &'a Shape) -> Vec<&'a str> {
    let mut names = Vec::new();
    for Field { marks, .. } in upper.keys().filter_map(|name| shape.field(name)) {
        names.extend(marks.displaces.iter().map(String::as_str));
        if let Some(choice) = &marks.choice {
            names.extend(members(shape, choice));
        }
    }
    names
}

/// The fields that make up one choice.
pub fn members<'a>(shape: &'a Shape, choice: &'a str) -> impl Iterator<Item = &'a str> {
    let members = shape
        .fields()
        .iter()
        .filter(move |field| field.marks.choice.as_deref() == Some(choice));
    members.map(|field| field.name.as_str())
}

fn remove_other_spellings(lower: &mut Fields, upper: &Fields, at: &At, overridden: &mut Vec<Path>) {
    lower.retain(|key, _| {
        let is_respelt = !upper.contains_key(key) && upper.keys().any(|other| other.eq_ignore_ascii_case(key));
        if is_respelt {
            overridden.push(at.to_path().field(key));
        }
        !is_respelt
    });
}
