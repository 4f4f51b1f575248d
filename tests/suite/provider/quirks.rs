//! What just one controller does, as seen in the lab.

use serde_json::json;

use crate::model::World;
use crate::support::client::{Request, Resources};
use crate::support::rollout::{LOAD_BALANCER, SITE, assert_failed, settle_truthfully};
use crate::support::*;

#[test]
fn upjet_needs_no_poll_to_see_a_deployment_end() {
    for site in [SITE, LOAD_BALANCER, "{bucket: {}, routing: SinglePageApp}"] {
        let mut world = World::of(UPJET, site);
        world.polls = false;
        assert!(settle_truthfully(&mut world) <= 2, "{site}");
        world.edit("{domain: b.example.com, zone: example.com}");
        let has_old_name = site == SITE;
        assert_eq!(
            settle_truthfully(&mut world),
            if has_old_name { 2 } else { 1 },
            "{site}"
        );
    }
}

#[test]
fn upjet_never_waits_while_a_web_acl_may_have_to_be_put_back() {
    let mut world = World::running(UPJET, "{bucket: {}, webACLID: External}");
    world.edit("{description: edited}");
    world.settle();
    assert_eq!(
        world.last.resource("distribution")["spec"]["forProvider"]["waitForDeployment"],
        false
    );
}

#[test]
fn upjet_is_ready_only_once_a_block_that_its_status_keeps_is_gone() {
    for rounds in 0..4 {
        let mut world = World::running(
            UPJET,
            "{loadBalancer: {endpoint: lb.example.com, shieldRegion: eu-west-1}}",
        );
        world.edit("{description: in flight}");
        for _ in 0..rounds {
            world.round();
        }
        world.edit("{loadBalancer: {shieldRegion: null}}");
        settle_truthfully(&mut world);
        assert_eq!(world.live()["origins"]["items"][0]["originShield"]["enabled"], false);
    }
}

#[test]
fn a_block_that_went_in_the_console_needs_no_update_from_upjet() {
    let mut world = World::running(
        UPJET,
        "{loadBalancer: {endpoint: lb.example.com, shieldRegion: eu-west-1}}",
    );
    world.edit("{managementPolicies: [Observe]}");
    world.settle();
    world.live_mut()["origins"]["items"][0]["originShield"] = json!({"enabled": false});
    world.edit("{managementPolicies: null, loadBalancer: {shieldRegion: null}}");
    assert_eq!(world.settle().updates, 0);
    assert!(world.is_ready(), "{:?}", world.last.conditions);
}

#[test]
fn what_upjets_status_has_kept_never_comes_back() {
    let mut world = World::running(UPJET, LOAD_BALANCER);
    for edit in [
        "{forwardedValues: {headers: [Host, Authorization]}}",
        "null",
        "{forwardedValues: {headers: []}}",
    ] {
        world.edit(&format!("{{defaultCacheBehavior: {edit}}}"));
        assert_eq!(settle_truthfully(&mut world), 1, "{edit}");
    }
    assert!(!world.live().to_string().contains("Authorization"));
}

#[test]
fn a_removal_before_upjet_has_saved_the_id_sends_no_alias_without_its_certificate() {
    let mut world = World::of(
        UPJET,
        "{bucket: {}, domain: a.example.com, certificateARN: $CERTIFICATE}",
    );
    world.edit("{bucket: null, loadBalancer: {endpoint: lb.example.com}}");
    world.compose();
    world.edit("{domain: null, certificateARN: null}");
    settle_truthfully(&mut world);
    assert_eq!(world.aws.refusals, [""; 0]);
    assert_eq!(world.live()["aliases"], json!({}));
}

#[test]
fn upjets_errors_are_told_apart() {
    let mut world = World::running(UPJET, "{bucket: {}}");
    fn fail(object: &mut serde_json::Value, message: &str) {
        if object["kind"] == "OriginAccessControl" {
            object["status"] = json!({"conditions": [{"type": "Synced", "status": "False", "message": message}]});
        }
    }
    world.distort = Some(|object| {
        fail(
            object,
            "cannot apply ProviderConfigUsage: cannot create object: already exists",
        )
    });
    world.compose();
    assert_eq!(world.condition("Deployed").reason, "Waiting");
    world.distort = Some(|object| fail(object, "OriginAccessControlAlreadyExists"));
    world.compose();
    assert_failed(&world, "crossplane.io/external-name");
}

