//! Origins that take their host and their headers from the cluster.

use serde_json::{Value, json};

use crate::model::World;
use crate::support::call::respond;
use crate::support::*;

const HEADER: &str = "secretHeaders: {X-Verify: {secretName: origin-verify, key: value}}";

fn site() -> String {
    format!(
        "{{domain: a.example.com, zone: example.com, bucket: {{}}, loadBalancer: {{ingressName: store, {HEADER}}}}}"
    )
}

/// The host and the header that CloudFront has.
fn live(world: &World) -> [&str; 2] {
    let mut origins = items(&world.live()["origins"]["items"]).iter();
    let origin = origins
        .find(|origin| text(&origin["id"]).starts_with("albOrigin"))
        .unwrap();
    [
        text(&origin["domainName"]),
        text(&origin["customHeaders"]["items"][0]["headerValue"]),
    ]
}

fn assert_no_placeholder_is_sent(world: &World) {
    let sent = world
        .cluster
        .get("distribution")
        .map(|object| object["spec"].to_string())
        .unwrap_or_default();
    assert!(!sent.contains("placeholder"), "{sent}");
}

fn each_change_in_the_cluster_costs_one_update(provider: &str) {
    let mut world = World::running(provider, &site());
    assert_eq!(live(&world), ["ingress.example.com", "first-value"]);
    world
        .secrets
        .insert("origin-verify".into(), header_secret("second-value\n"));
    assert_eq!(world.settle().updates, 1);
    assert_eq!(live(&world), ["ingress.example.com", "second-value"]);
    world
        .sources
        .insert("Ingress/store".into(), with_load_balancer("New.example.com"));
    assert_eq!(world.settle().updates, 1);
    assert_eq!(live(&world), ["new.example.com", "second-value"]);
    world.edit("{loadBalancer: {ingressName: null, serviceName: store}}");
    assert_eq!(world.settle().updates, 1);
    assert_eq!(live(&world), ["service.example.com", "second-value"]);
    world.edit("{loadBalancer: {serviceName: null, endpoint: service.example.com}}");
    assert_eq!(world.settle().updates, 0, "the same host, typed in");
    assert!(world.is_ready());
    let shown = format!("{} {:?}", world.site["status"], world.events);
    assert!(!shown.contains("-value"), "{shown}");
}

/// Each way to make something unusable, and what `Deployed` then waits for.
fn losses() -> [(&'static str, Option<Value>, &'static str); 8] {
    let secret = |change| {
        let mut secret = header_secret("other-value");
        patch(&mut secret, &yaml(change));
        Some(secret)
    };
    [
        ("Secret", None, "to be created"),
        ("Secret", secret("{metadata: {labels: null}}"), "to get the label"),
        ("Secret", secret("{data: {value: null}}"), "to get the key \"value\""),
        ("Secret", secret("{data: {value: YQpi}}"), "to have one line"),
        ("Secret", secret("{data: {value: /w==}}"), "to have one line"),
        ("Ingress", None, "to be created"),
        (
            "Ingress",
            Some(json!({"status": {"loadBalancer": {}}})),
            "to get a load balancer",
        ),
        (
            "Ingress",
            Some(yaml("{status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}}")),
            "cannot use an IP",
        ),
    ]
}

fn lose(world: &mut World, kind: &str, left: Option<Value>) {
    let (objects, key) = if kind == "Secret" {
        (&mut world.secrets, "origin-verify")
    } else {
        (&mut world.sources, "Ingress/store")
    };
    objects.remove(key);
    objects.extend(left.map(|left| (key.to_owned(), left)));
}

fn what_has_gone_missing_changes_nothing_that_is_live(provider: &str) {
    let mut world = World::running(provider, &site());
    let things = world.aws.things.clone();
    let keys = world.cluster.keys();
    for (kind, left, wanted) in losses() {
        let before = (world.secrets.clone(), world.sources.clone());
        lose(&mut world, kind, left);
        let cost = world.settle_with(assert_no_placeholder_is_sent);
        let message = &world.condition("Deployed").message;
        assert!(message.starts_with(&format!("waiting for the {kind} ")), "{message}");
        assert!(message.contains(wanted), "{message}");
        assert_eq!(cost.updates, 0, "{wanted}");
        assert_eq!(cost.generation, 0, "{wanted}");
        assert!(!world.is_ready(), "{wanted}");
        assert!(world.aws.things == things, "{wanted}");
        assert!(world.cluster.keys() == keys, "{wanted}");
        (world.secrets, world.sources) = before;
        assert_eq!(world.settle().updates, 0, "{wanted}");
        assert!(world.is_ready(), "{wanted}");
    }
}

fn nothing_is_created_or_edited_with_a_placeholder(provider: &str) {
    for kind in ["Secret", "Ingress"] {
        for mut world in [World::of(provider, "{}"), World::running(provider, "{bucket: {}}")] {
            let before = (world.secrets.clone(), world.sources.clone());
            lose(&mut world, kind, None);
            world.edit(&site());
            world.settle_with(assert_no_placeholder_is_sent);
            assert!(!world.is_ready(), "{kind}");
            (world.secrets, world.sources) = before;
            world.settle_with(assert_no_placeholder_is_sent);
            assert_eq!(live(&world), ["ingress.example.com", "first-value"], "{kind}");
            assert!(world.is_ready(), "{kind}");
        }
    }
}

