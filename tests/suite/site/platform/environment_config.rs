//! The EnvironmentConfig that the function reads itself.

use serde_json::{Value, json};

use crate::model::World;
use crate::support::*;

const KEY: &str = "EnvironmentConfig/cloudfront";
const SITE: &str = "{domain: a.example.com, zone: example.com, bucket: {}}";

fn config(settings: &str) -> Value {
    let head = "apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, metadata: {name: cloudfront}";
    yaml(&format!("{{{head}, data: {{cloudfront: {settings}}}}}"))
}

/// A site whose zones and web ACL are in the EnvironmentConfig alone.
fn running(provider: &str) -> World {
    let mut world = World::of(provider, SITE);
    patch(&mut world.input, &yaml("{zones: null, environmentConfig: cloudfront}"));
    let settings = format!("{{zones: {{example.com: {ZONE}}}, enforced: {{webACLID: '{WEB_ACL}'}}}}");
    world.sources.insert(KEY.into(), config(&settings));
    world.settle();
    assert!(world.is_ready(), "{:?}", world.last.conditions);
    assert_eq!(world.live()["webACLID"], WEB_ACL);
    world
}

fn one_that_was_in_use_and_has_gone_changes_nothing(provider: &str) {
    let mut world = running(provider);
    let things = world.aws.things.clone();
    let keys = world.cluster.keys();
    let whole = world.sources.clone();
    for (left, wanted) in [
        (None, "does not exist"),
        (Some(config("null")), "has no data.cloudfront"),
    ] {
        world.sources = left.map(|left| (KEY.to_owned(), left)).into_iter().collect();
        assert_eq!(world.settle().updates, 0, "{wanted}");
        assert!(
            world.last.fatal().is_some_and(|fault| fault.contains(wanted)),
            "{:?}",
            world.last.conditions
        );
        assert!(world.aws.things == things, "{wanted}");
        assert!(world.cluster.keys() == keys, "{wanted}");
    }
    world.sources = whole;
    assert_eq!(world.settle().updates, 0);
    assert!(world.is_ready());
}

fn naming_one_that_does_not_exist_writes_nothing(provider: &str) {
    let mut world = World::running(provider, SITE);
    world.input["environmentConfig"] = "cloudfront".into();
    world.assert_quiet(2, "as when a shipped Composition is upgraded");
    world
        .sources
        .insert(KEY.into(), config("{defaults: {priceClass: PriceClass_All}}"));
    let cost = world.settle();
    assert_eq!(cost.updates, 0, "the note alone is no edit");
    assert_eq!(cost.generation, 0, "the note alone is no edit");
    world.sources.insert(KEY.into(), config("{}"));
    world.settle();
    world.sources.remove(KEY);
    world.assert_quiet(2, "once it is empty, it may go");
    assert!(world.is_ready());
}

crate::on_each_provider!(
    one_that_was_in_use_and_has_gone_changes_nothing,
    naming_one_that_does_not_exist_writes_nothing
);

#[test]
fn the_answer_that_asks_for_it_keeps_everything() {
    let mut world = running(UPJET);
    let first = world.request().run();
    assert_eq!(first.fatal(), None);
    assert!(!first.is_ready());
    for key in world.cluster.keys() {
        assert_eq!(
            first.resource(&key)["spec"],
            world.cluster.get(&key).unwrap()["spec"],
            "{key}"
        );
    }
    let asked = first.requirements.unwrap();
    assert_eq!(asked.extra_resources, asked.resources, "Crossplane 1.x can read it too");
}

#[test]
fn it_may_name_what_else_to_read() {
    let mut world = World::of(UPJET, "{bucket: {}}");
    world.input["environmentConfig"] = "cloudfront".into();
    world
        .sources
        .insert(KEY.into(), config("{enforced: {basicAuth: {secretName: login}}}"));
    world.settle();
    assert!(world.aws.asks_for_a_password(&world.live()["defaultCacheBehavior"]));
}

#[test]
fn a_fault_in_it_is_refused_with_its_place() {
    for (name, settings, wanted) in [
        (
            "cloudfront",
            "{defaults: {priceClass: cheap}}",
            "EnvironmentConfig.data.cloudfront.defaults.priceClass: ",
        ),
        (
            "cloudfront",
            "{forbidden: [nothing]}",
            "EnvironmentConfig.data.cloudfront.forbidden[0]: names no",
        ),
        (
            "cloudfront",
            "text",
            "EnvironmentConfig.data.cloudfront: is not an object",
        ),
        (
            "cloudfront",
            "{Mode: Stabilize}",
            "input.environmentConfig: \"cloudfront\" sets mode",
        ),
        ("web/cloudfront", "{}", "input.environmentConfig: is not the name"),
    ] {
        let mut world = World::of(UPJET, SITE);
        world.input["environmentConfig"] = name.into();
        world.sources.insert(KEY.into(), config(settings));
        world.compose();
        assert!(
            world.last.fatal().is_some_and(|fault| fault.contains(wanted)),
            "{wanted}: {:?}",
            world.last.fatal()
        );
    }
}

#[test]
fn it_lies_beneath_the_environment_and_the_input() {
    let described = |text: &str| json!({"defaults": {"description": text}});
    let lowest = config("{defaults: {description: config}}").to_string();
    for (in_environment, in_input, wanted) in [
        (json!({}), json!({}), "config"),
        (described("environment"), json!({}), "environment"),
        (described("environment"), described("input"), "input"),
    ] {
        let mut input = input(UPJET);
        let environment = json!({"cloudfront": in_environment}).to_string();
        patch(&mut input, &in_input);
        input["environmentConfig"] = "cloudfront".into();
        let site = json!([website(UPJET, parameters(SITE)), input]).to_string();
        let files = [
            ("a.json", site.as_bytes()),
            ("b.json", environment.as_bytes()),
            ("c.json", lowest.as_bytes()),
        ];
        let run = cli(
            "render a.json --input a.json --environment b.json --required-resources c.json",
            &files,
        );
        assert!(
            run.out.contains(&format!("comment: {wanted}\n")),
            "{wanted}: {}{}",
            run.out,
            run.err
        );
    }
}
