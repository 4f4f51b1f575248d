//! `mode: Stabilize`, appended to pipelines that churn.

use std::fs;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::model::{Counts, World, cloudfront};
use crate::support::author::Author;
use crate::support::by_hand::{by_hand, by_hand_with, config_mut, controls, stabilize, standing_cost};
use crate::support::client::{Request, Response};
use crate::support::corpus::corpus;
use crate::support::edits::{edits, held, settled};
use crate::support::effort::{property_cases, sample};
use crate::support::*;

fn append(world: &mut World) {
    world.has_function = true;
    world.input = json!({"mode": "Stabilize"});
}

fn stabilized(distribution: Value) -> World {
    let mut world = World::passing_through(distribution);
    append(&mut world);
    world.settle();
    world
}

fn assert_cured(distribution: Value, why: &str) {
    let mut world = World::passing_through(distribution);
    world.idle(10);
    let before = world
        .aws
        .distributions
        .values()
        .next()
        .map(|live| cloudfront::meaning(&live.config));
    append(&mut world);
    assert_eq!(
        standing_cost(&mut world),
        Counts::default(),
        "{why}: {:?}",
        world.last.conditions
    );
    world.assert_quiet(3, why);
    assert!(
        world.condition("Stable").is_true(),
        "{why}: {:?}",
        world.last.conditions
    );
    assert!(
        before.is_none_or(|before| before == cloudfront::meaning(world.live())),
        "{why}: the site changed"
    );
}

#[test]
fn each_churning_control_settles_with_the_same_live_configuration() {
    for control in controls() {
        assert_cured(control.distribution, control.name);
    }
    let example =
        read("examples/stabilize/composition.yaml")["spec"]["pipeline"][0]["input"]["resources"][0]["base"].clone();
    assert!(standing_cost(&mut World::passing_through(example.clone())).generation >= 30);
    assert_cured(example, "the example");
}

#[test]
#[ignore = "needs CLOUDFRONT_TEST_DATA"]
fn each_public_manifest_settles() {
    let folder = corpus("manifests");
    let files = files_in(&folder, "yaml");
    assert_eq!(files.len(), 5);
    let mut twins = Vec::new();
    for file in files {
        let mut manifest = documents(&fs::read_to_string(&file).unwrap()).remove(0);
        let is_namespaced = PROVIDERS
            .iter()
            .any(|provider| is_namespaced(provider) && text(&manifest["apiVersion"]).contains(provider));
        manifest["metadata"] = if is_namespaced {
            json!({"namespace": "web"})
        } else {
            json!({})
        };
        patch(&mut manifest, &json!({"status": null}));
        if manifest["apiVersion"] == "cloudfront.aws.upbound.io/v1beta1" {
            // Only the provider's webhook serves this version, so it is converted around the function.
            manifest = stabilize(&manifest).resource("cdn");
            assert!(
                manifest["spec"]["forProvider"]["defaultCacheBehavior"][0]["forwardedValues"][0]["cookies"].is_array()
            );
            unwrap_blocks(&mut manifest["spec"], "");
            manifest["apiVersion"] = "cloudfront.aws.upbound.io/v1beta2".into();
        }
        twins.push(stabilize(&manifest).resource("cdn")["spec"]["forProvider"].clone());
        assert_cured(manifest, file.to_str().unwrap());
    }
    assert_eq!(twins[2], twins[3], "the two upjet manifests are one site");
}

fn unwrap_blocks(value: &mut Value, name: &str) {
    if value[0].is_object() && !matches!(name, "origin" | "orderedCacheBehavior") {
        *value = value[0].take();
    }
    for entry in value.as_array_mut().into_iter().flatten() {
        unwrap_blocks(entry, "");
    }
    for (name, inner) in value.as_object_mut().into_iter().flatten() {
        unwrap_blocks(inner, name);
    }
}

fn edits_take_the_same_detours(provider: &str) {
    for (name, before, edit) in sample(3, provider, edits()) {
        let mut world = stabilized(by_hand(provider, &[before]));
        world
            .earlier
            .insert("distribution".into(), by_hand(provider, &[before, edit]));
        let cost = world.settle();
        world.assert_quiet(3, name);
        if let Some(field) = held(provider, name) {
            assert!(world.condition("Stable").message.contains(field), "{name}");
        } else {
            assert_eq!(
                cloudfront::meaning(world.live()),
                cloudfront::meaning(settled(provider, &[before, edit]).live()),
                "{name}"
            );
            assert_eq!(cost.updates, 1, "{name}: {:?}", world.events);
            assert_eq!(cost.events, 0, "{name}: {:?}", world.events);
        }
    }
}

