//! The whole site, from its first call to its deletion.

use serde_json::{Value, json};

use crate::model::World;
use crate::model::aws::Thing;
use crate::model::ids::validation_record;
use crate::support::rollout::{GUARDED, SITE, bucket_policy, delete_site, settle_serving, things};
use crate::support::*;

fn a_new_site_gets_its_records_only_once_it_works(provider: &str) {
    let mut world = World::of(provider, SITE);
    let cost = world.settle_with(|world| {
        let is_addressed = world.aws.things.contains_key("A a.example.com");
        assert!(is_addressed || !world.is_ready());
        assert!(!is_addressed || world.aws.serves("a.example.com").is_ok());
        assert!(world.is_ready() || world.condition("Deployed").message.starts_with("waiting for "));
    });
    assert!(cost.updates <= 2, "{cost:?} {:?}", world.events);
    assert_eq!(cost.events, 0, "{cost:?} {:?}", world.events);
    assert!(
        world.aws.things.contains_key("AAAA a.example.com"),
        "{cost:?} {:?}",
        world.events
    );
    assert_eq!(world.aws.serves("a.example.com"), Ok(()));
    assert_eq!(text(&world.site["status"]["url"]), "https://a.example.com");
    assert!(bucket_policy(&world).contains("s3:GetObject"));
    assert!(bucket_policy(&world).contains("s3:ListBucket"));
}

fn the_bucket_is_never_listable_through_the_site(provider: &str) {
    let mut world = World::running(provider, SITE);
    world.edit("{defaultRootObject: ''}");
    settle_serving(&mut world, "a.example.com");
    assert!(!bucket_policy(&world).contains("ListBucket"));
}

fn status_gives_the_statement_for_a_bucket_that_is_not_ours(provider: &str) {
    let world = World::running(provider, "{bucket: {name: theirs}}");
    let bucket = &world.site["status"]["buckets"][0];
    let statement: Value = serde_json::from_str(text(&bucket["policyStatement"])).unwrap();
    let reader = if provider == PROVIDER_AWS {
        &bucket["accessID"]
    } else {
        &world.site["status"]["distributionARN"]
    };
    assert!(statement.to_string().contains(text(reader)), "{statement}");
    assert_eq!(statement["Resource"][0], "arn:aws:s3:::theirs/*", "{statement}");
    assert!(!world.aws.things.contains_key("theirs"));
}

fn with_no_zone_status_lists_the_records(provider: &str) {
    let mut world = World::of(provider, "{domain: a.example.com, bucket: {}}");
    world.settle();
    let records = world.site["status"]["dnsRecords"].clone();
    let [name, value] = ["name", "value"].map(|field| text(&records[0][field]));
    assert_eq!(
        validation_record("a.example.com"),
        (format!("{name}."), format!("{value}."))
    );
    assert!(!world.is_ready());
    assert!(world.condition("Deployed").message.contains(name));
    assert_eq!(&records[1]["name"], &json!("a.example.com"));
    assert_eq!(&records[1]["value"], &world.site["status"]["domainName"]);
    world
        .aws
        .put(&format!("CNAME {name}"), Thing::Record { value: value.into() });
    world.settle();
    assert!(world.is_ready());
}

fn the_old_certificate_serves_until_the_new_one_is_issued(provider: &str) {
    let mut world = World::running(provider, SITE);
    world.edit("{aliases: ['*.a.example.com']}");
    assert_eq!(settle_serving(&mut world, "a.example.com").updates, 1);
    assert_eq!(
        things(&world, |thing| matches!(thing, Thing::Certificate { .. })).len(),
        1
    );
    assert_eq!(
        world.aws.things.keys().filter(|name| name.starts_with("CNAME")).count(),
        1,
        "a name and its wildcard share a record"
    );
    assert!(world.aws.deletions_in_use.is_empty());
}

fn a_dropped_name_loses_its_records_first(provider: &str) {
    let mut world = World::running(provider, SITE);
    world.edit("{domain: b.example.com}");
    world.settle_with(|world| {
        let is_addressed = world.aws.things.contains_key("A a.example.com");
        assert_eq!(
            world
                .aws
                .serves(if is_addressed { "a.example.com" } else { "b.example.com" }),
            Ok(())
        );
    });
    assert_eq!(world.aws.serves("b.example.com"), Ok(()));
    assert!(!world.aws.things.contains_key("A a.example.com"));
}

