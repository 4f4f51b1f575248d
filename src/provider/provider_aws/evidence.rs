//! provider-aws shows the whole live configuration, so the evidence is that it equals the spec.

use serde_json::json;

use super::ProviderAws;
use crate::cloudfront::Config;
use crate::plan::{DistributionFacts, Evidence};
use crate::provider::manifest::REREAD;
use crate::provider::tracking::Tracking;
use crate::provider::{Composed, Context, Manifest};

impl Tracking for ProviderAws {
    fn evidence(&self, facts: &DistributionFacts) -> Evidence {
        let is_live = facts
            .accepted
            .as_ref()
            .zip(facts.sent.as_ref())
            .is_some_and(|(accepted, sent)| {
                accepted.serves_like(sent) || without_what_is_never_read(accepted, sent).serves_like(sent)
            });
        if is_live && !facts.object.is_stale {
            Evidence::Deployed
        } else {
            Evidence::Sent
        }
    }

    /// Any new generation makes the provider read, and naming an action twice means nothing new.
    fn ask_to_reread(&self, manifest: &mut Manifest, token: &str, context: &Context) -> Option<Manifest> {
        let seen = context.composed.seen(&manifest.key);
        let was_doubled = seen.spec.get("managementPolicies").items().count() > 1;
        let is_asked = seen.annotation(REREAD) == Some(token);
        let is_doubled = if is_asked { was_doubled } else { !was_doubled };
        if is_doubled {
            manifest.spec.json_mut()["managementPolicies"] = json!(["Observe", "Observe"]);
        }
        manifest.annotate(REREAD, token);
        None
    }

    fn take_reread<'a>(&self, facts: &mut DistributionFacts<'a>, _: &'a Composed<'a>) {
        if !facts.object.is_stale && facts.health.failure.is_none() {
            facts.reread = facts.object.annotation(REREAD);
        }
    }
}

/// The provider does not see these when someone adds them in the console, so no update will follow.
fn without_what_is_never_read(accepted: &Config, sent: &Config) -> Config {
    let mut seen = accepted.clone();
    if sent.origins.iter().all(|origin| origin.access_control_id.is_empty()) {
        seen.origins
            .iter_mut()
            .for_each(|origin| origin.access_control_id.clear());
    }
    if sent
        .cache_behaviors
        .iter()
        .all(|behavior| behavior.function_associations.is_empty())
    {
        seen.cache_behaviors
            .iter_mut()
            .for_each(|behavior| behavior.function_associations.clear());
    }
    seen
}
