//! Each edit reaches CloudFront and then stops, or is held back and named.

use serde_json::Value;

use crate::model::World;
use crate::support::edits::{edits, make_edit, settled, spell};
use crate::support::effort::sample;
use crate::support::*;

fn every_edit_arrives_in_one_update(provider: &str) {
    for edit in sample(4, provider, edits()) {
        if let Some(cost) = make_edit(provider, edit) {
            assert_eq!(cost.updates, 1, "{}", edit.0);
        }
    }
}

fn the_last_behavior_can_be_removed_again_and_again(provider: &str) {
    let late_init_off = "{managementPolicies: [Observe, Create, Update, Delete]}";
    for policies in sample(1, provider, ["{}", late_init_off]) {
        let mut world = settled(provider, &[policies]);
        for edit in ["{cacheBehaviors: [$A]}", "{cacheBehaviors: null}"].repeat(3) {
            world.edit(&spell(edit));
            world.settle();
            assert_eq!(
                items(&world.live()["cacheBehaviors"]["items"]).is_empty(),
                edit.contains("null")
            );
        }
        world.assert_quiet(3, policies);
    }
}

fn a_change_in_the_console_is_put_back(provider: &str) {
    let mut world = settled(provider, &[]);
    let wanted = world.live().clone();
    world.live_mut()["priceClass"] = "PriceClass_100".into();
    assert_eq!(world.idle(8).updates, 1);
    assert_eq!(world.live(), &wanted);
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
        assert!(stable.is_false(), "{stable:?}");
        assert!(stable.message.contains("acheBehavior"), "{stable:?}");
        assert!(stable.message.contains("policy-engine has it rewritten"), "{stable:?}");
    }
    assert_eq!(world.events.len(), 1, "the same trouble is one event");
    world.settle();
    assert!(world.condition("Stable").is_true());

    let policy = format!(
        "\"defaultCacheBehavior\":{{\"responseHeadersPolicy{}\":\"theirs\",",
        if provider.contains("upbound") { "Id" } else { "ID" }
    );
    let stable = rewrite(&mut world, &|object| {
        object.replace("\"defaultCacheBehavior\":{", &policy)
    });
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
        (
            PROVIDER_AWS,
            "{defaultCacheBehavior: {minTTL: 1}}",
            "{defaultCacheBehavior: null}",
        ),
    ] {
        let mut world = settled(provider, &[before]);
        for edit in [edit, "{managementPolicies: [Observe]}"] {
            world.edit(edit);
            world.settle();
        }
        let mut by_hand = settled(provider, &[]).live().clone();
        by_hand["callerReference"] = world.live()["callerReference"].clone();
        *world.live_mut() = by_hand;
        // Nobody waits for the next poll.
        world.polls = provider != UPJET;
        world.edit("{managementPolicies: null}");
        assert_eq!(world.settle().updates, 0, "{provider}");
        assert!(
            world.condition("Stable").is_true(),
            "{provider}: {:?}",
            world.last.conditions
        );
        assert!(world.is_ready(), "{provider}: {:?}", world.last.conditions);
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
    world.edit(&format!(
        "{{defaultCacheBehavior: {{targetOriginID: s3Origin}}, cacheBehaviors: [{guard}, {legacy}]}}"
    ));
    assert_eq!(world.settle().updates, 0);
    assert!(world.condition("Stable").message.contains("defaultCacheBehavior: "));
}

#[test]
fn when_everything_is_held_no_single_field_is_named_besides() {
    let legacy = "{defaultCacheBehavior: {minTTL: 1}, cacheBehaviors: [{pathPattern: /*, targetOriginID: albOrigin, minTTL: 1}]}";
    let mut world = settled(PROVIDER_AWS, &[legacy]);
    world.edit("{defaultCacheBehavior: {minTTL: null, targetOriginID: s3Origin}, cacheBehaviors: [{pathPattern: /*, targetOriginID: albOrigin}]}");
    world.settle();
    let named: Vec<_> = world
        .condition("Stable")
        .message
        .lines()
        .filter_map(|line| line.split(':').next())
        .collect();
    assert_eq!(named, ["cacheBehaviors", "defaultCacheBehavior", "defaultRootObject"]);
}