fn removing_the_zone_keeps_the_records(provider: &str) {
    let mut world = World::running(provider, SITE);
    world.edit("{zone: null}");
    settle_serving(&mut world, "a.example.com");
    world.edit("{zone: unlisted.org}");
    world.compose();
    assert!(world.last.fatal().unwrap().contains("the site has records"));
}

fn a_site_moves_to_another_bucket_and_access_without_a_gap(provider: &str) {
    let mut world = World::running(provider, SITE);
    let generated = world.site["status"]["buckets"][0]["name"].clone();
    world.edit(&format!(
        "{{bucket: {{name: {generated}, create: true, deletionPolicy: Delete}}}}"
    ));
    assert_eq!(
        settle_serving(&mut world, "a.example.com").updates,
        0,
        "stating the generated name changes nothing"
    );
    let mut follow = |edit: &str| {
        world.edit(edit);
        let cost = settle_serving(&mut world, "a.example.com");
        assert_eq!(cost.updates, 1, "{edit}");
        assert_eq!(world.aws.serves("a.example.com"), Ok(()), "{edit}");
    };
    follow("{bucket: {originAccessIdentityID: E1SHARED}}");
    follow("{bucket: {name: site-next}}");
    assert!(!world.aws.things.contains_key(text(&generated)));
    assert!(things(&world, |thing| *thing == Thing::Access).is_empty());
}

/// https://github.com/crossplane-contrib/provider-aws/issues/1622
fn a_disabled_site_is_deleted_without_a_trace(provider: &str) {
    let Example { site, input, .. } = example(provider, "tear-down");
    let mut world = World::new(site, input);
    world.edit("{enabled: true}");
    world.settle();
    world.edit("{enabled: false}");
    world.settle_with(|world| {
        assert!(world.live()["enabled"] == true || !world.aws.things.contains_key("A pr-412.example.com"))
    });
    assert!(world.is_ready());
    assert_eq!(world.condition("Deployed").reason, "Disabled");
    assert!(world.live()["enabled"] == false);
    delete_site(&mut world);
    assert!(world.terminating.is_empty());
    assert!(world.aws.distributions.is_empty());
    assert!(
        world.aws.things.keys().all(|name| name.starts_with("CNAME _")),
        "{:?}",
        world.aws.things
    );
}

fn without_delete_the_site_outlives_its_website(provider: &str) {
    for policies in [
        "[Observe, Create, Update]",
        "[Observe, Create, Update, LateInitialize]",
        "[Observe]",
    ] {
        let mut world = World::running(provider, SITE);
        let keys = world.cluster.keys();
        world.edit(&format!("{{managementPolicies: {policies}}}"));
        assert_eq!(settle_serving(&mut world, "a.example.com").updates, 0, "{policies}");
        assert_eq!(world.cluster.keys(), keys, "{policies}");
        world.assert_quiet(3, policies);
        delete_site(&mut world);
        assert_eq!(world.aws.serves("a.example.com"), Ok(()), "{policies}");
        assert_eq!(world.terminating.len(), 0, "{policies}");
    }
}

fn all_fifteen_policy_sets_are_mapped_and_no_other(provider: &str) {
    const SUPPORTED: [&str; 15] = [
        "*", "", "O", "OC", "OU", "OD", "OL", "OCU", "OCD", "OCL", "OUL", "OCUD", "OCUL", "OCDL", "OCUDL",
    ];
    let names = ["Observe", "Create", "Update", "Delete", "LateInitialize", "*"];
    let mut world = World::running(provider, SITE);
    for bits in 0..64 {
        let actions: Vec<_> = names
            .iter()
            .enumerate()
            .filter(|(bit, _)| bits >> bit & 1 == 1)
            .map(|(_, name)| *name)
            .collect();
        let set: String = actions.iter().map(|name| &name[..1]).collect();
        world.site["spec"]["parameters"]["managementPolicies"] = json!(actions);
        let response = world.run_pipeline();
        let is_supported =
            SUPPORTED.contains(&&*set) && !(provider == ACK && ["", "OC", "OD", "OCD", "OCL", "OCDL"].contains(&&*set));
        assert_eq!(
            response.fatal().is_none(),
            is_supported,
            "{set}: {:?}",
            response.fatal()
        );
        if !is_supported {
            continue;
        }
        assert_eq!(response.keys(), world.cluster.keys(), "{set} keeps every resource");
        let sent = response.resource("distribution");
        let policies = &sent["spec"]["managementPolicies"];
        let annotations = &sent["metadata"]["annotations"];
        match (provider, set.as_str()) {
            (ACK, _) => {
                assert_eq!(
                    annotations["services.k8s.aws/deletion-policy"] == "delete",
                    set.contains(['D', '*']),
                    "{set}"
                );
                assert_eq!(
                    annotations["services.k8s.aws/read-only"] == "true",
                    !set.contains(['U', '*']),
                    "{set}"
                );
            }
            (PROVIDER_AWS, "*" | "OCUL") => {
                assert_eq!(
                    (policies, sent["spec"]["deletionPolicy"] == "Orphan"),
                    (&Value::Null, set != "*")
                )
            }
            (_, "*") => assert_eq!(*policies, json!(names[..4])),
            _ => assert_eq!(*policies, json!(actions)),
        }
        assert_eq!(
            response.condition("Valid").message.contains("merges AWS's state"),
            provider.contains("upbound") && set.contains('L'),
            "{set}"
        );
    }
}

