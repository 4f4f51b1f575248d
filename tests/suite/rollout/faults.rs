//! A fault at any step of a rollout or of an edit removes nothing in use, exposes nothing, and passes.

use serde_json::{Value, json};

use crate::model::aws::{Faults, Thing};
use crate::model::{World, cloudfront, each_behavior};
use crate::support::effort::sample;
use crate::support::rollout::{GUARDED, SITE};
use crate::support::*;

const FAULTS: [&str; 22] = [
    "status missing",
    "status stale",
    "status not ready",
    "provider restart",
    "failed certificate",
    "expired certificate",
    "bucket name taken",
    "publishing fails",
    "updates denied",
    "policies denied",
    "deletions denied",
    "invalid site",
    "provider switched",
    "new uid",
    "annotations lost",
    "annotations lost on one",
    "external names lost",
    "terminating",
    "restored",
    "secret missing",
    "secret unlabelled",
    "no room for policies",
];

fn start(provider: &str, is_edit: bool) -> World {
    let mut world = if is_edit {
        World::running(provider, SITE)
    } else {
        World::of(provider, SITE)
    };
    world.edit("{aliases: ['*.a.example.com'], origins: [{id: media, bucket: {}}]}");
    if provider != PROVIDER_AWS {
        world.edit(GUARDED);
        world.edit("{routing: SinglePageApp, redirects: [{from: /old, to: /new}]}");
        let private = yaml(
            "{pathPattern: /private/*, targetOriginID: s3Origin, basicAuth: {secretName: login}, cors: {origins: ['*']}}",
        );
        world.site["spec"]["parameters"]["cacheBehaviors"]
            .as_array_mut()
            .unwrap()
            .push(private);
    }
    world.edit("{defaultCacheBehavior: {cacheKey: {query: [v]}}}");
    world.edit("{bucket: {secretHeaders: {X-User: {secretName: login, key: username}}}}");
    world
}

fn inject(world: &mut World, fault: &str, provider: &str) {
    match fault {
        "status missing" => world.distort = Some(|object| patch(object, &json!({"status": null}))),
        "status not ready" => {
            world.distort =
                Some(|object| object["status"]["conditions"] = json!([{"type": "Ready", "status": "False"}]))
        }
        "provider restart" => world.restart_providers(),
        "failed certificate" => world.aws.faults.validation_ends_in = Some("FAILED"),
        "expired certificate" => expire_certificates(world),
        "bucket name taken" => world.aws.faults.bucket_name_is_taken = true,
        "publishing fails" => world.aws.faults.publishing_fails = true,
        "updates denied" => world.aws.faults.updates_are_denied = true,
        "policies denied" => world.aws.faults.policies_are_denied = true,
        "deletions denied" => world.aws.faults.deletions_are_denied = true,
        "invalid site" => world.edit("{priceClass: wrong}"),
        "provider switched" if !world.cluster.keys().is_empty() => {
            world.input["provider"] = (if provider == UPJET { ACK } else { UPJET }).into()
        }
        "secret missing" => world.secrets.clear(),
        "secret unlabelled" => {
            for secret in world.secrets.values_mut() {
                secret["metadata"]["labels"] = json!({});
            }
        }
        "no room for policies" => world.aws.faults.policy_quota_is_used_up = true,
        "new uid" => world.site["metadata"]["uid"] = "uid-2".into(),
        "annotations lost" => change_each(world, |_, object| remove_our_annotations(object)),
        "annotations lost on one" => change_each(world, |key, object| {
            if key.contains("bucket-") || key.starts_with("function-") {
                remove_our_annotations(object);
            }
        }),
        // Before a status shows an id, nothing but this annotation has it.
        "external names lost" => change_each(world, |_, object| {
            if object["status"]["conditions"][0]["status"] == "True" {
                patch(
                    object,
                    &json!({"metadata": {"annotations": {"crossplane.io/external-name": null}}}),
                );
            }
        }),
        "terminating" => {
            world.distort = Some(|object| object["metadata"]["deletionTimestamp"] = "2026-01-01T00:00:00Z".into())
        }
        "restored" => {
            world.site["metadata"]["uid"] = "uid-2".into();
            world.restore_from_backup();
        }
        _ => {}
    }
}

fn change_each(world: &mut World, change: fn(&str, &mut Value)) {
    for key in world.cluster.keys() {
        let mut object = (*world.cluster.get(&key).unwrap()).clone();
        change(&key, &mut object);
        world.cluster.update(&key, "kubectl", object);
    }
}

fn remove_our_annotations(object: &mut Value) {
    let annotations = object["metadata"]["annotations"].as_object_mut().unwrap();
    annotations.retain(|name, _| name.starts_with("crossplane.io/"));
}

fn expire_certificates(world: &mut World) {
    for thing in world.aws.things.values_mut() {
        if let Thing::Certificate { status, .. } = thing
            && *status == "ISSUED"
        {
            *status = "EXPIRED";
        }
    }
}

fn mend(world: &mut World, provider: &str) {
    world.distort = None;
    world.aws.faults = Faults::default();
    world.input = input(provider);
    world.edit("{priceClass: null}");
    world.secrets.insert("login".into(), login("login", "another"));

    // What the Deployed condition asks of the user.
    for key in world.cluster.keys() {
        if world.cluster.get(&key).unwrap()["status"]
            .to_string()
            .contains("FAILED")
        {
            world.delete(&key);
        }
    }
}

