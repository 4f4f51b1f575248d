//! Each edit reaches CloudFront and then stops, or is held back and named.

use serde_json::Value;

use crate::model::{Counts, World, cloudfront};
use crate::support::*;

pub const BASE: &str = "{domain: a.example.com, certificateARN: $CERTIFICATE, bucket: {name: files, originAccessIdentityID: E1SHARED}, loadBalancer: {endpoint: lb.example.com}}";
const A: &str = "{pathPattern: /a/*, targetOriginID: s3Origin}";
const B: &str = "{pathPattern: /b/*, targetOriginID: albOrigin}";

/// The name, the state before, and the edit. `$A` and `$B` are two behaviors.
pub const EDITS: [(&str, &str, &str); 26] = [
    ("Add a behavior", "{cacheBehaviors: [$A]}", "{cacheBehaviors: [$A, $B]}"),
    (
        "Change a behavior",
        "{cacheBehaviors: [$A]}",
        "{cacheBehaviors: [{pathPattern: /a/*, targetOriginID: s3Origin, compress: false}]}",
    ),
    ("Swap two behaviors", "{cacheBehaviors: [$A, $B]}", "{cacheBehaviors: [$B, $A]}"),
    (
        "Rename a behavior",
        "{cacheBehaviors: [$A]}",
        "{cacheBehaviors: [{pathPattern: /new/*, targetOriginID: s3Origin}]}",
    ),
    ("Remove a behavior", "{cacheBehaviors: [$A, $B]}", "{cacheBehaviors: [$B]}"),
    ("Remove the last behavior", "{cacheBehaviors: [$A]}", "{cacheBehaviors: null}"),
    ("Remove the last alias", "{}", "{domain: null, certificateARN: null}"),
    ("Remove the last error response", "{customErrorResponses: [{errorCode: 404}]}", "{customErrorResponses: null}"),
    (
        "Remove the last origin group",
        "{originGroups: [{id: g, primary: s3Origin, fallback: albOrigin}]}",
        "{originGroups: null}",
    ),
    ("Change an origin header", "{loadBalancer: {headers: {X-Key: one}}}", "{loadBalancer: {headers: {X-Key: two}}}"),
    ("Remove an origin header", "{loadBalancer: {headers: {X-Key: one}}}", "{loadBalancer: {headers: null}}"),
    ("Turn off Origin Shield", "{bucket: {shieldRegion: eu-west-1}}", "{bucket: {shieldRegion: null}}"),
    (
        "Drop a policy",
        "{cacheBehaviors: [$B]}",
        "{cacheBehaviors: [{pathPattern: /b/*, targetOriginID: albOrigin, originRequestPolicy: None}]}",
    ),
    (
        "Drop a policy of /*",
        "{cacheBehaviors: [{pathPattern: /*, targetOriginID: albOrigin}]}",
        "{cacheBehaviors: [{pathPattern: /*, targetOriginID: albOrigin, originRequestPolicy: None}]}",
    ),
    ("Drop a policy of the default behavior", "{}", "{defaultCacheBehavior: {originRequestPolicy: None}}"),
    (
        "Legacy caching to a policy",
        "{cacheBehaviors: [{pathPattern: /a/*, targetOriginID: s3Origin, minTTL: 1}]}",
        "{cacheBehaviors: [$A]}",
    ),
    (
        "Legacy caching to a policy, default behavior",
        "{defaultCacheBehavior: {minTTL: 1}}",
        "{defaultCacheBehavior: null}",
    ),
    ("A policy to legacy caching, default behavior", "{}", "{defaultCacheBehavior: {minTTL: 1}}"),
    (
        "Stop forwarding named cookies",
        "{defaultCacheBehavior: {forwardedValues: {cookies: {whitelistedNames: [a]}}}}",
        "{defaultCacheBehavior: {forwardedValues: {cookies: null}}}",
    ),
    (
        "Stop forwarding headers",
        "{defaultCacheBehavior: {forwardedValues: {headers: [Host]}}}",
        "{defaultCacheBehavior: {forwardedValues: {headers: null}}}",
    ),
    ("Rotate the certificate", "{}", "{certificateARN: 'arn:aws:acm:us-east-1:111122223333:certificate/given-2'}"),
    ("Lift a geo restriction", "{geoRestriction: {allow: [US, CA]}}", "{geoRestriction: null}"),
    (
        "Turn off signing",
        "{cacheBehaviors: [{pathPattern: /a/*, targetOriginID: s3Origin, trustedKeyGroups: [k]}]}",
        "{cacheBehaviors: [$A]}",
    ),
    (
        "Turn off signing, default behavior",
        "{defaultCacheBehavior: {trustedKeyGroups: [k]}}",
        "{defaultCacheBehavior: null}",
    ),
    (
        "Detach Lambda@Edge, default behavior",
        "{defaultCacheBehavior: {lambdaFunctionAssociations: [{eventType: viewer-request, lambdaFunctionARN: $LAMBDA}]}}",
        "{defaultCacheBehavior: null}",
    ),
    (
        "Turn off logging and the web ACL",
        "{logging: {bucket: logs}, webACLID: $WEB_ACL}",
        "{logging: null, webACLID: null}",
    ),
];

