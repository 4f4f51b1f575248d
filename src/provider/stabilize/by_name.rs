//! Pairs the entries of two lists by their names.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::provider::Provider;
use crate::provider::dialect::entry_name;

/// A list's entries by their names, with and without what the provider adds to an id.
pub struct ByName<'a>(BTreeMap<String, &'a Value>);

impl<'a> ByName<'a> {
    pub fn of(provider: &Provider, list: &'a Value) -> Self {
        let mut entries = BTreeMap::new();
        for entry in list.as_array().into_iter().flatten() {
            let Some(name) = entry_name(entry) else { continue };
            let plain = provider.plain_id(&name).to_owned();
            let names = if plain == name { vec![name] } else { vec![name, plain] };
            for name in names {
                entries
                    .entry(name)
                    .and_modify(|shared| *shared = &Value::Null)
                    .or_insert(entry);
            }
        }
        Self(entries)
    }

    /// Null unless exactly one entry has this name.
    pub fn get(&self, name: &str) -> &'a Value {
        self.0.get(name).copied().unwrap_or(&Value::Null)
    }
}
