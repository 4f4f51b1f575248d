//! Whatever Stabilize and `--fix` are given, each guard in it is in their output.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::model::World;
use crate::support::author::Author;
use crate::support::by_hand::{by_hand_with, config_mut, stabilize};
use crate::support::call::assert_refused;
use crate::support::client::Request;
use crate::support::effort::property_cases;
use crate::support::faults::Fault;
use crate::support::*;

fn fixed(distribution: &Value) -> String {
    cli("check --fix -", &[("stdin", distribution.to_string().as_bytes())]).out
}

#[test]
fn what_cannot_be_read_whole_is_kept_and_reported() {
    for (file, guard) in [
        ("dist-two-lambdas", "lambdaFunctionAssociation"),
        ("dist-geo-no-type", "restrictions"),
        ("dist-cookies-no-forward", "whitelistedNames"),
        ("dist-two-headers", "customHeader"),
    ] {
        let distribution = Fault::named(&format!("safety/{file}")).documents.remove(0);
        let response = stabilize(&distribution);
        assert_eq!(response.resource("cdn"), distribution, "{file}");
        let stable = response.condition("Stable");
        assert!(stable.is_false(), "{file}");
        assert!(
            stable.message.contains(&format!("{guard}: cannot be read whole")),
            "{file}: {}",
            stable.message
        );
        assert_eq!(yaml(&fixed(&distribution)), distribution, "{file}");
    }
}

#[test]
fn a_multi_tenant_distribution_is_left_alone() {
    let distribution = Fault::named("safety/newer-members").documents.remove(2);
    assert_eq!(stabilize(&distribution).resource("cdn"), distribution);
}

#[test]
fn the_limits_hold_for_all_distributions_of_a_call_together() {
    let behaviors = |count: usize, headers: usize| -> Value {
        let forwarded = json!({"headers": (0..headers).map(|index| format!("X-{index}")).collect::<Value>()});
        (0..count)
            .map(|index| json!({"pathPattern": format!("/{index}"), "forwardedValues": forwarded}))
            .collect()
    };
    for (limit, fitting, behaviors) in [
        ("50 Distributions", 50, behaviors(0, 0)),
        ("25000 values", 2, behaviors(25, 400)),
        ("800 behaviors, origins and groups", 2, behaviors(300, 0)),
    ] {
        let mut distribution = by_hand_with(UPJET, "{aliases: null}");
        config_mut(&mut distribution)["orderedCacheBehavior"] = behaviors;
        let key = |index: usize| format!("cdn-{index:03}");
        let mut request = Request::new(&json!({}), &json!({"mode": "Stabilize"}));
        for index in 0..=fitting {
            let resource = client::Resource {
                resource: client::encode(&distribution),
                ..Default::default()
            };
            request
                .desired
                .get_or_insert_default()
                .resources
                .insert(key(index), resource);
        }
        let response = request.run();
        assert_ne!(
            response.resource(&key(fitting - 1)),
            distribution,
            "{limit}: the last that fits is rewritten"
        );
        assert_eq!(
            response.resource(&key(fitting)),
            distribution,
            "{limit}: the next is passed on as it is"
        );
        assert!(response.condition("Stable").is_false(), "{limit}");
    }
}

#[test]
fn deep_nesting_is_refused_at_the_depth_limit() {
    let mut distribution = by_hand_with(UPJET, "{aliases: null}");
    // It is built from the inside, as bytes, since no parser would take it.
    let mut nested = Vec::new();
    for _ in 0..20_000 {
        nested = client::delimited(6, &client::delimited(1, &nested));
    }
    let config = config_mut(&mut distribution).take();
    let field = |name: &str, value: &[u8]| {
        client::delimited(
            1,
            &[client::delimited(1, name.as_bytes()), client::delimited(2, value)].concat(),
        )
    };
    let for_provider = [client::encode(&config), field("aliases", &nested)].concat();
    let spec = field("forProvider", &client::delimited(5, &for_provider));
    patch(&mut distribution, &json!({"spec": null}));
    let resource = [
        client::encode(&distribution),
        field("spec", &client::delimited(5, &spec)),
    ]
    .concat();

    let mut request = Request::new(&json!({}), &json!({"mode": "Stabilize"}));
    request.desired.get_or_insert_default().resources.insert(
        "cdn".into(),
        client::Resource {
            resource,
            ..Default::default()
        },
    );
    assert_refused(&request.run(), "over the limit of 64 levels");
}

