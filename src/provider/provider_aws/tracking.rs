//! Makes provider-aws read a Distribution again. Unlike the other providers, it needs no annotation to track an edit,
//! and no second object to read.

use serde_json::json;

use super::evidence;
use crate::document::set;
use crate::plan::DistributionFacts;
use crate::provider::annotations::REREAD;
use crate::provider::interface::{ReaderKey, Tracking, WriteContext};
use crate::provider::object::{Composed, Manifest};

pub const TRACKING: Tracking = Tracking {
    evidence: evidence::upper_bound,
    track: |_, _| None,
    ask_to_reread,
    apply_reread_result,
};

/// Toggles between `[Observe]` and `[Observe, Observe]`, which mean the same. Any new generation makes the provider
/// read.
fn ask_to_reread(manifest: &mut Manifest, token: &str, context: &WriteContext) -> Option<ReaderKey> {
    let observed = context.composed.get(&manifest.key);
    let force_reconcile = REREAD.read(observed) != Some(token);
    let was_doubled = observed.spec.get("managementPolicies").items().count() > 1;
    let is_doubled = if force_reconcile { !was_doubled } else { was_doubled };
    if is_doubled {
        set(
            &mut manifest.spec,
            &["managementPolicies"],
            json!(["Observe", "Observe"]),
        );
    }
    REREAD.write(manifest, token);
    None
}

fn apply_reread_result<'a>(facts: &mut DistributionFacts<'a>, _: &'a Composed<'a>) {
    if !facts.object.is_stale && facts.health.failure.is_none() {
        facts.reread = REREAD.read(facts.object);
    }
}
