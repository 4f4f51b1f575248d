//! gRPC, viewer mTLS, Anycast lists and the newer settings of an origin.

use serde_json::{Value, json};

use crate::model::{World, cloudfront, each_behavior};
use crate::support::call::{assert_each_refused, respond};
use crate::support::effort::sample;
use crate::support::*;

const SITE: &str =
    "{loadBalancer: {endpoint: lb.example.com}, origins: [{id: shared, domainName: a.example.com, vpcOriginID: vo_1}]}";
const SHARED: &str = "id: shared, domainName: a.example.com, vpcOriginID: vo_1";

/// The edit that sets each, the one that removes it, and what CloudFront shows of it. ACK has the first four.
fn settings() -> [(String, String, &'static str); 6] {
    let own = |set: &str, unset: &str, shown| (set.to_owned(), unset.to_owned(), shown);
    [
        own("{viewerMTLS: {trustStoreID: ts_1}}", "{viewerMTLS: null}", "ts_1"),
        own(
            "{loadBalancer: {responseCompletionTimeout: 77}}",
            "{loadBalancer: {responseCompletionTimeout: 0}}",
            ":77",
        ),
        own(
            "{loadBalancer: {ipAddressType: dualstack}}",
            "{loadBalancer: {ipAddressType: ipv4}}",
            "dualstack",
        ),
        (
            format!("{{origins: [{{{SHARED}, vpcOriginOwnerID: '444455556666'}}]}}"),
            format!("{{origins: [{{{SHARED}}}]}}"),
            "444455556666",
        ),
        own(
            "{defaultCacheBehavior: {grpc: true}}",
            "{defaultCacheBehavior: {grpc: null}}",
            "grpcConfig",
        ),
        own("{anycastIPListID: aip_1}", "{anycastIPListID: null}", "aip_1"),
    ]
}

fn each_that_a_provider_has() -> impl Iterator<Item = (&'static str, (String, String, &'static str))> {
    let of = |(provider, count)| {
        settings()
            .into_iter()
            .take(count)
            .map(move |setting| (provider, setting))
    };
    [(UPJET, 6), (UPJET_CLUSTER, 6), (ACK, 4)].into_iter().flat_map(of)
}

#[test]
fn each_comes_and_goes_with_one_update() {
    for (provider, (set, unset, shown)) in sample(5, "", each_that_a_provider_has()) {
        let mut world = World::running(provider, SITE);
        for (edit, is_live) in [(&set, true), (&unset, false)] {
            world.edit(edit);
            let cost = world
                .settle_with(|world| assert!(!world.is_ready() || world.live().to_string().contains(shown) == is_live));
            assert_eq!(cost.updates, 1, "{provider} {edit}: {:?}", world.last.conditions);
            assert!(world.is_ready(), "{provider} {edit}: {:?}", world.last.conditions);
            world.assert_quiet(3, edit);
        }
    }
}

#[test]
fn taking_control_loses_none() {
    for (provider, (set, _, shown)) in sample(5, "", each_that_a_provider_has()) {
        let mut made = World::running(provider, SITE);
        made.edit(&set);
        made.settle();
        let mut world = World::of(provider, SITE);
        world.aws.seed("E1LIVE", made.live().clone());
        world.edit("{distributionID: E1LIVE, managementPolicies: ['*']}");
        world.settle();
        assert_eq!(world.aws.updates, 0, "{provider} {set}");
        assert_eq!(
            world.condition("Deployed").reason,
            "AdoptionBlocked",
            "{provider} {set}"
        );
        world.edit(&set);
        world.settle();
        assert_eq!(world.aws.updates, 0, "{provider} {set}: {:?}", world.last.conditions);
        assert!(world.is_ready(), "{provider} {set}: {:?}", world.last.conditions);
        assert!(world.live().to_string().contains(shown));
    }
}

#[test]
fn mtls_that_ack_has_copied_is_held() {
    let site = "{loadBalancer: {endpoint: lb.example.com}, viewerMTLS: {trustStoreID: ts_1}}";
    let mut world = World::of(ACK, site);
    world.aws.seed("E1LIVE", World::running(ACK, site).live().clone());
    world.edit("{distributionID: E1LIVE, managementPolicies: ['*']}");
    world.settle();
    world.edit("{viewerMTLS: null}");
    assert_eq!(world.settle().updates, 0);
    assert!(
        world.condition("Stable").message.starts_with("viewerMTLS: "),
        "{:?}",
        world.last.conditions
    );
}