pub fn spell(source: &str) -> String {
    source.replace("$A", A).replace("$B", B)
}

pub fn settled(provider: &str, changes: &[&str]) -> World {
    let mut world = World::of(provider, BASE);
    changes.iter().for_each(|change| world.edit(&spell(change)));
    world.settle();
    assert!(world.is_ready(), "{changes:?}: {:?}", world.last.conditions);
    world
}

/// The field that a provider holds back for this edit.
pub fn held(provider: &str, edit: &str) -> Option<&'static str> {
    match (provider, edit) {
        (PROVIDER_AWS, "Legacy caching to a policy, default behavior") => Some("defaultCacheBehavior.cachePolicy: "),
        (UPJET | UPJET_CLUSTER, "Lift a geo restriction") => Some("geoRestriction: "),
        (UPJET | UPJET_CLUSTER, "Turn off signing, default behavior") => {
            Some("defaultCacheBehavior.trustedKeyGroups: ")
        }
        (UPJET | UPJET_CLUSTER, "Stop forwarding headers") => Some("defaultCacheBehavior.forwardedValues.headers: "),
        _ => None,
    }
}

/// What the edit cost, or `None` if it is held back.
pub fn make(provider: &str, (name, before, edit): (&str, &str, &str)) -> Option<Counts> {
    let mut world = settled(provider, &[before]);
    let old = cloudfront::meaning(world.live());
    world.edit(&spell(edit));
    let cost = world.settle();
    world.assert_quiet(5, name);
    assert_eq!((&world.aws.refusals[..], &world.refused_applies[..]), (&[][..], &[][..]), "{name}");
    assert!(world.is_ready(), "{name}: {:?}", world.last.conditions);
    let stable = world.condition("Stable").clone();
    let Some(field) = held(provider, name) else {
        assert!(stable.is_true() && cost.events == 0, "{name}: {:?}", world.events);
        assert_eq!(
            cloudfront::meaning(world.live()),
            cloudfront::meaning(settled(provider, &[before, edit]).live()),
            "{name}"
        );
        assert_ne!(cloudfront::meaning(world.live()), old, "{name}");
        return Some(cost);
    };
    assert!(stable.is_false() && stable.message.starts_with(field), "{name}: {stable:?}");
    assert_eq!((cloudfront::meaning(world.live()), cost.updates, cost.events), (old, 0, 1), "{name}");
    world.edit("{description: another edit}");
    assert_eq!((world.settle().updates, text(&world.live()["comment"])), (1, "another edit"), "{name}");
    None
}

fn every_edit_arrives_in_one_update(provider: &str) {
    for edit in EDITS {
        assert!(make(provider, edit).is_none_or(|cost| cost.updates == 1), "{}", edit.0);
    }
}

fn the_last_behavior_can_be_removed_again_and_again(provider: &str) {
    let late_init_off = "{managementPolicies: [Observe, Create, Update, Delete]}";
    for policies in ["{}", late_init_off] {
        let mut world = settled(provider, &[policies]);
        for edit in ["{cacheBehaviors: [$A]}", "{cacheBehaviors: null}"].repeat(3) {
            world.edit(&spell(edit));
            world.settle();
            assert_eq!(items(&world.live()["cacheBehaviors"]["items"]).is_empty(), edit.contains("null"));
        }
        world.assert_quiet(3, policies);
    }
}

fn a_change_in_the_console_is_put_back(provider: &str) {
    let mut world = settled(provider, &[]);
    let wanted = world.live().clone();
    world.live_mut()["priceClass"] = "PriceClass_100".into();
    assert_eq!((world.idle(8).updates, world.live()), (1, &wanted));
}