#[test]
fn ack_is_given_cloudfronts_order_before_it_updates_a_second_time() {
    let own = "{eventType: viewer-response, functionARN: 'arn:aws:cloudfront::111122223333:function/own'}";
    for (site, edit) in [
        (
            format!("{{bucket: {{}}, defaultCacheBehavior: {{functionAssociations: [{own}]}}}}"),
            "{routing: SinglePageApp}",
        ),
        (LOAD_BALANCER.to_owned(), "{loadBalancer: {headers: {A: a, B: b}}}"),
    ] {
        let mut world = World::running(ACK, &site);
        let keys = world.cluster.keys().len();
        world.edit(edit);
        assert_eq!(settle_truthfully(&mut world), 1, "{edit}");
        world.assert_quiet(5, edit);
        assert!(world.cluster.keys().len() <= keys + 1, "{:?}", world.cluster.keys());
    }
}

#[test]
fn ack_comes_to_rest_and_is_reported_when_it_always_finds_a_difference() {
    let mut world = World::running(ACK, LOAD_BALANCER);
    world.aws.faults.reads_back_a_new_field = true;
    world.edit("{description: edited}");
    assert_eq!(settle_truthfully(&mut world), 2);
    assert!(
        world.condition("Stable").message.contains("updated it twice"),
        "{:?}",
        world.last.conditions
    );
    world.aws.faults.reads_back_a_new_field = false;
    world.edit("{description: edited again}");
    assert_eq!(settle_truthfully(&mut world), 1);
    assert!(world.condition("Stable").is_true());
}

#[test]
fn ack_is_nudged_again_when_a_pass_within_the_same_second_leaves_no_trace() {
    let mut world = World::running(ACK, LOAD_BALANCER);
    world.reconcile_all(true);
    world.edit("{description: edited}");
    world.compose();
    world.edit("{description: null}");
    for _ in 0..3 {
        world.compose();
        world.reconcile_all(false);
    }
    world.tick();
    assert_eq!(settle_truthfully(&mut world), 0);
}

#[test]
fn an_access_control_that_provider_aws_does_not_see_is_reported() {
    let mut world = World::running(PROVIDER_AWS, "{bucket: {name: theirs, access: None}}");
    world.live_mut()["origins"]["items"][0]["originAccessControlID"] = "E1CONSOLE".into();
    assert_eq!(world.settle().updates, 0);
    assert!(world.is_ready(), "{:?}", world.last.conditions);
    assert!(
        world
            .condition("Stable")
            .message
            .starts_with("origins[s3Origin].originAccessControlID: ")
    );
}

#[test]
fn a_slow_pipeline_does_not_restart_a_detour_on_provider_aws() {
    let behavior = "{cacheBehaviors: [{pathPattern: /a/*, targetOriginID: albOrigin}]}";
    let mut world = World::running(PROVIDER_AWS, LOAD_BALANCER);
    world.edit(behavior);
    world.settle();
    world.edit("{cacheBehaviors: null}");
    let start = world.counts();
    for step in 1..=36 {
        let late = world.run_pipeline();
        world.reconcile_all(false);
        world.apply(late);
        if step % 3 == 0 {
            world.tick();
        }
    }
    let cost = world.counts() - start;
    assert_eq!(cost.updates, 1);
    assert!(cost.generation <= 3, "{cost:?}");
    assert!(world.is_ready());
}

#[test]
fn crossplane_1_is_refused_what_it_cannot_compose() {
    for (why, provider, site, is_refused) in [
        ("every kind of ACK is namespaced", ACK, LOAD_BALANCER, true),
        (
            "a function's code is a Secret",
            UPJET_CLUSTER,
            "{bucket: {}, routing: SinglePageApp}",
            true,
        ),
        ("all of it is cluster-scoped", UPJET_CLUSTER, SITE, false),
    ] {
        let mut composite = website(UPJET_CLUSTER, parameters(site));
        composite["spec"]["compositionRevisionRef"] = json!({"name": "revision"});
        let mut request = Request::new(&composite, &input(provider));
        let asked = request
            .run()
            .requirements
            .map(|asked| asked.extra_resources)
            .unwrap_or_default();
        request.extra_resources = asked.into_keys().map(|key| (key, Resources::default())).collect();
        let refusal = request.run().fatal().map(str::to_owned);
        assert_eq!(
            refusal.is_some_and(|text| text.contains("upgrade to Crossplane 2")),
            is_refused,
            "{why}"
        );
        request.required_resources = request.extra_resources.clone();
        assert_eq!(request.run().fatal(), None, "2.0 answers in both fields: {why}");
    }
}