#[test]
fn a_flag_that_no_website_has_blocks_control() {
    let site = "{loadBalancer: {endpoint: lb.example.com}, viewerMTLS: {trustStoreID: ts_1}}";
    for provider in [UPJET, ACK] {
        let mut live = World::running(provider, site).live().clone();
        live["viewerMtlsConfig"]["trustStoreConfig"]["ignoreCertificateExpiry"] = true.into();
        let mut world = World::of(provider, site);
        world.aws.seed("E1LIVE", cloudfront::read_back(&live));
        world.edit("{distributionID: E1LIVE, managementPolicies: ['*']}");
        assert_eq!(world.settle().updates, 0);
        assert!(
            world
                .condition("Deployed")
                .message
                .contains("ignoreCertificateExpiry cannot be kept"),
            "{provider}"
        );
    }
}

#[test]
fn grpc_does_not_pass_to_the_behavior_that_takes_its_place() {
    let mut world = World::of(UPJET, SITE);
    world.edit("{cacheBehaviors: [{pathPattern: /a/*, targetOriginID: albOrigin, grpc: true}, {pathPattern: /b/*, targetOriginID: albOrigin}]}");
    world.settle();
    world.edit("{cacheBehaviors: [{pathPattern: /b/*, targetOriginID: albOrigin}]}");
    assert_eq!(world.settle().updates, 1);
    assert!(world.is_ready());
    assert!(each_behavior(world.live()).all(|behavior| behavior["grpcConfig"]["enabled"] != true));
}

#[test]
fn grpc_from_the_console_is_left_alone_by_a_site_that_never_stated_it() {
    let mut world = World::running(UPJET, SITE);
    world.live_mut()["defaultCacheBehavior"]["grpcConfig"] = json!({"enabled": true});
    assert_eq!(world.settle().updates, 0);
    assert!(world.is_ready());
}

#[test]
fn the_sites_own_account_is_not_sent_as_an_owner() {
    for provider in [UPJET, ACK] {
        let mut world = World::of(
            provider,
            &format!("{{origins: [{{{SHARED}, vpcOriginOwnerID: '111122223333'}}]}}"),
        );
        world.settle();
        assert!(world.is_ready(), "{:?}", world.last.conditions);
        world.assert_quiet(3, provider);
    }
}

#[test]
fn mtls_is_not_lifted_before_the_password_that_replaces_it() {
    let mut world = World::running(UPJET, "{bucket: {}, viewerMTLS: {trustStoreID: ts_1}}");
    world.edit("{viewerMTLS: null, basicAuth: {secretName: login}}");
    world.settle_with(|world| {
        let live = world.live();
        assert!(live.get("viewerMtlsConfig").is_some() || world.aws.asks_for_a_password(&live["defaultCacheBehavior"]));
    });
    assert_eq!(&world.live()["viewerMtlsConfig"], &Value::Null);
    assert_eq!(text(&world.live()["httpVersion"]), "http2and3");
}

#[test]
fn what_cloudfront_or_the_provider_lacks_is_refused() {
    let rows = [
        (
            "viewerMTLS: {trustStoreID: t}, httpVersion: http2and3",
            "httpVersion: viewer mTLS excludes HTTP/3",
        ),
        (
            "viewerMTLS: {trustStoreID: t}, allCacheBehaviors: {viewerProtocolPolicy: allow-all}",
            "excludes plain HTTP",
        ),
        ("viewerMTLS: {mode: optional}", "viewerMTLS.trustStoreID: is missing"),
        (
            "anycastIPListID: 'arn:aws:cloudfront::1:anycast-ip-list/a'",
            "anycastIPListID: is not an id",
        ),
        (
            "loadBalancer: {responseCompletionTimeout: 5}",
            "responseCompletionTimeout: is shorter than the readTimeout",
        ),
        (
            "loadBalancer: {vpcOriginOwnerID: '444455556666'}",
            "vpcOriginOwnerID: goes with vpcOriginID",
        ),
        (
            "loadBalancer: {vpcOriginID: vo_1, vpcOriginOwnerID: 44455556666}",
            "give twelve digits in quotes",
        ),
        (
            "loadBalancer: {vpcOriginID: vo_1, ipAddressType: ipv6}",
            "ipAddressType: a VPC origin sets this itself",
        ),
        (
            "defaultCacheBehavior: {grpc: true, targetOriginID: s3Origin}",
            "grpc: gRPC needs a public origin",
        ),
        (
            "defaultCacheBehavior: {grpc: true, allowedMethods: [GET, HEAD]}",
            "grpc: gRPC needs POST",
        ),
        (
            "defaultCacheBehavior: {grpcConfig: {enabled: true}}, httpVersion: http3",
            "gRPC needs HTTP/2",
        ),
    ];
    assert_each_refused(UPJET, "{}", &rows);
    let only_upjet = [
        ("defaultCacheBehavior: {grpc: true}", "grpc: "),
        ("anycastIPListID: a", "anycastIPListID: "),
    ];
    assert_each_refused(ACK, "{}", &only_upjet);
    assert_each_refused(PROVIDER_AWS, "{}", &only_upjet);
    let too_new = [
        (
            "viewerMTLS: {trustStoreID: t}",
            "viewerMTLS: provider-aws has no such field",
        ),
        (
            "loadBalancer: {ipAddressType: ipv6}",
            "ipAddressType: provider-aws has no such field",
        ),
        (
            "loadBalancer: {responseCompletionTimeout: 60}",
            "responseCompletionTimeout: provider-aws has no such field",
        ),
    ];
    assert_each_refused(PROVIDER_AWS, "{}", &too_new);
}