crate::on_each_provider!(edits_take_the_same_detours);

#[test]
fn a_field_that_was_never_owned_keeps_its_live_value_until_it_is_stated_and_dropped() {
    let sparse = |change: &str| {
        by_hand_with(
            PROVIDER_AWS,
            &format!(
                "{{webACLID: null, cacheBehaviors: {{items: [{{pathPattern: /a, targetOriginID: s3Origin, viewerProtocolPolicy: allow-all, cachePolicyID: a}}]}}, {change}}}"
            ),
        )
    };
    let mut world = World::passing_through(sparse(""));
    world.idle(5);
    // Set in the console, and taken up by late initialisation.
    world.live_mut()["cacheBehaviors"]["items"][0]["compress"] = true.into();
    world.live_mut()["webACLID"] = WEB_ACL.into();
    let mut object = (*world.cluster.get("distribution").unwrap()).clone();
    config_mut(&mut object)["webACLID"] = WEB_ACL.into();
    world.cluster.update("distribution", "provider", object);
    world.idle(3);
    let before = world.live().clone();
    append(&mut world);
    assert_eq!(world.settle().updates, 0);
    assert_eq!(world.live(), &before);
    world.assert_quiet(5, "inherited");
    for (change, wanted) in [
        ("comment: edited", WEB_ACL),
        (
            "webACLID: 00000000-0000-0000-0000-000000000000",
            "00000000-0000-0000-0000-000000000000",
        ),
        ("", ""),
    ] {
        let mut edited = sparse("");
        patch(config_mut(&mut edited), &yaml(&format!("{{{change}}}")));
        world.earlier.insert("distribution".into(), edited);
        world.settle();
        assert_eq!(text(&world.live()["webACLID"]), wanted, "{change}");
        assert_eq!(
            &world.live()["cacheBehaviors"]["items"][0]["compress"],
            &json!(true),
            "{change}"
        );
    }
}

#[test]
fn a_reference_in_a_list_becomes_the_id_that_was_resolved() {
    let referring = |name: &str| {
        let mut distribution = by_hand(UPJET, &[]);
        patch(
            &mut config_mut(&mut distribution)["origin"][1],
            &json!({"s3OriginConfig": null, "originAccessControlIdRef": {"name": name}}),
        );
        distribution
    };
    assert!(standing_cost(&mut World::passing_through(referring("oac"))).generation >= 30);
    assert_cured(referring("oac"), "a reference");
    let mut world = stabilized(referring("oac"));
    let sent = |response: Response| response.resource("distribution")["spec"]["forProvider"]["origin"][1].clone();
    let origin = sent(world.run_pipeline());
    assert_eq!(text(&origin["originAccessControlId"]), "ERESOLVED");
    assert_eq!(origin.get("originAccessControlIdRef"), None);
    world.earlier.insert("distribution".into(), referring("other"));
    let origin = sent(world.run_pipeline());
    assert_eq!(origin.get("originAccessControlId"), None);
    assert_eq!(text(&origin["originAccessControlIdRef"]["name"]), "other");
}

#[test]
fn what_cannot_be_made_quiet_is_kept_and_reported() {
    let mut controlled = by_hand(PROVIDER_AWS, &[]);
    patch(
        &mut config_mut(&mut controlled)["origins"]["items"][1],
        &yaml("{originAccessControlID: E1OAC, s3OriginConfig: {originAccessIdentity: ''}}"),
    );
    for (distribution, wanted) in [
        (
            controlled,
            "cdn: spec.forProvider.distributionConfig.origins.items[1].originAccessControlID: provider-aws never reads",
        ),
        (
            by_hand_with(PROVIDER_AWS, "{staging: true}"),
            "staging: provider-aws never reads it back",
        ),
        (
            by_hand_with(PROVIDER_AWS, "{enabled: 'no'}"),
            "enabled: is not true or false",
        ),
        (
            by_hand_with(
                ACK,
                "{viewerCertificate: {acmCertificateARN: null, certificate: null, acmCertificateRef: {from: {name: a}}}}",
            ),
            "acmCertificateRef: ACK swaps it",
        ),
    ] {
        let response = stabilize(&distribution);
        assert!(
            response.condition("Stable").message.contains(wanted),
            "{wanted}: {:?}",
            response.conditions
        );
        assert_eq!(response.resource("cdn"), distribution, "{wanted}");
    }
}

