//! Pairs the entries of two lists by their names.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::provider::dialect::entry_name;
use crate::provider::interface::Provider;
use crate::provider::json::items_of;

/// A list's entries by their names. An origin is found both with and without the suffix that a workaround has added to
/// its id.
pub struct ByName<'a>(BTreeMap<String, &'a Value>);

impl<'a> ByName<'a> {
    pub fn of(provider: &Provider, list: &'a Value) -> Self {
        let mut entries = Self(BTreeMap::new());
        for entry in items_of(list) {
            let Some(name) = entry_name(entry) else { continue };
            let plain_name = (provider.stabilizing.plain_id)(&name);
            if plain_name != name {
                entries.add(plain_name.to_owned(), entry);
            }
            entries.add(name, entry);
        }
        entries
    }

    fn add(&mut self, name: String, entry: &'a Value) {
        self.0
            .entry(name)
            .and_modify(|ambiguous| *ambiguous = &Value::Null)
            .or_insert(entry);
    }

    /// The entry with this name. Null if there is none, or more than one.
    pub fn get(&self, name: &str) -> &'a Value {
        self.0.get(name).copied().unwrap_or(&Value::Null)
    }
}
