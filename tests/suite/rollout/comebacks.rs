//! CloudFront Functions, and whatever else comes back after it was dropped.

use serde_json::json;

use crate::model::World;
use crate::model::aws::Thing;
use crate::support::client::Request;
use crate::support::effort::sample;
use crate::support::rollout::{LOAD_BALANCER, SITE, assert_failed, delete_site, settle_serving, settle_truthfully};
use crate::support::*;

const WITHOUT_CODE: &str = "{functions: null, allCacheBehaviors: null}";

fn code(version: u8) -> String {
    format!("function handler(event) {{ return {version} }}")
}

fn with_code(version: u8) -> String {
    let attached = "{functionAssociations: [{eventType: viewer-request, function: own}]}";
    format!(
        "{{functions: [{{name: own, code: '{}'}}], allCacheBehaviors: {attached}}}",
        code(version)
    )
}

fn running_code(provider: &str, more: &str) -> World {
    let mut world = World::of(provider, LOAD_BALANCER);
    world.edit(&with_code(1));
    world.edit(more);
    settle_truthfully(&mut world);
    world
}

fn live_code(world: &World) -> Option<String> {
    world.aws.things.values().find_map(|thing| match thing {
        Thing::Function { live, .. } => live.clone(),
        _ => None,
    })
}

#[test]
fn an_emptied_distribution_is_not_written_without_its_own_function() {
    for provider in WITH_FUNCTIONS {
        let mut site = parameters(LOAD_BALANCER);
        patch(&mut site, &parameters(&with_code(1)));
        let emptied = json!({"apiVersion": format!("cloudfront.{provider}/v1"), "kind": "Distribution", "spec": {}});
        let response = Request::new(&website(provider, site), &input(provider))
            .observing("distribution", &emptied)
            .run();
        let sent = response.resource("distribution")["spec"].to_string();
        assert!(!sent.contains("albOrigin"), "{provider}: {sent}");
    }
}

#[test]
fn a_refused_publish_is_reported_and_tried_again() {
    for (provider, is_first_version) in WITH_FUNCTIONS.into_iter().flat_map(|one| [(one, true), (one, false)]) {
        let mut world = if is_first_version {
            World::running(provider, LOAD_BALANCER)
        } else {
            running_code(provider, "{}")
        };
        world.aws.faults.publishing_fails = true;
        world.edit(&with_code(2));
        world.settle_with(|world| assert!(!world.is_ready(), "{provider}"));
        assert_failed(&world, "could not be published");
        world.aws.faults.publishing_fails = false;
        assert_eq!(
            settle_truthfully(&mut world),
            usize::from(is_first_version),
            "{provider}"
        );
        assert_eq!(live_code(&world), Some(code(2)), "{provider}");
    }
}

#[test]
fn the_wanted_code_is_live_whenever_the_site_is_ready() {
    let cases = WITH_FUNCTIONS
        .into_iter()
        .flat_map(|provider| (0..6).map(move |rounds| (provider, rounds)));
    for (provider, rounds) in sample(3, "", cases) {
        for last in [1, 3] {
            let mut world = running_code(provider, "{}");
            world.edit(&with_code(2));
            world.compose();
            for _ in 0..rounds {
                world.round();
            }
            world.edit(&with_code(last));
            for _ in 0..16 {
                world.compose_twice();
                assert!(
                    !world.is_ready() || live_code(&world) == Some(code(last)),
                    "{provider}, {rounds} rounds"
                );
                world.reconcile_all(false);
                world.tick();
            }
            assert!(
                world.is_ready(),
                "{provider}, {rounds} rounds: {:?}",
                world.last.conditions
            );
        }
    }
}

#[test]
fn a_function_that_is_being_deleted_is_not_attached_again() {
    for provider in WITH_FUNCTIONS {
        let mut world = running_code(provider, "{}");
        world.aws.faults.deletions_are_denied = true;
        world.edit(WITHOUT_CODE);
        world.settle();
        world.edit(&with_code(1));
        assert_eq!(world.settle().updates, 0, "{provider}");
        assert_failed(&world, "being deleted");
        world.aws.faults.deletions_are_denied = false;
        assert_eq!(settle_truthfully(&mut world), 1, "{provider}");
    }
}

#[test]
fn a_retained_function_comes_back() {
    for provider in WITH_FUNCTIONS {
        let mut world = running_code(provider, "{managementPolicies: [Observe, Create, Update]}");
        for edit in [WITHOUT_CODE, &with_code(2)] {
            world.edit(edit);
            settle_truthfully(&mut world);
        }
        assert_eq!(live_code(&world), Some(code(2)), "{provider}");
    }
}

fn a_certificate_that_is_being_deleted_gets_a_successor(provider: &str) {
    let mut world = World::running(provider, SITE);
    world.aws.faults.deletions_are_denied = true;
    world.edit("{aliases: ['*.a.example.com']}");
    settle_serving(&mut world, "a.example.com");
    let old = world
        .terminating
        .keys()
        .find(|key| key.starts_with("certificate-"))
        .unwrap()
        .clone();
    world.edit("{aliases: null}");
    for _ in 0..8 {
        world.round();
    }
    world.aws.faults.deletions_are_denied = false;
    settle_serving(&mut world, "a.example.com");
    assert!(
        world.cluster.get(&format!("{old}-renewed")).is_some(),
        "{:?}",
        world.cluster.keys()
    );
    assert_eq!(world.aws.deletions_in_use, [""; 0]);
}

fn a_site_that_is_applied_again_finds_its_bucket(provider: &str) {
    let site = "{bucket: {name: site-files, create: true}}";
    let mut first = World::running(provider, site);
    first.edit("{enabled: false}");
    first.settle();
    delete_site(&mut first);
    let mut second = World::of(provider, site);
    second.aws = first.aws;
    assert!(second.aws.things.contains_key("site-files"));
    settle_truthfully(&mut second);
}

crate::on_each_provider!(
    a_certificate_that_is_being_deleted_gets_a_successor,
    a_site_that_is_applied_again_finds_its_bucket
);
