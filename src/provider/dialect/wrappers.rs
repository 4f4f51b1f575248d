//! upjet's older API version wraps every single block in a list of one.

use serde_json::Value;

use super::{Dialect, lookup};

impl Dialect {
    pub fn without_wrappers(&self, mut config: Value) -> Value {
        each_block(&mut config, self.modelled(), &|block| {
            if let Some([only @ Value::Object(_)]) = block.as_array_mut().map(Vec::as_mut_slice) {
                *block = only.take();
            }
        });
        config
    }

    pub fn with_wrappers(&self, mut config: Value) -> Value {
        each_block(&mut config, self.modelled(), &|block| {
            if block.is_object() {
                *block = vec![block.take()].into();
            }
        });
        config
    }
}

/// Blocks that the writer does not know stay as their author wrote them.
fn each_block(value: &mut Value, known: &Value, change: &impl Fn(&mut Value)) {
    match value {
        Value::Array(entries) => entries.iter_mut().for_each(|entry| each_block(entry, known, change)),
        Value::Object(fields) => {
            for (name, inner) in fields.iter_mut().filter(|(name, _)| *name != "tags") {
                if let Some((_, known)) = lookup(known, name).filter(|(_, known)| known.is_object() || known.is_array())
                {
                    each_block(inner, known, change);
                    if known.is_object() {
                        change(inner);
                    }
                }
            }
        }
        _ => {}
    }
}
