//! Removes and adds wrappers: the lists of one in which upjet's older API version has every single block.

use serde_json::Value;

use super::shapes::find_field;
use super::vocabulary::Dialect;

impl Dialect {
    pub fn without_wrappers(&self, mut config: Value) -> Value {
        change_each_block(&mut config, self.modelled(), unwrap_block);
        config
    }

    pub fn with_wrappers(&self, mut config: Value) -> Value {
        change_each_block(&mut config, self.modelled(), wrap_block);
        config
    }
}

fn unwrap_block(block: &mut Value) {
    if let Some([only @ Value::Object(_)]) = block.as_array_mut().map(Vec::as_mut_slice) {
        *block = only.take();
    }
}

fn wrap_block(block: &mut Value) {
    if block.is_object() {
        *block = Value::Array(vec![block.take()]);
    }
}

/// Applies `change` to each block that `known` has. Other blocks stay as their author wrote them.
fn change_each_block(value: &mut Value, known: &Value, change: fn(&mut Value)) {
    match value {
        Value::Array(entries) => {
            for entry in entries {
                change_each_block(entry, known, change);
            }
        }
        Value::Object(fields) => {
            for (name, inner) in fields.iter_mut().filter(|(name, _)| *name != "tags") {
                match find_field(known, name) {
                    Some(known @ Value::Array(_)) => change_each_block(inner, known, change),
                    Some(known @ Value::Object(_)) => {
                        change_each_block(inner, known, change);
                        change(inner);
                    }
                    _ => {}
                }
            }
        }
        _ => {}
    }
}