#[test]
fn unknown_fields_and_values_and_everything_else_are_left_alone() {
    let mut future = by_hand_with(
        UPJET,
        "{priceClass: PriceClass_Moon, newer: {a: 1}, retainOnDelete: true, defaultCacheBehavior: {grpcConfig: {enabled: true}}, viewerCertificate: {sslSupportMethod: vip}}",
    );
    config_mut(&mut future)["origin"][0]["customOriginConfig"]["ipAddressType"] = "dualstack".into();
    let iam = by_hand_with(
        PROVIDER_AWS,
        "{viewerCertificate: {aCMCertificateARN: null, certificate: ASCA1, certificateSource: iam, iamCertificateID: ASCA1}}",
    );
    let other = json!({"apiVersion": "cloudfront.aws.upbound.io/v1beta1", "kind": "Function", "spec": {"forProvider": {"aliases": []}}});
    let mut request = Request::new(&json!({}), &json!({"mode": "Stabilize"}))
        .desiring("a", &future)
        .desiring("b", &iam)
        .desiring("c", &other);
    request.desired.as_mut().unwrap().resources.get_mut("a").unwrap().ready = 1;
    assert_eq!(request.run().desired, request.desired);
}

/// Takes out fields at random, and adds what people add.
fn roughen(value: &mut Value, random: &mut fastrand::Rng) {
    for entry in value.as_array_mut().into_iter().flatten() {
        roughen(entry, random);
    }
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|name, _| name.starts_with("origin") || name == "items" || random.u8(..8) > 0);
        for inner in fields.values_mut() {
            roughen(inner, random);
        }
        if fields.is_empty() && random.bool() {
            fields.extend([("quantity".to_owned(), 0.into()), ("items".to_owned(), json!([]))]);
        }
    }
}

proptest! {
    #![proptest_config(property_cases(8, 256))]

    #[test]
    fn it_is_idempotent_and_leaves_our_own_output_alone(seed: u64, provider in prop::sample::select(&PROVIDERS[..])) {
        let mut site = Author::new(seed, provider).site();
        site["bucket"] = json!({"name": "files"});
        let mut ours = Request::new(&website(provider, site), &input(provider)).run().resource("distribution");
        prop_assert_eq!(&stabilize(&ours).resource("cdn"), &ours);
        // Also when nothing tells that it is ours.
        ours["metadata"] = json!({});
        prop_assert_eq!(&stabilize(&ours).resource("cdn"), &ours);
        roughen(config_mut(&mut ours), &mut fastrand::Rng::with_seed(seed));
        let stable = stabilize(&ours).resource("cdn");
        prop_assert_eq!(stabilize(&stable).resource("cdn"), stable);
    }
}

#[test]
fn a_sparse_import_is_seen_before_it_is_filled() {
    let sparse = "{webACLID: null, aliases: null, viewerCertificate: null, callerReference: null, origins: {items: [{id: albOrigin}]}}";
    let live = settled(PROVIDER_AWS, &["{bucket: null, webACLID: $WEB_ACL}"])
        .live()
        .clone();
    let mut distribution = by_hand_with(PROVIDER_AWS, sparse);
    distribution["metadata"] = json!({"annotations": {"crossplane.io/external-name": "E1LIVE"}});
    let mut world = World::passing_through(distribution);
    world.aws.seed("E1LIVE", live.clone());
    append(&mut world);
    world.settle();
    world.assert_quiet(3, "imported");
    assert_eq!(world.aws.updates, 0);
    assert_eq!(world.live(), &live);
}

#[test]
fn on_upjet_a_ttl_that_is_left_out_is_what_terraform_sends() {
    for (why, stated, wanted) in [
        ("zeros turn caching off", "", [0, 0, 0]),
        ("a stated one stands", "maxTtl: 60", [0, 0, 60]),
        (
            "CloudFront refuses a maximum below the default",
            "defaultTtl: 60",
            [0, 60, 31_536_000],
        ),
    ] {
        let legacy = "cachePolicyId: null, originRequestPolicyId: null, forwardedValues: {queryString: true}";
        let stable = stabilize(&by_hand_with(
            UPJET,
            &format!("{{defaultCacheBehavior: {{{legacy}, {stated}}}}}"),
        ))
        .resource("cdn");
        let behavior = &stable["spec"]["forProvider"]["defaultCacheBehavior"];
        assert_eq!(
            ["minTtl", "defaultTtl", "maxTtl"].map(|ttl| behavior[ttl].as_i64().unwrap()),
            wanted,
            "{why}"
        );
    }
}
