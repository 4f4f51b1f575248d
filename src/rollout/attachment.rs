//! The one life of whatever AWS assigns an id to.
//!
//! It is composed at once. `links` attaches it when its id is known and its version is in force.
//! `retire` drops it when it is not wanted and nothing deployed reaches it.

use super::links::Links;
use super::passwords::{self, WithoutLogin};
use super::{Awaited, Rollout};
use crate::plan::{Attachment, AttachmentFacts, Companion, Facts, Function};
use crate::site::Own;

fn observed<'a>(rollout: &Rollout<'a>, own: &Own) -> Option<AttachmentFacts<'a>> {
    match rollout.observed.facts(&own.key)? {
        Facts::Attachment(facts) if facts.kind == own.attachment.kind() && !facts.name.is_empty() => Some(*facts),
        _ => None,
    }
}

/// As it is to be sent.
fn wanted(own: &Own, facts: Option<AttachmentFacts>) -> Attachment {
    let mut attachment = own.attachment.clone();
    // A restored site has another uid, and so would generate other names.
    if let Some(facts) = facts {
        attachment.rename(facts.name);
    }
    if let Attachment::Function(function @ Function { edition: Some(_), .. }) = &mut attachment {
        function.follow(facts.and_then(|facts| facts.sent_code));
    }
    attachment
}

/// Returns it as it is to be sent.
pub fn link<'a>(rollout: &Rollout<'a>, own: &'a Own, links: &mut Links<'a>) -> Attachment {
    let facts = observed(rollout, own);
    let wanted = wanted(own, facts);
    let fit_version = match own
        .unread
        .as_ref()
        .map(|unread| passwords::without_login(rollout, own, unread))
    {
        None | Some(WithoutLogin::AdmitNobody) => Some(wanted.version()),
        Some(WithoutLogin::SpreadLivePassword) => facts
            .and_then(|facts| facts.sent_code)
            .map(|sent| Some(sent.version.to_owned())),
        Some(WithoutLogin::Wait) => None,
    };
    match (facts, fit_version) {
        (
            Some(AttachmentFacts {
                id: Some(id), version, ..
            }),
            Some(fit),
        ) if version == fit.as_deref() => {
            links.usable.insert(own.key.clone(), id.into());
        }
        _ => {
            links
                .unconfirmed
                .insert(&own.key, facts.map_or(own.attachment.name(), |facts| facts.name));
        }
    }
    wanted
}

pub fn compose(rollout: &mut Rollout, own: &Own, attachment: Attachment, links: &Links) {
    if let Some(unread) = &own.unread
        && rollout.writes
    {
        if passwords::without_login(rollout, own, unread) != WithoutLogin::AdmitNobody {
            if rollout.observed.facts(&own.key).is_some() {
                rollout.keep(&own.key, false);
            }
            return rollout.plan.progress.wait(Awaited::User, &unread.awaited);
        }
        rollout
            .plan
            .progress
            .fail(format!("basicAuth admits nobody while it waits for {}", unread.awaited));
    }
    let is_usable = links.usable.contains_key(&own.key);
    let awaited = if is_usable {
        None
    } else {
        Some(attachment.kind().usable_state())
    };
    rollout.compose(&own.key, Companion::Attachment(attachment), false, awaited);
}
