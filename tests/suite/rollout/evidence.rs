//! A status is taken for no more than it says: nothing irreversible happens before the edge has the change.

use serde_json::json;

use crate::model::World;
use crate::support::effort::sample;
use crate::support::rollout::{LOAD_BALANCER, SITE, assert_failed, bucket_policy, settle_serving, settle_truthfully};
use crate::support::{UPJET, UPJET_CLUSTER};

fn a_bucket_outlives_an_edit_that_cloudfront_refuses(provider: &str) {
    let mut world = World::running(
        provider,
        "{domain: a.example.com, zone: example.com, bucket: {deletionPolicy: Delete}}",
    );
    world.aws.faults.updates_are_denied = true;
    world.edit("{bucket: null, loadBalancer: {endpoint: lb.example.com}}");
    world.settle_with(|world| world.aws.serves("a.example.com").unwrap());
    assert_failed(&world, "AccessDenied");
    world.aws.faults.updates_are_denied = false;
    settle_serving(&mut world, "a.example.com");
    assert_eq!(world.aws.deletions_in_use, [""; 0]);
}

fn a_name_that_is_taken_gets_no_records_and_costs_no_certificate(provider: &str) {
    let mut world = World::running(provider, SITE);
    world.aws.seed(
        "EOTHER",
        json!({"aliases": {"items": ["*.a.example.com"]}, "defaultRootObject": "index.html"}),
    );
    world.edit("{aliases: ['*.a.example.com']}");
    for _ in 0..12 {
        world.round();
    }
    assert_failed(&world, "CNAMEAlreadyExists");
    assert!(!world.aws.things.contains_key("A *.a.example.com"));
    assert_eq!(world.aws.deletions_in_use, [""; 0]);
}

fn an_edit_is_not_deployed_while_the_controller_stands_still(provider: &str) {
    let mut world = World::running(provider, LOAD_BALANCER);
    world.edit("{description: edited}");
    for _ in 0..5 {
        world.compose();
        world.tick();
        assert_eq!(world.condition("Deployed").reason, "Waiting");
    }
    assert_eq!(settle_truthfully(&mut world), 1);
}

fn an_edit_that_is_undone_is_ready_only_when_the_edge_has_undone_it(provider: &str) {
    for rounds in sample(2, provider, 0..6) {
        let mut world = World::running(provider, LOAD_BALANCER);
        world.edit("{description: edited}");
        world.compose();
        for _ in 0..rounds {
            world.round();
        }
        world.edit("{description: null}");
        settle_truthfully(&mut world);
        assert_eq!(world.live()["comment"], "", "undone after {rounds} rounds");
    }
}

/// upjet starts an update before it writes its status, and that write can come late or meet a conflict.
fn let_an_update_begin_unseen(world: &mut World, edit: &str) {
    world.edit(edit);
    world.compose();
    let unread = world.cluster.get("distribution").unwrap()["status"].clone();
    let updates_before = world.aws.updates;
    world.reconcile("distribution", false);
    assert_eq!(world.aws.updates, updates_before + 1);
    world.cluster.set_status("distribution", unread, false);
}

#[test]
fn an_undo_is_not_ready_while_an_unseen_update_runs() {
    for provider in [UPJET, UPJET_CLUSTER] {
        let mut world = World::running(provider, LOAD_BALANCER);
        let_an_update_begin_unseen(&mut world, "{description: edited}");
        world.edit("{description: null}");
        world.settle_with(|world| assert!(!world.is_ready() || world.live()["comment"] == "", "{provider}"));
        assert!(world.is_ready(), "{provider}: {:?}", world.last.conditions);
        assert_eq!(world.cluster.keys(), ["distribution"], "{provider}");
        world.assert_quiet(2, provider);
    }
}

/// The status goes on showing a block that was removed, so it looks the same before and after the undo's update.
#[test]
fn the_undo_of_an_added_block_is_not_ready_while_cloudfront_has_the_block() {
    for provider in [UPJET, UPJET_CLUSTER] {
        let mut world = World::running(provider, LOAD_BALANCER);
        let_an_update_begin_unseen(&mut world, "{loadBalancer: {shieldRegion: eu-west-1}}");
        world.edit("{loadBalancer: {shieldRegion: null}}");
        assert_eq!(settle_truthfully(&mut world), 1, "{provider}");
        assert_eq!(world.cluster.keys(), ["distribution"], "{provider}");
        world.assert_quiet(2, provider);
    }
}

