//! Has the provider encode a plan, and builds the `Answer` from the result.

use super::resolved::Resolved;
use crate::document::{Code, Diagnostics, Path};
use crate::engine::answer::{Answer, Desired};
use crate::engine::call::Call;
use crate::engine::conditions::{self, Instability};
use crate::engine::environment_config::EnvironmentConfig;
use crate::plan::Observed;
use crate::provider::{self, Composed, Outgoing, WriteContext};
use crate::rollout::{Awaited, Plan};

/// Builds the answer. The caller adds the diagnostics, the requirements and the `Valid` condition.
pub fn answer(call: &Call, resolved: &Resolved, composed: &Composed, observed: &Observed, plan: Plan) -> Answer {
    let context = WriteContext {
        composed,
        distribution: observed.distribution.as_ref(),
        management: resolved.site.management,
        namespace: &resolved.namespace,
        provider_config: resolved.site.provider_config.as_ref(),
        dns_provider_config: resolved.dns_provider_config.as_ref(),
        environment_config: call.environment_config().and_then(EnvironmentConfig::name_if_in_use),
    };
    let all_outgoing: Vec<Outgoing> = provider::write(resolved.provider, &plan.steps, &context);

    let mut progress = plan.progress;
    let mut resources = Vec::with_capacity(all_outgoing.len());
    let mut instability = Instability {
        held: plan.held,
        rewritten: Vec::new(),
    };
    for outgoing in all_outgoing {
        let key = outgoing.key;
        if outgoing.outdates_status && progress.is_done() {
            progress.wait(Awaited::Consequence, format!("the provider to look at {key} again"));
        }
        // The plan knows only whole resources, and this object may be a part of one, such as a function's code.
        let is_terminating = composed.is_terminating(&key);
        if is_terminating && progress.is_done() {
            progress.wait_for_deletion(&key);
        }
        resources.push(Desired {
            key,
            object: outgoing.object,
            ready: Some(outgoing.ready && !is_terminating),
        });
        instability.rewritten.extend(outgoing.rewritten);
    }

    Answer {
        resources,
        status: serde_json::to_value(&plan.status).ok(),
        is_waiting: !progress.is_done(),
        expects_progress: progress.waits_for_aws() || !observed.leaving.is_empty(),
        conditions: vec![conditions::deployed(&progress), conditions::stable(&instability)],
        obstacles: progress.obstacles,
        instability,
        ..Answer::default()
    }
}

/// Refuses each resource whose key an earlier step uses, since our resource would replace that step's.
pub fn refuse_taken_keys(call: &Call, resources: &[Desired], diagnostics: &mut Diagnostics) {
    for resource in resources {
        if call.desired.contains_key(resource.key.as_str()) {
            let path = Path::from("desired.resources").field(&resource.key);
            let fault = "an earlier step uses this key";
            let fix = "give that step's resource another name";
            diagnostics.error(Code::Duplicate, path, fault, fix);
        }
    }
}
