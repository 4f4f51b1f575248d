//! Each edit reaches CloudFront and then stops, or is held back and named.

use std::sync::LazyLock;

use serde_json::Value;

use crate::model::{Counts, World, cloudfront};
use crate::support::*;

static TABLE: LazyLock<Value> = LazyLock::new(|| read("tests/edits.yaml"));
const A: &str = "{pathPattern: /a/*, targetOriginID: s3Origin}";
const B: &str = "{pathPattern: /b/*, targetOriginID: albOrigin}";

pub fn base() -> String {
    TABLE["base"].to_string()
}

/// The name, the state before, and the edit.
pub fn edits() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    static TEXTS: LazyLock<Vec<(&str, String, String)>> = LazyLock::new(|| {
        let rows = items(&TABLE["edits"]).iter();
        rows.map(|row| (text(&row["name"]), row["before"].to_string(), row["edit"].to_string()))
            .collect()
    });
    TEXTS
        .iter()
        .map(|(name, before, edit)| (*name, before.as_str(), edit.as_str()))
}

/// `$A` and `$B` are two behaviors.
pub fn spell(source: &str) -> String {
    source.replace("$A", A).replace("$B", B)
}

pub fn settled(provider: &str, changes: &[&str]) -> World {
    let mut world = World::of(provider, &base());
    changes.iter().for_each(|change| world.edit(&spell(change)));
    world.settle();
    assert!(world.is_ready(), "{changes:?}: {:?}", world.last.conditions);
    world
}

/// The field that a provider holds back for this edit.
pub fn held(provider: &str, edit: &str) -> Option<&'static str> {
    let family = match provider {
        PROVIDER_AWS => "provider-aws",
        ACK => "ack",
        _ => "upjet",
    };
    items(&TABLE["edits"]).iter().find(|row| row["name"] == edit)?["held"][family].as_str()
}

/// What the edit cost, or `None` if it is held back.
pub fn make(provider: &str, (name, before, edit): (&str, &str, &str)) -> Option<Counts> {
    let mut world = settled(provider, &[before]);
    let old = cloudfront::meaning(world.live());
    world.edit(&spell(edit));
    let cost = world.settle();
    world.assert_quiet(5, name);
    assert_eq!(
        (&world.aws.refusals[..], &world.refused_applies[..]),
        (&[][..], &[][..]),
        "{name}"
    );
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
    assert!(
        stable.is_false() && stable.message.starts_with(&format!("{field}: ")),
        "{name}: {stable:?}"
    );
    assert_eq!(
        (cloudfront::meaning(world.live()), cost.updates, cost.events),
        (old, 0, 1),
        "{name}"
    );
    world.edit("{description: another edit}");
    assert_eq!(
        (world.settle().updates, text(&world.live()["comment"])),
        (1, "another edit"),
        "{name}"
    );
    None
}

fn every_edit_arrives_in_one_update(provider: &str) {
    for edit in edits() {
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
            world.condition("Stable").is_true() && world.is_ready(),
            "{provider}: {:?}",
            world.last.conditions
        );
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