fn tags_of_others_cause_nothing(provider: &str) {
    let mut world = World::running(provider, SITE);
    world.edit("{tags: {Team: web}}");
    assert_eq!(world.settle().updates, 0);
    for key in world.cluster.keys() {
        let sent = world.last.resource(&key);
        let takes_tags = matches!(text(&sent["kind"]), "Bucket" | "Certificate")
            || (key == "distribution" && provider != PROVIDER_AWS);
        assert_eq!(sent.to_string().contains("Team"), takes_tags, "{key}");
        assert!(!sent["spec"].to_string().contains("crossplane-name"));
    }
    for live in world.aws.distributions.values_mut() {
        live.tags.insert("aws:cloudformation:stack".into(), "a".into());
    }
    world.assert_quiet(5, "a system tag");
    assert!(world.condition("Stable").is_true());
}

fn a_distribution_deleted_by_hand_is_made_again(provider: &str) {
    let mut world = World::running(provider, SITE);
    world.cluster.delete("distribution");
    world.restart_providers();
    world.aws.distributions.clear();
    world.settle_with(|world| assert!(world.aws.things.contains_key("A a.example.com")));
    assert!(world.is_ready());
    assert!(world.aws.serves("a.example.com").is_ok());
}

fn a_move_is_refused_with_the_safe_steps(provider: &str) {
    for (edit, wanted) in [
        ("{distributionID: EOTHER}", "distributionID: "),
        ("{bucket: {region: eu-west-1}}", "buckets cannot move"),
        ("{providerConfigRef: {name: other}}", "providerConfigRef: "),
    ] {
        let mut world = World::running(provider, SITE);
        world.edit(edit);
        assert!(
            world
                .run_pipeline()
                .fatal()
                .is_some_and(|message| message.contains(wanted)),
            "{edit}"
        );
    }
}

crate::on_each_provider!(
    a_new_site_gets_its_records_only_once_it_works,
    the_bucket_is_never_listable_through_the_site,
    status_gives_the_statement_for_a_bucket_that_is_not_ours,
    with_no_zone_status_lists_the_records,
    the_old_certificate_serves_until_the_new_one_is_issued,
    a_dropped_name_loses_its_records_first,
    removing_the_zone_keeps_the_records,
    a_site_moves_to_another_bucket_and_access_without_a_gap,
    a_disabled_site_is_deleted_without_a_trace,
    without_delete_the_site_outlives_its_website,
    all_fifteen_policy_sets_are_mapped_and_no_other,
    tags_of_others_cause_nothing,
    a_distribution_deleted_by_hand_is_made_again,
    a_move_is_refused_with_the_safe_steps,
);

#[test]
fn a_code_change_is_published_and_redeploys_nothing() {
    for provider in [UPJET_CLUSTER, UPJET, ACK] {
        let mut world = World::running(provider, SITE);
        world.edit(GUARDED);
        assert_eq!(settle_serving(&mut world, "a.example.com").updates, 1);
        let keys = world.cluster.keys().len();
        world.edit("{functions: [{name: auth, code: 'function handler(e) { return 2 }'}]}");
        assert_eq!(settle_serving(&mut world, "a.example.com").updates, 0);
        assert_eq!(world.cluster.keys().len(), keys);
        assert_eq!(
            things(
                &world,
                |thing| matches!(thing, Thing::Function { live: Some(code), .. } if code.contains('2'))
            )
            .len(),
            1
        );
    }
}

