//! What is cached was made from what is in its key, as `explain` and the composed objects show it.

use serde_json::{Value, json};

use crate::model::World;
use crate::support::call::respond;
use crate::support::*;

const ALL_VIEWER: &str = "216adef6-5c7f-47e4-b989-5492eafa07d3";
const ALL_BUT_HOST: &str = "b689b0a8-53d0-40ab-baf2-68738e2966ac";
const HOST_ONLY: &str = "bf0718e1-ba1e-49d1-88b1-f726733018ae";
const PREFLIGHT: &str = "88a5eaf4-2fd4-4709-b370-b4c650ea3fcf";
const LOAD_BALANCER: &str = "loadBalancer: {endpoint: lb.example.com}";
const API: &str = "origins: [{id: api, domainName: api.example.org}]";

fn running(origin: &str, behavior: &str) -> World {
    World::running(
        ACK,
        &format!("{{domain: a.example.com, zone: example.com, {origin}, defaultCacheBehavior: {behavior}}}"),
    )
}

fn specs_of(world: &World, kind: &str) -> Vec<Value> {
    let objects = world.last.keys().into_iter().map(|key| world.last.resource(key));
    objects
        .filter(|object| object["kind"] == kind)
        .map(|mut object| object["spec"].take())
        .collect()
}

#[test]
fn by_default_nothing_personal_reaches_the_origin_of_a_kept_answer_unless_the_key_has_it() {
    let whole_key = "{cacheKey: {headers: [Authorization], cookies: ['*'], query: ['*']}, defaultTTL: 300}";
    for (why, origin, behavior, want) in [
        (
            "some cookies",
            LOAD_BALANCER,
            "{cacheKey: {headers: [Authorization], cookies: [lang], query: ['*']}, defaultTTL: 300}",
            HOST_ONLY,
        ),
        (
            "no query",
            LOAD_BALANCER,
            "{cacheKey: {headers: [Authorization], cookies: ['*']}, defaultTTL: 300}",
            HOST_ONLY,
        ),
        (
            "no Authorization",
            LOAD_BALANCER,
            "{cacheKey: {cookies: ['*'], query: ['*']}, defaultTTL: 300}",
            HOST_ONLY,
        ),
        (
            "a managed policy",
            LOAD_BALANCER,
            "{cachePolicy: CachingOptimized}",
            HOST_ONLY,
        ),
        (
            "another origin needs no Host",
            API,
            "{cachePolicy: CachingOptimized}",
            "",
        ),
        (
            "but its preflights",
            API,
            "{cachePolicy: CachingOptimized, cors: {origins: ['*']}}",
            PREFLIGHT,
        ),
        ("the key has it all", LOAD_BALANCER, whole_key, ALL_VIEWER),
        (
            "the origin says what is kept",
            API,
            "{cacheKey: {query: [page]}}",
            ALL_BUT_HOST,
        ),
        ("nothing is kept", LOAD_BALANCER, "{}", ALL_VIEWER),
    ] {
        let world = running(origin, behavior);
        assert_eq!(
            text(&world.live()["defaultCacheBehavior"]["originRequestPolicyID"]),
            want,
            "{why}"
        );
        assert_eq!(world.condition("Valid").message, "", "{why}");
    }
}

#[test]
fn a_stated_policy_stands_with_a_warning_that_names_what_the_key_lacks() {
    for (behavior, lacking) in [
        (
            "{cachePolicy: CachingOptimized, originRequestPolicy: AllViewer}",
            "cookies, query keys, headers such as Auth",
        ),
        (
            "{cacheKey: {headers: [Authorization], cookies: ['*'], query: ['*']}, defaultTTL: 9, originRequestPolicy: AllViewer}",
            "forwards headers such as Accept-Language",
        ),
        (
            "{cachePolicy: CachingOptimized, originRequestPolicy: UserAgentRefererHeaders}",
            "User-Agent, Referer",
        ),
        (
            "{forwardedValues: {queryString: true, queryStringCacheKeys: [a]}, defaultTTL: 9}",
            "the whole query",
        ),
    ] {
        let warning = respond(ACK, &format!("{{defaultCacheBehavior: {behavior}}}"), "{}")
            .condition("Valid")
            .message
            .clone();
        assert!(warning.contains(lacking), "{behavior}: {warning}");
        assert!(warning.contains("is served to another"), "{behavior}: {warning}");
    }
    let stated = running(
        LOAD_BALANCER,
        "{cachePolicy: CachingOptimized, originRequestPolicy: AllViewer}",
    );
    assert_eq!(
        stated.live()["defaultCacheBehavior"]["originRequestPolicyID"],
        ALL_VIEWER
    );
}

#[test]
fn import_states_a_policy_that_is_no_longer_the_default() {
    let world = running(
        API,
        "{cachePolicy: CachingOptimized, originRequestPolicy: AllViewerExceptHostHeader}",
    );
    let distribution = world.last.resource("distribution").to_string();
    let imported = cli("import -", &[("stdin", distribution.as_bytes())]);
    assert!(
        imported.out.contains("originRequestPolicy: AllViewerExceptHostHeader"),
        "{}",
        imported.out
    );
}

#[test]
fn a_composed_key_keeps_apart_the_names_that_the_origin_is_told() {
    for (why, origin, names, has_host) in [
        ("two names", LOAD_BALANCER, "{aliases: [b.example.com]}", true),
        ("a wildcard", LOAD_BALANCER, "{domain: '*.example.com'}", true),
        ("one name", LOAD_BALANCER, "{}", false),
        (
            "the second name only redirects",
            LOAD_BALANCER,
            "{redirectFrom: [b.example.com]}",
            false,
        ),
        ("the origin is not told", API, "{aliases: [b.example.com]}", false),
    ] {
        let mut world = running(origin, "{cacheKey: {query: ['*']}, defaultTTL: 0}");
        world.edit(names);
        world.settle();
        assert_eq!(
            json!(specs_of(&world, "CachePolicy")).to_string().contains("\"Host\""),
            has_host,
            "{why}"
        );
    }

    let two_names = "{aliases: [a.example.com, b.example.com], certificateARN: $CERTIFICATE, \
        defaultCacheBehavior: {cacheKey: {query: [page]}}}";
    let refused = respond(PROVIDER_AWS, two_names, "{}");
    assert!(
        refused.fatal().unwrap_or_default().contains("cacheKey: needs Host"),
        "{:?}",
        refused.conditions
    );
}

#[test]
fn a_behavior_does_not_pass_on_what_its_bucket_allows_to_another() {
    let app = "['https://app.example.com']";
    let anyone = "['*']";
    for (why, fonts_allow, removing) in [
        ("the bucket has a wider rule", anyone, 1),
        ("both allow the same", app, 0),
    ] {
        let fonts = format!("{{pathPattern: /fonts/*, targetOriginID: s3Origin, cors: {{origins: {fonts_allow}}}}}");
        let world = running(
            &format!("bucket: {{}}, cacheBehaviors: [{fonts}]"),
            &format!("{{cors: {{origins: {app}}}}}"),
        );
        let mut policies = specs_of(&world, "ResponseHeadersPolicy");
        policies.retain(|spec| {
            spec["responseHeadersPolicyConfig"]["removeHeadersConfig"]
                .to_string()
                .contains("Access-Control-Allow-Origin")
        });
        assert_eq!(policies.len(), removing, "{why}");
        assert!(
            policies.iter().all(|spec| spec.to_string().contains("app.example.com")),
            "{why}"
        );
    }
}
