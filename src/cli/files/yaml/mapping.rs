//! Builds a map as kubectl does: entry by entry, with `<<` applied where it stands, so that the last value wins.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::outline::{Mistake, Outline, Parsed};
use super::position::Position;
use super::unreadable::Unreadable;

#[derive(Default)]
pub struct Mapping {
    fields: Map<String, Value>,
    children: Vec<Outline>,
    /// The keys whose value came through `<<`. Stating such a key afterwards is the usual way to change it.
    merged: HashSet<String>,
}

impl Mapping {
    /// Adds an entry, whose key is at `position`.
    pub fn insert(&mut self, key: String, position: Position, parsed: Parsed) {
        let mut outline = parsed.outline;
        outline.position = position;
        outline.key = Some(key.as_str().into());
        let was_merged = self.merged.remove(&key);
        let earlier = self.fields.insert(key, parsed.value);
        if earlier.is_some() && !was_merged {
            outline.mistake.get_or_insert(Mistake::RepeatedKey);
        }
        self.children.push(outline);
    }

    /// Applies the `<<` at `position`, which stands for `maps`. Where several maps have a key, the first map wins.
    pub fn merge(&mut self, position: Position, maps: Vec<Parsed>) -> Result<(), Unreadable> {
        let mut taken = HashSet::new();
        for map in maps {
            let Value::Object(mut fields) = map.value else {
                let fault = "merges something that is not a map; write <<: *name, or <<: [*one, *other]";
                return Err(Unreadable::new(position, fault));
            };
            for outline in map.outline.children {
                if let Some((key, value)) = outline.key.as_deref().and_then(|key| fields.remove_entry(key))
                    && taken.insert(key.clone())
                {
                    self.insert_merged(key, position, Parsed { value, outline });
                }
            }
        }
        Ok(())
    }

    /// Adds an entry that came through the `<<` at `position`.
    fn insert_merged(&mut self, key: String, position: Position, parsed: Parsed) {
        let Parsed { value, mut outline } = parsed;
        if self.fields.get(&key).is_some_and(|earlier| *earlier != value) {
            outline.position = position;
            outline.mistake.get_or_insert(Mistake::ReplacedByMerge);
        }
        self.fields.insert(key.clone(), value);
        self.merged.insert(key);
        self.children.push(outline);
    }

    pub fn finish(mut self, position: Position) -> Parsed {
        if self.children.len() > self.fields.len() {
            // Of a key that came twice, only the last value keeps its outline.
            let mut later_keys = HashSet::new();
            self.children.reverse();
            self.children.retain(|child| later_keys.insert(child.key.clone()));
            self.children.reverse();
        }
        Parsed {
            value: Value::Object(self.fields),
            outline: Outline::with_children(position, self.children),
        }
    }
}
