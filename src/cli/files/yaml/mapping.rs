//! Builds a map as kubectl does: entry by entry, with `<<` applied where it stands, so that the last value wins.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::outline::{Outline, Position, Slip};
use super::syntax::Unreadable;
use super::yaml::Parsed;

#[derive(Default)]
pub struct Mapping {
    fields: Map<String, Value>,
    children: Vec<Outline>,
    /// The keys whose value came through `<<`. Stating such a key afterwards is the usual way to change it.
    merged: HashSet<String>,
}

impl Mapping {
    pub fn insert(&mut self, key: String, position: Position, Parsed { value, outline }: Parsed) {
        let mut outline = Outline {
            position,
            key: Some(key.as_str().into()),
            ..outline
        };
        let was_merged = self.merged.remove(&key);
        if self.fields.insert(key, value).is_some() && !was_merged {
            outline.slip = outline.slip.or(Some(Slip::RepeatedKey));
        }
        self.children.push(outline);
    }

    /// `source` is what the `<<` at `position` stands for. In a list of maps, the first that has a key wins.
    pub fn merge(&mut self, position: Position, source: Parsed, is_alias: bool) -> Result<(), Unreadable> {
        let sources = match source.value {
            Value::Array(maps) if !is_alias => maps.into_iter().zip(source.outline.children).collect(),
            map => vec![(map, source.outline)],
        };
        let mut taken = HashSet::new();
        for (map, outline) in sources {
            let Value::Object(mut fields) = map else {
                let fault = "merges something that is not a map; write <<: *name, or <<: [*one, *other]";
                return Err(Unreadable(position, fault.to_owned()));
            };
            for mut child in outline.children {
                let Some((key, value)) = child.key.as_ref().and_then(|key| fields.remove_entry(key.as_str())) else {
                    continue;
                };
                if !taken.insert(key.clone()) {
                    continue;
                }
                if self.fields.get(&key).is_some_and(|earlier| *earlier != value) {
                    child.position = position;
                    child.slip = child.slip.or(Some(Slip::ReplacedByMerge));
                }
                self.fields.insert(key.clone(), value);
                self.merged.insert(key);
                self.children.push(child);
            }
        }
        Ok(())
    }

    pub fn finish(mut self, position: Position) -> Parsed {
        if self.children.len() > self.fields.len() {
            // Only the value that counts keeps its outline.
            let mut later_keys = HashSet::new();
            self.children.reverse();
            self.children.retain(|child| later_keys.insert(child.key.clone()));
            self.children.reverse();
        }
        let outline = Outline {
            children: self.children.into(),
            ..Outline::at(position)
        };
        Parsed {
            value: Value::Object(self.fields),
            outline,
        }
    }
}
