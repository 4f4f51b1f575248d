//! Public bug reports, each as the smallest site that triggered it.

use serde_json::{Value, json};

use crate::model::World;
use crate::support::call::respond;
use crate::support::edits::{settled, spell};
use crate::support::*;

fn quiet(provider: &str, change: &str) -> World {
    let mut world = settled(provider, &[change]);
    world.assert_quiet(10, change);
    world
}

fn edit(world: &mut World, change: &str) {
    world.edit(&spell(change));
    assert_eq!(world.settle().updates, 1, "{change}");
    assert_eq!(world.aws.refusals, [""; 0], "{change}");
    world.assert_quiet(5, change);
}

fn sent(world: &World) -> Value {
    world.last.resource("distribution")["spec"]["forProvider"].clone()
}

/// https://github.com/crossplane-contrib/provider-aws/issues/1174 and 1108
#[test]
fn two_keys_suffice_for_create_and_update() {
    let mut world = quiet(PROVIDER_AWS, "{cacheBehaviors: {quantity: 1, items: [$A]}}");
    assert_eq!(world.counts().generation, 1);
    assert!(!sent(&world).to_string().contains("quantity"));
    edit(&mut world, "{cacheBehaviors: [$A, $B]}");
}

/// https://github.com/crossplane-contrib/provider-aws/issues/894
#[test]
fn a_custom_origin_with_a_protocol_list_is_quiet() {
    let world = quiet(PROVIDER_AWS, "{loadBalancer: {sslProtocols: [TLSv1.2, TLSv1.1]}}");
    assert_eq!(
        world.live()["origins"]["items"][0]["customOriginConfig"]["originSSLProtocols"]["items"],
        json!(["TLSv1.1", "TLSv1.2"])
    );
}

/// https://github.com/crossplane-contrib/provider-aws/issues/1224
#[test]
fn a_renamed_behavior_does_not_stay_beside_the_new_one() {
    let mut world = quiet(PROVIDER_AWS, "{cacheBehaviors: [$A]}");
    edit(&mut world, "{cacheBehaviors: [$B]}");
    assert_eq!(
        items(&world.live()["cacheBehaviors"]["items"])
            .iter()
            .map(|behavior| &behavior["pathPattern"])
            .collect::<Vec<_>>(),
        ["/b/*"]
    );
}

/// https://github.com/crossplane-contrib/provider-aws/issues/1359
#[test]
fn a_function_on_an_ordered_behavior_points_to_upjet() {
    let change = "{cacheBehaviors: [{pathPattern: /docs/*, targetOriginID: s3Origin, functionAssociations: [{eventType: viewer-request, functionARN: 'arn:aws:cloudfront::111122223333:function/a'}]}]}";
    assert!(
        respond(PROVIDER_AWS, change, "{}")
            .fatal()
            .unwrap()
            .contains("move to upjet")
    );
    quiet(UPJET, change);
}

/// https://github.com/crossplane-contrib/provider-aws/issues/1398
#[test]
fn origin_headers_follow_the_observed_order_and_edits_arrive() {
    let mut world = quiet(PROVIDER_AWS, "{loadBalancer: {headers: {A: one, B: two}}}");
    edit(&mut world, "{loadBalancer: {headers: {A: three}}}");
    assert!(world.live().to_string().contains("three"));
}

/// https://github.com/crossplane-contrib/provider-upjet-aws/issues/1404
#[test]
fn a_change_is_done_only_once_it_is_deployed() {
    let mut world = quiet(UPJET, "{defaultCacheBehavior: {defaultTTL: 1}}");
    world.edit("{defaultCacheBehavior: {defaultTTL: 2}}");
    world.settle_with(|world| {
        let is_at_the_edge = world
            .aws
            .distributions
            .values()
            .all(|distribution| distribution.edge["defaultCacheBehavior"]["defaultTTL"] == 2);
        assert!(is_at_the_edge || (world.condition("Deployed").is_false() && !world.is_ready()));
    });
    assert!(world.is_ready());
}

