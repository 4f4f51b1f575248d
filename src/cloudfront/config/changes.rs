//! How two configurations differ, and whether the edge would notice.

use serde_json::Value;

use super::{Behavior, Config, Place, Reference, Tags, pattern};
use crate::document::{self, Change};

/// Tags are set beside the configuration, and start no deployment.
pub fn reaches_the_edge(change: &Change) -> bool {
    change.fields().next() != Some("tags")
}

fn entry_name(entry: &Value) -> Option<String> {
    match (entry["pathPattern"].as_str(), entry["id"].as_str()) {
        (Some(path_pattern), _) => Some(format!("/{}", pattern::bare(path_pattern))),
        (None, Some(id)) => Some(id.to_owned()),
        (None, None) => entry.get("errorCode").map(Value::to_string),
    }
}

impl<R: Reference> Config<R> {
    /// What would change if this became `new`, under the Website's names. Both must be sorted.
    pub fn changes_to(&self, new: &Self) -> Vec<Change> {
        if self == new {
            return Vec::new();
        }
        let [old, new] = [self, new].map(|config| serde_json::to_value(config).unwrap_or_default());
        let mut changes = document::diff(&old, &new, entry_name);
        // Behaviors are paired by pattern, so this can only be its leading slash.
        changes.retain(|change| change.fields().next_back() != Some("pathPattern"));
        changes
    }

    /// The patterns that gain or lose their leading slash. They match as before, but CloudFront is updated for it.
    pub fn respelt_patterns(&self, new: &Self) -> Vec<Change> {
        let respelt = |(index, old): (usize, &Behavior<R>)| {
            let new = new
                .cache_behaviors
                .iter()
                .find(|new| new.has_pattern(&old.path_pattern))?;
            (new.path_pattern != old.path_pattern).then(|| Change {
                label: old.path_pattern.path().field("pathPattern"),
                position: Place::Behavior(index).path("pathPattern"),
                old: Some(old.path_pattern.as_str().into()),
                new: Some(new.path_pattern.as_str().into()),
                reordered: false,
            })
        };
        self.cache_behaviors.iter().enumerate().filter_map(respelt).collect()
    }

    pub fn edge_changes_to(&self, new: &Self) -> Vec<Change> {
        self.changes_to(new).into_iter().filter(reaches_the_edge).collect()
    }

    pub fn serves_like(&self, other: &Self) -> bool {
        self.edge_changes_to(other).is_empty()
    }

    /// The same for two configurations that serve alike. Annotations hold it, so it may not change.
    pub fn digest(&self) -> String {
        let mut served = Self {
            tags: Tags::new(),
            ..self.clone()
        }
        .sorted();
        for behavior in &mut served.cache_behaviors {
            behavior.path_pattern = behavior.path_pattern.bare().into();
        }
        document::digest(&[&serde_json::to_string(&served).unwrap_or_default()], 10)
    }
}