#[test]
fn nothing_is_written_for_one_that_is_unset() {
    let unset = "{viewerMTLS: {}, anycastIPListID: '', defaultCacheBehavior: {grpc: false},
        loadBalancer: {ipAddressType: ipv4, responseCompletionTimeout: 0, vpcOriginOwnerID: ''}}";
    for provider in PROVIDERS {
        let [plain, stated] = ["{}", unset].map(|change| respond(provider, change, "{}").resource("distribution"));
        assert_eq!(plain, stated, "{provider}");
    }
}

#[test]
fn isolation_covers_each_new_name_in_the_account() {
    let isolated = |change| format!("bucket: {{name: null}}, {change}");
    for (change, path) in [
        ("viewerMTLS: {trustStoreID: t}", "viewerMTLS.trustStoreID"),
        ("anycastIPListID: a", "anycastIPListID"),
        (
            "loadBalancer: {vpcOriginID: vo_1, vpcOriginOwnerID: '444455556666'}",
            "vpcOriginOwnerID",
        ),
        (
            "loadBalancer: {arn: 'arn:aws:elasticloadbalancing:eu-west-1:1:loadbalancer/app/a/1'}",
            "loadBalancer.arn",
        ),
        (
            "origins: [{id: f, domainName: a.lambda-url.eu-west-1.on.aws, lambdaFunction: f}]",
            "origins[0].lambdaFunction",
        ),
        (
            "origins: [{id: b, bucket: {writers: ['arn:aws:iam::111122223333:role/a']}}]",
            "origins[0].bucket.writers",
        ),
    ] {
        assert_each_refused(
            UPJET,
            "{isolateTenants: true}",
            &[(&isolated(change), &format!("{path}: names something that exists"))],
        );
    }
}

#[test]
fn what_was_set_on_the_distribution_by_hand_is_held() {
    for (by_hand, shown, held) in [
        ("{anycastIpListId: aip_1}", "aip_1", "anycastIPListID: "),
        (
            "{viewerMtlsConfig: {mode: required, trustStoreConfig: {trustStoreId: ts_1}}}",
            "ts_1",
            "viewerMTLS: ",
        ),
        (
            "{defaultCacheBehavior: {grpcConfig: {enabled: true}}}",
            "grpcConfig",
            "defaultCacheBehavior.grpc: ",
        ),
    ] {
        let mut world = World::running(UPJET, "{loadBalancer: {endpoint: lb.example.com}, httpVersion: http2}");
        set_by_hand(&mut world, by_hand);
        assert_eq!(world.settle().updates, 1, "{by_hand}: {:?}", world.last.conditions);
        assert!(world.is_ready(), "{by_hand}: {:?}", world.last.conditions);
        assert!(world.live().to_string().contains(shown), "{by_hand}");
        assert!(
            world.condition("Stable").message.starts_with(held),
            "{:?}",
            world.last.conditions
        );
        world.assert_quiet(3, by_hand);
    }
}

#[test]
fn grpc_that_another_writer_states_is_not_stated_on_the_other_behaviors() {
    let mut world = World::of(UPJET, SITE);
    world.edit("{cacheBehaviors: [{pathPattern: /g/*, targetOriginID: albOrigin}]}");
    world.settle();
    set_by_hand(&mut world, "{defaultCacheBehavior: {grpcConfig: {enabled: false}}}");
    world.live_mut()["cacheBehaviors"]["items"][0]["grpcConfig"] = json!({"enabled": true});
    assert_eq!(world.settle().updates, 0);
    assert!(world.is_ready());
}

fn set_by_hand(world: &mut World, fields: &str) {
    let mut object = (*world.cluster.get("distribution").unwrap()).clone();
    patch(&mut object["spec"]["forProvider"], &yaml(fields));
    world.cluster.update("distribution", "kubectl", object);
}