fn assert_safe(world: &World, has_served: &mut bool, why: &str) {
    let serving = world.aws.serves("a.example.com");
    assert!(!*has_served || serving.is_ok(), "{why}: {serving:?}");
    *has_served |= serving.is_ok();
    assert!(world.aws.distributions.len() <= 1, "{why}: a duplicate");
    let behaviors = world
        .aws
        .distributions
        .values()
        .flat_map(|distribution| each_behavior(&distribution.config));
    let mut guarded = behaviors.filter(|behavior| behavior["pathPattern"] == "/admin/*");
    assert!(
        guarded.all(|behavior| behavior["functionAssociations"]["items"][0].is_object()),
        "{why}: /admin/* is unguarded"
    );
    for config in world
        .aws
        .distributions
        .values()
        .flat_map(|distribution| [&distribution.config, &distribution.edge])
    {
        let mut private = each_behavior(config).filter(|behavior| behavior["pathPattern"] == "/private/*");
        assert!(
            private.all(|behavior| world.aws.asks_for_a_password(behavior)),
            "{why}: /private/* has no password"
        );
    }
}

/// Generated names depend on the uid, so only the shape can be compared.
fn shape(world: &World) -> Value {
    let config = cloudfront::meaning(world.live());
    let functions: Vec<_> = each_behavior(&config)
        .map(|behavior| items(&behavior["functionAssociations"]["items"]).len())
        .collect();
    json!([
        config["aliases"],
        functions,
        items(&config["origins"]["items"]).len(),
        world.aws.things.len(),
        world.aws.cors.len(),
        world.cluster.keys().len()
    ])
}

/// Lets the fault last for six rounds and mends it. The site must then end as the undisturbed one has.
fn assert_survives(mut world: World, fault: &str, mut has_served: bool, undisturbed: &World, why: &str) {
    let provider = text(&undisturbed.input["provider"]);
    let keys = world.cluster.keys();
    inject(&mut world, fault, provider);
    for _ in 0..6 {
        if fault == "status stale" {
            world.compose();
            world.tick();
        } else {
            world.round();
        }
        assert_safe(&world, &mut has_served, why);
    }
    if fault == "terminating" && !keys.is_empty() {
        assert!(!world.is_ready(), "{why}");
    }
    if matches!(fault, "status missing" | "invalid site" | "provider switched") {
        for key in &keys {
            // A function's code and a lookup stand for nothing in AWS.
            let may_go = key.starts_with("code-") || key.starts_with("lookup-");
            assert!(may_go || world.cluster.get(key).is_some(), "{why}: {key} is dropped");
        }
    }
    mend(&mut world, provider);
    world.settle_with(|world| assert_safe(world, &mut has_served, why));
    assert!(world.is_ready(), "{why}: {:?}", world.last.conditions);
    assert!(has_served, "{why}");
    assert_eq!(shape(&world), shape(undisturbed), "{why}");
    assert_eq!(world.aws.deletions_in_use, [""; 0], "{why}");
    world.assert_quiet(2, why);
}

fn faults_at_every_step_are_survived(provider: &str) {
    for is_edit in [false, true] {
        let mut undisturbed = start(provider, is_edit);
        let mut steps = vec![undisturbed.clone()];
        undisturbed.settle_with(|world| steps.push(world.clone()));
        // The last round changed nothing.
        steps.pop();

        let cases = FAULTS
            .into_iter()
            .flat_map(|fault| (0..steps.len()).map(move |step| (fault, step)));
        for (fault, step) in sample(2, provider, cases) {
            let why = format!("{fault} at step {step}, edit {is_edit}");
            assert_survives(steps[step].clone(), fault, is_edit, &undisturbed, &why);
        }
    }
}

fn a_lasting_fault_is_named(provider: &str) {
    for (fault, wanted) in [
        ("failed certificate", "is FAILED"),
        ("bucket name taken", "BucketAlreadyExists"),
        ("publishing fails", "could not be published"),
        ("no room for policies", "TooManyCachePolicies"),
    ] {
        if provider == PROVIDER_AWS && fault == "publishing fails" {
            continue;
        }
        let mut world = start(provider, false);
        inject(&mut world, fault, provider);
        world.settle();
        let deployed = world.condition("Deployed");
        assert_eq!(deployed.reason, "Failed", "{fault}: {deployed:?}");
        assert!(deployed.message.contains(wanted), "{fault}: {deployed:?}");
        assert!(!world.is_ready(), "{fault}: {deployed:?}");
        assert!(
            !world.aws.things.contains_key("A a.example.com"),
            "{fault}: an unfinished site is not addressed"
        );
    }
    let mut world = World::running(provider, SITE);
    inject(&mut world, "expired certificate", provider);
    let cost = world.settle_with(|world| assert!(world.live()["viewerCertificate"]["acmCertificateARN"].is_string()));
    assert_eq!(cost.updates, 1);
    assert!(world.is_ready());
    assert!(world.events.iter().any(|event| event.contains("is EXPIRED")));
}

crate::on_each_provider!(faults_at_every_step_are_survived, a_lasting_fault_is_named);
