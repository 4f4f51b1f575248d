//! The ids of what the site composes, as far as they are known, and how they get into a configuration.

use std::collections::BTreeMap;

use crate::cloudfront::{Config, Identifier, Ref, Slot, Text};
use crate::plan::kinds::function::is_arn_of;
use crate::plan::{DistributionFacts, Ids};

pub struct Links<'a> {
    distribution: Option<&'a DistributionFacts<'a>>,
    /// The ids of the resources that anything may refer to, by the key in a `Ref::Own`.
    usable: BTreeMap<Text, Text>,
    /// The AWS names of the resources that are not usable yet, by the same key. Such a resource may only stay where it
    /// is attached already.
    unconfirmed: BTreeMap<Text, Text>,
}

/// The site's configuration, with each id that is known in place of its reference.
pub struct LinkedConfig {
    pub wanted: Config<Ref>,
    /// The certificate has its ARN, or the site needs none.
    pub has_certificate: bool,
    /// Every reference but the certificate's has its id.
    pub has_content: bool,
}

impl<'a> Links<'a> {
    pub fn new(distribution: Option<&'a DistributionFacts<'a>>) -> Self {
        Self {
            distribution,
            usable: BTreeMap::new(),
            unconfirmed: BTreeMap::new(),
        }
    }

    pub fn add_usable(&mut self, key: &str, id: &str) {
        self.usable.insert(key.into(), id.into());
    }

    pub fn add_unconfirmed(&mut self, key: &str, name: &str) {
        self.unconfirmed.insert(key.into(), name.into());
    }

    pub fn id_of<'s>(&'s self, reference: &'s Ref) -> Option<&'s str> {
        match reference {
            Ref::Given(id) => Some(id),
            Ref::Own { key, .. } => self.usable.get(key).map(Text::as_str),
            Ref::Distribution(Identifier::Id) => self.distribution?.id,
            Ref::Distribution(Identifier::Arn) => self.distribution?.arn,
            Ref::Awaited(_) => None,
        }
    }

    /// `None` unless every reference has its id.
    pub fn ids_of(&self, references: &[(&'static str, Ref)]) -> Option<Ids> {
        let mut ids = Vec::new();
        for (role, reference) in references {
            ids.push((*role, self.id_of(reference)?.into()));
        }
        Some(Ids(ids))
    }

    pub fn apply(&self, config: Config<Ref>) -> LinkedConfig {
        let mut has_certificate = true;
        let mut has_content = true;
        let wanted = config.map(|slot, reference| {
            if let Ref::Given(_) = reference {
                return Some(reference);
            }
            if let Some(id) = self
                .id_of(&reference)
                .or_else(|| self.attached_function_arn(slot, &reference))
            {
                return Some(Ref::Given(id.into()));
            }
            match slot {
                Slot::Certificate => has_certificate = false,
                _ => has_content = false,
            }
            Some(reference)
        });
        LinkedConfig {
            wanted,
            has_certificate,
            has_content,
        }
    }

    /// The ARN of the function that `reference` names, if the current configuration has it in this slot. A function is
    /// edited in place, so it stays attached whatever its status says now.
    fn attached_function_arn(&self, slot: Slot, reference: &Ref) -> Option<&'a str> {
        let Slot::Function { pattern, event } = slot else {
            return None;
        };
        let Ref::Own { key, .. } = reference else { return None };
        let name = self.unconfirmed.get(key)?;
        let current = self.distribution?.current()?;
        let behavior = current.behaviors().find(|behavior| behavior.has_pattern(pattern))?;
        let arn = behavior.function_associations.get(event)?;
        is_arn_of(arn, name).then_some(arn)
    }
}