/// https://github.com/crossplane-contrib/provider-upjet-aws/issues/1527
#[test]
fn missing_ids_and_wrong_values_are_all_reported_by_path() {
    let response = respond(
        UPJET,
        "{origins: [{domainName: a.example.com}], aliases: ['a b'], defaultCacheBehavior: {allowedMethods: [GET], cachePolicy: Caching}}",
        "{}",
    );
    let paths: Vec<_> = response
        .fatal()
        .unwrap()
        .lines()
        .map(|line| line["spec.parameters.".len()..].split(':').next().unwrap())
        .collect();
    assert_eq!(
        paths,
        [
            "aliases",
            "defaultCacheBehavior.allowedMethods",
            "defaultCacheBehavior.cachePolicy",
            "origins[0].id"
        ]
    );
}

/// https://github.com/aws-controllers-k8s/community/issues/2335 and 2461
#[test]
fn a_custom_origin_without_timeouts_can_be_edited() {
    edit(&mut quiet(ACK, "{}"), "{loadBalancer: {endpoint: other.example.com}}");
}

/// https://github.com/hashicorp/terraform-provider-aws/issues/33464
#[test]
fn a_shield_that_is_off_is_left_out() {
    assert!(
        !sent(&quiet(UPJET, "{bucket: {shieldRegion: ''}}"))
            .to_string()
            .contains("originShield")
    );
}

/// https://github.com/hashicorp/terraform-provider-aws/issues/407
#[test]
fn the_default_certificate_gets_no_tls_floor() {
    let world = quiet(
        UPJET,
        "{domain: null, certificateARN: null, minimumProtocolVersion: TLSv1.2_2021}",
    );
    assert_eq!(
        sent(&world)["viewerCertificate"],
        json!({"cloudfrontDefaultCertificate": true})
    );
    assert!(
        world
            .condition("Valid")
            .message
            .contains("minimumProtocolVersion: has no effect")
    );
}

/// https://github.com/cloudposse/terraform-aws-cloudfront-s3-cdn/pull/210
#[test]
fn a_ttl_beside_a_policy_is_refused() {
    assert!(
        respond(
            UPJET,
            "{defaultCacheBehavior: {cachePolicy: Amplify, defaultTTL: 60}}",
            "{}"
        )
        .fatal()
        .unwrap()
        .contains("cannot be combined")
    );
}

/// https://github.com/terraform-aws-modules/terraform-aws-cloudfront/issues/40
#[test]
fn switching_to_a_policy_clears_the_legacy_settings() {
    let mut world = quiet(UPJET, "{defaultCacheBehavior: {minTTL: 0}}");
    edit(
        &mut world,
        "{defaultCacheBehavior: {minTTL: null, cachePolicy: Amplify}}",
    );
    assert!(!sent(&world).to_string().contains("forwardedValues"));
    assert!(!sent(&world).to_string().contains("Ttl"));
}

/// https://github.com/hashicorp/terraform-provider-aws/issues/18872
#[test]
fn a_host_that_is_no_bucket_is_a_custom_origin() {
    assert!(
        sent(&quiet(UPJET, "{origins: [{id: a, domainName: a.example.com}]}"))["origin"][0]["customOriginConfig"]
            .is_object()
    );
    assert!(
        respond(UPJET, "{origins: [{id: a, domainName: 'http://a.example.com'}]}", "{}")
            .fatal()
            .unwrap()
            .contains("with no scheme")
    );
}

/// https://github.com/hashicorp/terraform-provider-aws/issues/21730
#[test]
fn a_function_is_deleted_only_after_it_is_detached() {
    let mut world = quiet(UPJET, "{routing: SinglePageApp, cacheBehaviors: [$A]}");
    edit(&mut world, "{routing: null}");
    assert_eq!(world.aws.things.len(), 0);
    assert_eq!(world.aws.deletions_in_use, [""; 0]);
}
