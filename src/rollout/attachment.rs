//! The one life of whatever AWS assigns an id to.
//!
//! It is composed at once. `links` attaches it when its id is known and its version is in force.
//! `retire` drops it when it is not wanted and nothing deployed reaches it.

use super::Rollout;
use super::links::Links;
use crate::plan::{AttachmentFacts, Companion, Facts};
use crate::site::Own;

fn observed<'a>(rollout: &Rollout<'a>, own: &Own) -> Option<AttachmentFacts<'a>> {
    match rollout.observed.facts(&own.key)? {
        Facts::Attachment(facts) if facts.kind == own.attachment.kind() && !facts.name.is_empty() => Some(*facts),
        _ => None,
    }
}

pub fn link<'a>(rollout: &Rollout<'a>, own: &'a Own, links: &mut Links<'a>) {
    let facts = observed(rollout, own);
    match facts {
        Some(AttachmentFacts { id: Some(id), version, .. }) if version == own.attachment.version().as_deref() => {
            links.usable.insert(own.key.clone(), id.into());
        }
        _ => {
            links.unconfirmed.insert(&own.key, facts.map_or(own.attachment.name(), |facts| facts.name));
        }
    }
}

pub fn compose(rollout: &mut Rollout, own: &Own, links: &Links) {
    let mut attachment = own.attachment.clone();
    // A restored site has another uid, and so would generate other names.
    if let Some(facts) = observed(rollout, own) {
        attachment.rename(facts.name);
    }
    let is_usable = links.usable.contains_key(&own.key);
    let awaited = if is_usable { None } else { Some(attachment.kind().usable_state()) };
    rollout.compose(&own.key, Companion::Attachment(attachment), false, awaited);
}
