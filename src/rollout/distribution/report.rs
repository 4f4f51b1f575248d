//! What `Deployed` says of a distribution that the site controls.

use crate::cloudfront::Config;
use crate::plan::{DISTRIBUTION, DistributionFacts};
use crate::rollout::progress::{Awaited, Phase};
use crate::rollout::state::Rollout;

/// Reports the distribution's progress. `is_deployed` says whether the edge has `expected`.
pub fn progress(rollout: &mut Rollout, expected: &Config, is_deployed: bool) {
    let Some(observed) = rollout.distribution() else {
        rollout.wait(Awaited::Distribution, "the distribution to be created");
        return;
    };
    if observed.health.is_terminating {
        rollout.wait_for_deletion(DISTRIBUTION);
    }
    if let Some(failure) = &observed.health.failure {
        rollout.provider_failed(DISTRIBUTION, failure);
    } else if !is_deployed {
        rollout.wait(
            Awaited::Distribution,
            format!("the distribution to be {}", next_state(observed, expected)),
        );
    } else if !expected.enabled {
        rollout.note(Phase::Disabled, "the distribution is disabled");
    }
}

fn next_state(observed: &DistributionFacts, expected: &Config) -> String {
    if observed.id.is_none() {
        return "created".to_owned();
    }
    let changes = observed
        .accepted
        .iter()
        .flat_map(|accepted| accepted.edge_changes_to(expected));
    let fields: Vec<String> = changes.map(|change| change.label.to_string()).collect();
    if fields.is_empty() {
        "deployed".to_owned()
    } else {
        format!("updated: {}", fields.join(", "))
    }
}
