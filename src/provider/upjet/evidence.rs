//! How upjet shows that an edit has arrived, and how it is made to show that soon.
//!
//! An update runs in the background, while the status stays as it was and claims the new generation.
//! Comparing status and spec misses two edits: one that undoes an update in flight, and one that only
//! removes a block, which the status never forgets. So each edit notes the ETag, which must move.
//!
//! upjet polls every ten minutes. With `waitForDeployment` it looks again as soon as a deployment
//! ends. Switching that is an update by itself, so it is switched along with a real one.

use super::Upjet;
use crate::cloudfront::{Config, Origin, OriginKind};
use crate::document::Node;
use crate::plan::{DistributionFacts, Evidence, Opened};
use crate::provider::jobs::{Distributions, Objects};
use crate::provider::managed::{self, EXTERNAL_NAME};
use crate::provider::manifest::{REREAD, UNCONFIRMED};
use crate::provider::tracking::{Sending, Tracking};
use crate::provider::{Composed, Context, Manifest, offer, reader};

pub const WAIT: &str = "waitForDeployment";
/// Marks a distribution that has not yet been deployed with all that its site wants.
const FIRST_ROLLOUT: &str = "cloudfront.fn.crossplane.io/first-rollout";

/// What CloudFront had before the edits that it has not been seen to accept.
#[derive(Clone)]
struct Before<'a> {
    etag: &'a str,
    digest: String,
}

impl<'a> Before<'a> {
    fn shown_by(facts: &DistributionFacts<'a>) -> Option<Self> {
        Some(Self {
            etag: etag(facts.object)?,
            digest: facts.accepted.as_ref()?.digest(),
        })
    }
}

fn etag<'a>(object: &Opened<'a>) -> Option<&'a str> {
    managed::status(object).get("etag").filled()
}

fn unconfirmed<'a>(facts: &DistributionFacts<'a>) -> Option<Before<'a>> {
    let (noted, digest) = facts.object.annotation(UNCONFIRMED)?.split_once(' ')?;
    let is_unmoved = etag(facts.object).is_none_or(|etag| etag == noted);
    // A later step of the pipeline may set the very field that was edited.
    let came_to_nothing = || facts.sent.as_ref().is_some_and(|sent| sent.digest() == digest);
    (is_unmoved && !came_to_nothing()).then(|| Before {
        etag: noted,
        digest: digest.to_owned(),
    })
}

fn waits(part: Node) -> bool {
    part.get(WAIT).is_true()
}

fn shows_the_spec(facts: &DistributionFacts) -> bool {
    facts
        .accepted
        .as_ref()
        .zip(facts.sent.as_ref())
        .is_some_and(|(accepted, sent)| accepted.serves_like(sent))
}

impl Tracking for Upjet {
    fn evidence(&self, facts: &DistributionFacts) -> Evidence {
        let object = facts.object;
        let starts_to_wait = waits(managed::spec(object)) && !waits(managed::status(object));
        if shows_the_spec(facts) && !starts_to_wait && !object.is_stale && unconfirmed(facts).is_none() {
            Evidence::Deployed
        } else {
            Evidence::Sent
        }
    }

    fn track(&self, manifest: &mut Manifest, sending: &Sending) -> Option<Manifest> {
        match sending.context.distribution {
            Some(facts) => self.follow(manifest, sending, facts),
            None => manifest.annotate(FIRST_ROLLOUT, "true"),
        }
        None
    }

    /// A new annotation starts a pass, which may leave no trace. A reader shows which ETag it must find.
    fn ask_to_reread(&self, manifest: &mut Manifest, token: &str, context: &Context) -> Option<Manifest> {
        manifest.annotate(REREAD, token);
        reader::compose(self, token, context)
    }