crate::on_each_provider!(
    each_change_in_the_cluster_costs_one_update,
    what_has_gone_missing_changes_nothing_that_is_live,
    nothing_is_created_or_edited_with_a_placeholder,
);

#[test]
fn they_are_read_only_from_the_sites_namespace() {
    let asked = client::Request::new(&website(UPJET, parameters(&site())), &input(UPJET))
        .run()
        .requirements
        .unwrap();
    let selectors: Vec<_> = asked
        .resources
        .values()
        .map(|one| [&*one.kind, &one.namespace, &one.name])
        .collect();
    assert_eq!(
        selectors,
        [["Ingress", "web", "store"], ["Secret", "web", "origin-verify"]]
    );
    assert!(
        asked.extra_resources.is_empty(),
        "Crossplane 1.x would look in no namespace"
    );
}

#[test]
fn what_cannot_work_is_refused_with_its_place() {
    let many = (0..31).map(|index| {
        format!("{{id: o{index}, domainName: a.com, secretHeaders: {{A: {{secretName: s{index}, key: k}}}}}}")
    });
    let many = format!("origins: [{}]", many.collect::<Vec<_>>().join(", "));
    for (change, wanted) in [
        (
            "loadBalancer: {ingressName: a}",
            "loadBalancer.ingressName: the load balancer is named twice",
        ),
        (
            "loadBalancer: {endpoint: null, ingressName: a, serviceName: a}",
            "loadBalancer.serviceName: the load",
        ),
        (
            "loadBalancer: {endpoint: null, ingressName: other/a}",
            "ingressName: is not the name of any Ingress",
        ),
        (
            "bucket: {secretHeaders: {A: {secretName: s}}}",
            "bucket.secretHeaders.A: lacks secretName or key",
        ),
        (
            "bucket: {secretHeaders: {A: {secretName: s, key: 'hunter 2'}}}",
            "A.key: is not a Secret's key",
        ),
        (
            "bucket: {secretHeaders: {A: hunter2}}",
            "bucket.secretHeaders.A: is not an object",
        ),
        (
            "bucket: {headers: {a: b}, secretHeaders: {A: {secretName: s, key: k}}}",
            "secretHeaders.A: is given twice",
        ),
        (
            "bucket: {secretHeaders: {Host: {secretName: s, key: k}}}",
            "bucket.secretHeaders: CloudFront does not let",
        ),
        (&many, "over the limit of 30 objects"),
    ] {
        let response = respond(UPJET, &format!("{{{change}}}"), "{}");
        let fault = response.fatal().unwrap_or_default();
        assert!(fault.contains(wanted), "{change}: {fault}");
        assert!(!fault.contains("hunter"), "{change}: {fault}");
    }
}

#[test]
fn a_platforms_rules_bind_them() {
    let change = format!("{{bucket: {{name: null}}, loadBalancer: {{endpoint: null, ingressName: store, {HEADER}}}}}");
    for (input, is_refused) in [
        ("{forbidden: [loadBalancer.endpoint]}", true),
        ("{forbidden: [origins.domainName]}", true),
        ("{forbidden: [loadBalancer.headers]}", true),
        ("{forbidden: [origins.headers.x-verify]}", true),
        ("{forbidden: [loadBalancer.headers.X-Other]}", false),
        ("{enforced: {loadBalancer: {headers: {x-verify: ours}}}}", true),
        ("{defaults: {loadBalancer: {endpoint: shared.example.com}}}", false),
        ("{isolateTenants: true}", false),
    ] {
        let response = respond(UPJET, &change, input);
        assert_eq!(
            response.fatal().is_some(),
            is_refused,
            "{input}: {:?}",
            response.fatal()
        );
    }
    let mut world = World::of(UPJET, &site());
    world.input["enforced"] = yaml("{loadBalancer: {endpoint: fixed.example.com}}");
    world.settle();
    assert_eq!(live(&world)[0], "fixed.example.com");
}

#[test]
fn the_commands_take_them_and_diff_hides_the_header() {
    let site = "$ROOT/examples/sites/ingress.yaml";
    let given = "--required-resources $ROOT/examples/ingress-origin.yaml";
    assert!(
        cli(&format!("render {site} --settled"), &[])
            .out
            .contains("domainName: placeholder-")
    );
    assert!(
        cli(&format!("render {site} --settled {given}"), &[])
            .out
            .contains("domainName: k8s-web-store-")
    );

    let mut old = read("examples/sites/ingress.yaml");
    old["spec"]["parameters"]["loadBalancer"] = json!({"ingressName": "store"});
    let run = cli(
        &format!("diff old.json {site} {given}"),
        &[("old.json", old.to_string().as_bytes())],
    );
    assert!(run.out.starts_with("1 of 1 sites redeploy"), "{}", run.out);
    assert!(!run.out.contains("replace-this"), "{}", run.out);
}