/// A distribution whose web ACL was attached in the console, and has since been inherited.
fn with_an_inherited_web_acl() -> World {
    let mut world = World::passing_through(by_hand_with(PROVIDER_AWS, "{webACLID: null}"));
    world.settle();
    world.live_mut()["webACLID"] = WEB_ACL.into();
    let mut filled = (*world.cluster.get("distribution").unwrap()).clone();
    config_mut(&mut filled)["webACLID"] = WEB_ACL.into();
    world.cluster.update("distribution", "provider", filled);
    world.reconcile_all(true);
    world.has_function = true;
    world.input = json!({"mode": "Stabilize"});
    world.settle();
    assert_eq!(world.live()["webACLID"], WEB_ACL);
    world
}

fn sent_web_acl(world: &mut World) -> Value {
    config_mut(&mut world.run_pipeline().resource("distribution"))["webACLID"].take()
}

#[test]
fn lost_notes_do_not_lift_an_inherited_web_acl() {
    let mut world = with_an_inherited_web_acl();
    world.distort = Some(|object| patch(object, &json!({"metadata": {"annotations": null}})));
    assert_eq!(sent_web_acl(&mut world), WEB_ACL);
}

#[test]
fn an_unreadable_edit_does_not_lift_an_inherited_web_acl() {
    let mut world = with_an_inherited_web_acl();
    config_mut(world.earlier.get_mut("distribution").unwrap())["comment"] = true.into();
    assert_eq!(sent_web_acl(&mut world), WEB_ACL);
    config_mut(world.earlier.get_mut("distribution").unwrap())["aliases"] =
        json!({"items": vec!["a.example.com"; 501]});
    assert_refused(&world.run_pipeline(), "over the limit of 500 entries");
}

/// Texts that the random sites, and `damage`, use for guards.
const GUARDS: [&str; 8] = [
    "login:7",
    "login:8",
    "function/own",
    "webacl/base",
    "\"US\"",
    "\"self\"",
    "X-Key",
    "\"another\"",
];

/// Removes fields, repeats entries with other values, and states fields twice in other letters.
fn damage(value: &mut Value, random: &mut fastrand::Rng) {
    let respelt = |value: &Value| {
        yaml(
            &value
                .to_string()
                .replace("login:7", "login:8")
                .replace("alue\":\"one\"", "alue\":\"another\""),
        )
    };
    if let Some(entries) = value.as_array_mut() {
        for entry in entries.iter_mut() {
            damage(entry, random);
        }
        if entries.first().is_some_and(Value::is_object) && random.u8(..6) == 0 {
            entries.push(respelt(&entries[0]));
        }
    }
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|name, _| name.starts_with("origin") || name == "items" || random.u8(..12) > 0);
        for inner in fields.values_mut() {
            damage(inner, random);
        }
        if let Some(name) = random.choice(fields.keys().cloned()).filter(|_| random.u8(..20) == 0) {
            fields.insert(name.to_uppercase(), respelt(&fields[&name]));
        }
    }
}

proptest! {
    #![proptest_config(property_cases(6, 192))]

    #[test]
    fn no_guard_is_lost(seed: u64, provider in prop::sample::select(&PROVIDERS[..])) {
        let mut site = Author::new(seed, provider).site();
        site["bucket"] = json!({"name": "files"});
        let mut distribution = Request::new(&website(provider, site), &input(provider)).run().resource("distribution");
        distribution["metadata"] = json!({});
        damage(config_mut(&mut distribution), &mut fastrand::Rng::with_seed(seed));

        let stated = distribution.to_string();
        for output in [stabilize(&distribution).resource("cdn"), yaml(&fixed(&distribution))] {
            let output = output.to_string();
            for guard in GUARDS {
                prop_assert!(output.contains(guard) || !stated.contains(guard), "{} is lost from {}", guard, stated);
            }
        }
    }
}
