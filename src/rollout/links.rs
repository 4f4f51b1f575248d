//! Puts the ids of what the site composes into its configuration, as far as they are known.

use std::collections::BTreeMap;

use crate::cloudfront::{Config, Ref, Slot, Text};

/// By the key in a `Ref::Own`.
#[derive(Default)]
pub struct Links<'a> {
    /// What may be attached anywhere.
    pub usable: BTreeMap<Text, Text>,
    /// The names of what may only stay where it is attached already.
    pub unconfirmed: BTreeMap<&'a str, &'a str>,
}

pub struct Linked {
    pub wanted: Config<Ref>,
    pub has_certificate: bool,
    /// Every origin and behavior has all that it refers to.
    pub has_content: bool,
}

impl Links<'_> {
    pub fn apply(&self, config: Config<Ref>, current: Option<&Config>) -> Linked {
        let (mut has_certificate, mut has_content) = (true, true);
        let wanted = config.map(|slot, reference| {
            let Ref::Own { key, .. } = &reference else {
                return Some(reference);
            };
            let id = self
                .usable
                .get(key)
                .or_else(|| attached(current?, slot, self.unconfirmed.get(key.as_str())?));
            match (id, slot) {
                (Some(id), _) => return Some(Ref::Given(id.clone())),
                (None, Slot::Certificate) => has_certificate = false,
                (None, _) => has_content = false,
            }
            Some(reference)
        });
        Linked {
            wanted,
            has_certificate,
            has_content,
        }
    }
}

/// A function is edited in place. Where it is attached it stays, whatever its status says now.
fn attached<'a>(current: &'a Config, slot: Slot, name: &str) -> Option<&'a Text> {
    let Slot::Function { pattern, event } = slot else {
        return None;
    };
    let behavior = current.behaviors().find(|behavior| behavior.has_pattern(pattern))?;
    behavior
        .function_associations
        .get(event)
        .filter(|arn| is_arn_of(arn, name))
}

pub fn is_arn_of(arn: &str, name: &str) -> bool {
    arn.rsplit_once('/').is_some_and(|(_, found)| found == name)
}