fn another_writer_of_the_spec_is_named(provider: &str) {
    let mut world = settled(provider, &["{cacheBehaviors: [$A]}"]);
    let rewrite = |world: &mut World, edit: &dyn Fn(&str) -> String| {
        let object: Value =
            serde_json::from_str(&edit(&world.cluster.get("distribution").unwrap().to_string())).unwrap();
        world.cluster.update("distribution", "policy-engine", object);
        world.compose();
        world.condition("Stable").clone()
    };
    for _ in 0..3 {
        let stable = rewrite(&mut world, &|object| object.replace("/a/*", "/theirs/*"));
        assert!(
            stable.is_false()
                && stable.message.contains("acheBehavior")
                && stable.message.contains("policy-engine has it rewritten"),
            "{stable:?}"
        );
    }
    assert_eq!(world.events.len(), 1, "the same trouble is one event");
    world.settle();
    assert!(world.condition("Stable").is_true());

    let policy = format!(
        "\"defaultCacheBehavior\":{{\"responseHeadersPolicy{}\":\"theirs\",",
        if provider.contains("upbound") { "Id" } else { "ID" }
    );
    let stable = rewrite(&mut world, &|object| object.replace("\"defaultCacheBehavior\":{", &policy));
    // provider-aws has a detour that takes it out again.
    assert!(
        provider == PROVIDER_AWS || stable.message.contains("policy-engine has it merged into the spec"),
        "{stable:?}"
    );
}

crate::on_each_provider!(
    every_edit_arrives_in_one_update,
    the_last_behavior_can_be_removed_again_and_again,
    a_change_in_the_console_is_put_back,
    another_writer_of_the_spec_is_named
);

#[test]
fn the_way_out_of_a_held_edit_works() {
    for (provider, before, edit) in [
        (UPJET, "{geoRestriction: {allow: [US]}}", "{geoRestriction: null}"),
        (PROVIDER_AWS, "{defaultCacheBehavior: {minTTL: 1}}", "{defaultCacheBehavior: null}"),
    ] {
        let mut world = settled(provider, &[before]);
        for edit in [edit, "{managementPolicies: [Observe]}"] {
            world.edit(edit);
            world.settle();
        }
        let mut by_hand = settled(provider, &[]).live().clone();
        by_hand["callerReference"] = world.live()["callerReference"].clone();
        *world.live_mut() = by_hand;
        world.settle();
        world.edit("{managementPolicies: null}");
        assert_eq!(world.settle().updates, 0, "{provider}");
        assert!(world.condition("Stable").is_true() && world.is_ready(), "{provider}: {:?}", world.last.conditions);
    }
}

#[test]
fn an_external_web_acl_is_followed_and_never_fought_over() {
    for provider in [PROVIDER_AWS, UPJET] {
        let mut world = settled(provider, &["{webACLID: External}"]);
        for acl in [WEB_ACL.to_owned(), format!("{WEB_ACL}2")] {
            world.live_mut()["webACLID"] = acl.as_str().into();
            world.settle();
            world.assert_quiet(5, provider);
            assert_eq!(world.live()["webACLID"], acl, "{provider}");
        }
    }
}

#[test]
fn a_held_behavior_holds_what_it_would_have_guarded() {
    let legacy = "{pathPattern: /api/*, targetOriginID: albOrigin, minTTL: 0}";
    let mut world = settled(UPJET, &[&format!("{{cacheBehaviors: [{legacy}]}}")]);
    let guard = "{pathPattern: /private/*, targetOriginID: s3Origin, minTTL: 0, trustedKeyGroups: [k]}";
    world.edit(&format!("{{defaultCacheBehavior: {{targetOriginID: s3Origin}}, cacheBehaviors: [{guard}, {legacy}]}}"));
    assert_eq!(world.settle().updates, 0);
    assert!(world.condition("Stable").message.contains("defaultCacheBehavior: "));
}

#[test]
fn when_everything_is_held_no_single_field_is_named_besides() {
    let legacy = "{defaultCacheBehavior: {minTTL: 1}, cacheBehaviors: [{pathPattern: /*, targetOriginID: albOrigin, minTTL: 1}]}";
    let mut world = settled(PROVIDER_AWS, &[legacy]);
    world.edit("{defaultCacheBehavior: {minTTL: null, targetOriginID: s3Origin}, cacheBehaviors: [{pathPattern: /*, targetOriginID: albOrigin}]}");
    world.settle();
    let named: Vec<_> = world.condition("Stable").message.lines().filter_map(|line| line.split(':').next()).collect();
    assert_eq!(named, ["cacheBehaviors", "defaultCacheBehavior", "defaultRootObject"]);
}