/// In the model, only this scope says which generation it has read.
#[test]
fn an_undo_that_overtakes_its_edit_costs_no_update() {
    let mut world = World::running(UPJET_CLUSTER, LOAD_BALANCER);
    world.polls = false;
    world.edit("{description: edited}");
    world.compose();
    world.edit("{description: null}");
    assert_eq!(settle_truthfully(&mut world), 0);
    assert_eq!(world.cluster.keys(), ["distribution"]);
    world.assert_quiet(2, UPJET_CLUSTER);
}

#[test]
fn a_removed_block_is_not_taken_for_an_unseen_update() {
    for provider in [UPJET, UPJET_CLUSTER] {
        let mut world = World::running(provider, LOAD_BALANCER);
        world.edit("{loadBalancer: {shieldRegion: eu-west-1}}");
        world.settle();
        let_an_update_begin_unseen(&mut world, "{description: edited}");
        world.edit("{loadBalancer: {shieldRegion: null}}");
        assert_eq!(settle_truthfully(&mut world), 1, "{provider}");
    }
}

fn the_root_is_not_reached_while_s3_refuses_to_withdraw_listing(provider: &str) {
    let mut world = World::running(provider, SITE);
    world.aws.faults.policies_are_denied = true;
    world.edit("{defaultRootObject: ''}");
    assert_eq!(world.settle().updates, 0);
    assert_failed(&world, "AccessDenied");
    world.aws.faults.policies_are_denied = false;
    assert_eq!(settle_truthfully(&mut world), 1);
    assert!(!bucket_policy(&world).contains("ListBucket"));
}

fn a_name_gets_no_record_while_s3_refuses_the_grant(provider: &str) {
    let mut world = World::of(provider, SITE);
    world.aws.faults.policies_are_denied = true;
    world.settle();
    assert_failed(&world, "AccessDenied");
    assert!(!world.aws.things.contains_key("A a.example.com"));
}

fn a_grant_keeps_listing_while_its_buckets_status_is_stale(provider: &str) {
    let mut world = World::running(provider, SITE);
    world.edit("{description: edited, tags: {Team: web}}");
    for _ in 0..4 {
        world.compose();
        let mut resources = world.last.keys().into_iter().map(|key| world.last.resource(key));
        assert!(resources.any(|resource| resource["spec"].to_string().contains("ListBucket")));
        world.reconcile("distribution", false);
    }
}

fn plain_waiting_is_no_failure(provider: &str) {
    let mut world = World::of(provider, SITE);
    world.settle();
    world.edit("{description: one}");
    world.round();
    world.edit("{description: two}");
    settle_truthfully(&mut world);
    assert_eq!(world.events, [""; 0]);
}

fn a_creation_seldom_has_news(provider: &str) {
    let mut world = World::of(provider, SITE);
    let mut messages = Vec::new();
    world.settle_with(|world| messages.push(world.condition("Deployed").message.clone()));
    messages.dedup();
    assert!(messages.len() <= 7, "{messages:#?}");
}

fn a_new_site_that_was_ready_stays_ready(provider: &str) {
    for (last, source) in [("a record", SITE), ("the bucket's policy", "{bucket: {}}")] {
        let mut world = World::of(provider, source);
        let mut readiness = Vec::new();
        for _ in 0..30 {
            // Crossplane sees its own writes before any provider does.
            for _ in 0..2 {
                world.compose();
                readiness.push(world.is_ready());
            }
            world.reconcile_all(false);
            world.tick();
        }
        readiness.dedup();
        assert_eq!(readiness, [false, true], "{last} comes last");
    }
}

crate::on_each_provider!(
    a_new_site_that_was_ready_stays_ready,
    a_bucket_outlives_an_edit_that_cloudfront_refuses,
    a_name_that_is_taken_gets_no_records_and_costs_no_certificate,
    an_edit_is_not_deployed_while_the_controller_stands_still,
    an_edit_that_is_undone_is_ready_only_when_the_edge_has_undone_it,
    the_root_is_not_reached_while_s3_refuses_to_withdraw_listing,
    a_name_gets_no_record_while_s3_refuses_the_grant,
    a_grant_keeps_listing_while_its_buckets_status_is_stale,
    plain_waiting_is_no_failure,
    a_creation_seldom_has_news,
);