#[test]
fn the_old_domain_redirects_only_once_the_new_one_answers() {
    let mut world = World::running(UPJET, SITE);
    world.edit("{domain: b.example.com, redirectFrom: [a.example.com]}");
    world.settle_with(|world| {
        world.aws.serves("a.example.com").unwrap();
        assert!(!world.live().to_string().contains("functionARN") || world.aws.serves("b.example.com").is_ok());
    });
    assert!(world.is_ready());
    assert!(world.live().to_string().contains("functionARN"));
}

#[test]
fn a_new_lambda_version_is_one_update() {
    for provider in [UPJET, ACK] {
        let Example { site, input, .. } = example(provider, "lambda-edge-login");
        let mut world = World::new(site, input);
        world.settle();
        world.site["spec"] = yaml(&world.site["spec"].to_string().replace("login:7", "login:8"));
        assert_eq!(settle_serving(&mut world, "handbook.example.com").updates, 1);
    }
}

#[test]
fn naming_late_initialize_warns_once_and_stable_names_what_it_merged() {
    let mut world = World::running(
        UPJET,
        "{bucket: {}, customErrorResponses: [{errorCode: 404}], managementPolicies: [Observe, Create, Update, Delete, LateInitialize]}",
    );
    assert_eq!(world.events.len(), 1, "{:?}", world.events);
    world.edit("{customErrorResponses: null}");
    world.settle();
    assert!(
        world
            .condition("Stable")
            .message
            .starts_with("spec.forProvider.customErrorResponse: provider has it merged into the spec")
    );
}

#[test]
fn without_late_initialize_a_restart_would_make_a_second_distribution() {
    let mut world = World::running(
        UPJET,
        "{loadBalancer: {endpoint: lb.example.com}, managementPolicies: [Observe, Create, Update]}",
    );
    let mut control = world.last.resource("distribution");
    patch(&mut control, &json!({"metadata": {"annotations": null}}));
    let mut control = World::passing_through(control);
    control.settle();
    for (world, distributions) in [(&mut world, 1), (&mut control, 2)] {
        world.restart_providers();
        world.settle();
        assert_eq!(world.aws.distributions.len(), distributions);
    }
}

#[test]
fn the_benchmark_request_is_a_settled_site() {
    let recorded = read("benches/settled-site.json");
    let request = crate::support::client::Request::new(&recorded["composite"], &recorded["input"]);
    let response = recorded["observed"]
        .as_object()
        .unwrap()
        .iter()
        .fold(request, |request, (key, object)| request.observing(key, object))
        .run();
    assert!(
        response.conditions.iter().all(|condition| condition.is_true()),
        "{:?}",
        response.keys()
    );
    assert_eq!(response.keys().len(), 12, "{:?}", response.keys());
    for (key, observed) in recorded["observed"].as_object().unwrap() {
        let desired = response.resource(key);
        for (name, value) in desired["metadata"]["annotations"].as_object().unwrap() {
            assert_eq!(&observed["metadata"]["annotations"][name], value, "{name} of {key}");
        }
    }
}

#[test]
fn a_protection_stays_while_its_replacement_waits() {
    let mut world = World::running(UPJET, "{bucket: {}, webACLID: $WEB_ACL}");
    world.aws.faults.publishing_fails = true;
    world.edit(GUARDED);
    world.edit("{webACLID: null}");
    world.settle();
    assert_eq!(world.live()["webACLID"], WEB_ACL);
}

#[test]
fn a_function_keeps_to_its_secret_when_the_inputs_namespace_changes() {
    let mut world = World::running(UPJET_CLUSTER, "{bucket: {}, routing: SinglePageApp}");
    world.input["namespace"] = "elsewhere".into();
    assert_eq!(world.settle().writes, 0);
}

#[test]
fn a_provider_config_that_never_worked_can_be_corrected() {
    let mut world = World::of(UPJET, "{bucket: {}, providerConfigRef: {name: typo}}");
    world.compose();
    world.edit("{providerConfigRef: {name: right}}");
    assert!(
        world.run_pipeline().fatal().is_some(),
        "it may be making them right now"
    );
    world.distort = Some(|object| object["status"] = json!({"conditions": [{"type": "Synced", "status": "False"}]}));
    assert_eq!(world.run_pipeline().fatal(), None);
}