    fn take_reread<'a>(&self, facts: &mut DistributionFacts<'a>, composed: &'a Composed<'a>) {
        let Some(reader) = reader::observed(composed) else {
            return;
        };
        let health = reader.health.clone();
        facts.health.failure = facts.health.failure.take().or(health.failure);
        let has_read = managed::status(reader).get("arn").exists();
        if has_read && etag(reader).is_none_or(|fresh| etag(facts.object) == Some(fresh)) {
            facts.reread = reader.annotation(REREAD);
            // A new status has none of the blocks that an old one keeps.
            facts.accepted = self.read_accepted(reader).map(Config::sorted).or(facts.accepted.take());
        }
    }
}

impl Upjet {
    fn follow(&self, manifest: &mut Manifest, sending: &Sending, facts: &DistributionFacts) {
        let object = facts.object;
        let (is_edit, is_final) = (sending.planned.is_edit, sending.planned.is_final);
        let is_first_rollout = object.annotation(FIRST_ROLLOUT).is_some();
        let can_update = sending.context.management.update && object.annotation(EXTERNAL_NAME).is_some();
        // While upjet waits it sends nothing else, neither the rest of a first rollout nor a web ACL.
        let may_wait = (is_final || !is_first_rollout) && !sending.planned.follows_web_acl;
        let mut will_wait = waits(managed::spec(object));
        let mut note = unconfirmed(facts);

        if can_update && is_edit {
            let before = note.clone().or_else(|| Before::shown_by(facts));
            let is_undo = before
                .as_ref()
                .is_some_and(|before| before.digest == sending.config.digest());
            let is_hard_to_see = (is_undo && note.is_some()) || may_only_remove_a_block(facts, sending.config);
            if is_hard_to_see && is_updating(facts) {
                manifest
                    .spec
                    .set(&["forProvider"], self.sent_spec(object)["forProvider"].take());
                offer::keep(manifest, object);
            } else if is_undo {
                (will_wait, note) = (waits(managed::status(object)), None);
            } else {
                (will_wait, note) = (may_wait, before);
            }
        } else if can_update && is_first_rollout && may_wait {
            // The site needs no further update, so switching it on costs one. That is cheapest early in the first deployment.
            will_wait |= facts.health.evidence == Evidence::Accepted;
        }

        manifest.spec.set(&["forProvider", WAIT], will_wait);
        // The ETag may have moved for an earlier edit, and this one has yet to follow.
        if note.is_none() && !is_edit && object.annotation(UNCONFIRMED).is_some() && !shows_the_spec(facts) {
            note = Before::shown_by(facts);
        }
        if let Some(Before { etag, digest }) = note {
            manifest.annotate(UNCONFIRMED, &format!("{etag} {digest}"));
        }
        let has_arrived = is_final && facts.health.is_deployed() && !is_edit;
        if !will_wait && !has_arrived {
            manifest.carry(FIRST_ROLLOUT, object);
        }
    }
}

/// The provider has seen the spec, and has neither applied it nor failed.
fn is_updating(facts: &DistributionFacts) -> bool {
    facts.is_controlled
        && managed::allows(facts.object, "Update")
        && !facts.health.is_accepted()
        && facts.health.failure.is_none()
        && !facts.object.is_stale
}

/// Such an edit shows only in the ETag. So it waits for an update in flight, which moves the ETag too.
fn may_only_remove_a_block(facts: &DistributionFacts, config: &Config) -> bool {
    let loses_a_block = |old: &Origin, new: &Origin| {
        // What differs between two VPC origins is all read back. One that names the site's own account never settles.
        let is_same_block = matches!((&old.kind, &new.kind), (OriginKind::Vpc { .. }, OriginKind::Vpc { .. }));
        (new.kind != old.kind && !is_same_block) || (new.shield_region.is_empty() && !old.shield_region.is_empty())
    };
    let mut sent = facts.sent.iter().flat_map(|spec| &spec.origins);
    let loses_mtls = config.viewer_mtls.is_none() && facts.sent.as_ref().is_some_and(|old| old.viewer_mtls.is_some());
    loses_mtls || sent.any(|old| config.origin(&old.id).is_some_and(|new| loses_a_block(old, new)))
}
