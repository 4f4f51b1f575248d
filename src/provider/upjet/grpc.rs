//! Handles `grpcConfig`, which Terraform computes: a behavior that leaves it out gets the value of the behavior that
//! had its position.
//!
//! So once a site has stated `grpcConfig` on one behavior, we state it on all behaviors, for good. Until then we ignore
//! the field.

use serde_json::{Value, json};

use crate::cloudfront::Config;
use crate::document::each_mut;
use crate::plan::Opened;
use crate::provider::annotations::is_ours;
use crate::provider::common::managed;
use crate::provider::object::{is_owned_by_composition, is_owned_by_other_manager};

const FIELD: &str = "grpcConfig";

pub fn state_on_every_behavior(wanted: &mut Value, config: &Config, observed: &Opened) {
    let was_stated = is_ours(observed) && is_stated(observed);
    if !uses_grpc(config) && !was_stated {
        return;
    }
    for behavior in each_mut(wanted, &["orderedCacheBehavior"]) {
        switch_off_unless_stated(behavior);
    }
    switch_off_unless_stated(&mut wanted["defaultCacheBehavior"]);
}

fn switch_off_unless_stated(behavior: &mut Value) {
    if behavior.get(FIELD).is_none() {
        behavior[FIELD] = json!({"enabled": false});
    }
}

/// Clears gRPC in `accepted` unless the spec states it. gRPC that someone has turned on in the console causes no
/// update, so we must not wait for one.
pub fn ignore_unless_stated(accepted: &mut Config, distribution: &Opened) {
    if uses_grpc(accepted) && managed::is_controlled(distribution) && !is_stated(distribution) {
        for behavior in accepted.behaviors_mut() {
            behavior.grpc = false;
        }
    }
}

fn uses_grpc(config: &Config) -> bool {
    config.behaviors().any(|behavior| behavior.grpc)
}

/// Whether the Composition has put the field on any behavior of the spec.
fn is_stated(distribution: &Opened) -> bool {
    let [default, ordered] = managed::spec(distribution).pick(["defaultCacheBehavior", "orderedCacheBehavior"]);
    if ordered.items().any(|behavior| behavior.get(FIELD).exists()) {
        return true;
    }
    if !default.get(FIELD).exists() {
        return false;
    }
    let path = ["spec", "forProvider", "defaultCacheBehavior", FIELD];
    is_owned_by_composition(distribution, &path) || !is_owned_by_other_manager(distribution, &path)
}
