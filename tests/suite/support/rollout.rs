//! Sites in the reconcile loop, and what must hold while they settle.

use crate::model::aws::Thing;
use crate::model::{Counts, World};

pub const SITE: &str = "{domain: a.example.com, zone: example.com, bucket: {}}";

pub const GUARDED: &str = "{functions: [{name: auth, code: 'function handler(e) { return 1 }'}], cacheBehaviors: [
    {pathPattern: /admin/*, targetOriginID: s3Origin, routing: None, functionAssociations: [{eventType: viewer-request, function: auth}]}]}";

pub const LOAD_BALANCER: &str = "{loadBalancer: {endpoint: lb.example.com}}";

pub fn things(world: &World, is_it: impl Fn(&Thing) -> bool) -> Vec<(&String, &Thing)> {
    world.aws.things.iter().filter(|(_, thing)| is_it(thing)).collect()
}

/// The policy of the account's one bucket.
pub fn bucket_policy(world: &World) -> String {
    let [(_, Thing::Bucket { policy, .. })] = things(world, |thing| matches!(thing, Thing::Bucket { .. }))[..] else {
        panic!("not one bucket")
    };
    policy.clone()
}

/// Settles, and holds in every round that `name` is served.
pub fn settle_serving(world: &mut World, name: &str) -> Counts {
    let cost = world.settle_with(|world| world.aws.serves(name).unwrap());
    assert!(world.is_ready(), "{:?}", world.last.conditions);
    cost
}

/// Settles, and holds Ready to its word in every round.
pub fn settle_truthfully(world: &mut World) -> usize {
    let mut when_ready = Vec::new();
    let cost = world.settle_with(|world| {
        if world.is_ready() {
            when_ready.extend(
                world
                    .aws
                    .distributions
                    .values()
                    .map(|distribution| distribution.edge.clone()),
            );
        }
    });
    assert!(world.is_ready(), "{:?}", world.last.conditions);
    assert!(
        when_ready.iter().all(|edge| edge == world.live()),
        "it was Ready before the edge had the change"
    );
    cost.updates
}

#[track_caller]
pub fn assert_failed(world: &World, words: &str) {
    let deployed = world.condition("Deployed");
    assert_eq!(deployed.reason, "Failed", "{deployed:?}");
    assert!(deployed.message.contains(words), "{deployed:?}");
    assert!(!world.is_ready());
}

pub fn delete_site(world: &mut World) {
    for key in &world.cluster.keys() {
        world.delete(key);
    }
    for _ in 0..3 {
        world.finalize();
    }
    world.aws.assert_nothing_is_exposed();
}
