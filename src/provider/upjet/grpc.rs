//! Terraform computes `grpcConfig`: a behavior that leaves it out gets that of the one which had its position.
//!
//! So once a site has stated it on one behavior, it states it on all, for good. Until then it is not the site's business.

use serde_json::{Value, json};

use crate::cloudfront::Config;
use crate::document::{Node, Tree, each_mut};
use crate::plan::Opened;
use crate::provider::ownership::{is_foreign, is_owned_by_composition};
use crate::provider::{is_ours, managed};

const FIELD: &str = "grpcConfig";

fn is_stated(distribution: &Opened) -> bool {
    let [default, ordered] = managed::spec(distribution).pick(["defaultCacheBehavior", "orderedCacheBehavior"]);
    let path = ["spec", "forProvider", "defaultCacheBehavior", FIELD];
    let is_anothers = || is_foreign(distribution, &path) && !is_owned_by_composition(distribution, &path);
    ordered.items().any(|behavior: Node| behavior.get(FIELD).exists())
        || (default.get(FIELD).exists() && !is_anothers())
}

pub fn state_on_every_behavior(wanted: &mut Tree, config: &Config, seen: &Opened) {
    let is_in_play = config.behaviors().any(|behavior| behavior.grpc) || (is_ours(seen) && is_stated(seen));
    if !is_in_play {
        return;
    }
    let switch_off = |behavior: &mut Value| {
        if behavior.get(FIELD).is_none() {
            behavior[FIELD] = json!({"enabled": false});
        }
    };
    each_mut(wanted.json_mut(), &["orderedCacheBehavior"]).for_each(switch_off);
    switch_off(&mut wanted.json_mut()["defaultCacheBehavior"]);
}

/// What someone has turned on in the console causes no update, so none must be waited for.
pub fn ignore_unless_stated(mut accepted: Config, distribution: &Opened) -> Config {
    if accepted.behaviors().any(|behavior| behavior.grpc)
        && managed::is_controlled(distribution)
        && !is_stated(distribution)
    {
        accepted.behaviors_mut().for_each(|behavior| behavior.grpc = false);
    }
    accepted
}
