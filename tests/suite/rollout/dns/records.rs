//! Names that have records already, and records that Route 53 will not delete.

use serde_json::{Value, json};

use crate::model::World;
use crate::model::aws::Thing;
use crate::support::call::composite_status;
use crate::support::effort::sample;
use crate::support::rollout::{SITE, assert_failed, settle_serving};
use crate::support::*;

const A: &str = "A a.example.com";
const AAAA: &str = "AAAA a.example.com";

fn record(value: &str) -> Thing {
    Thing::Record { value: value.into() }
}

#[test]
fn provider_aws_names_the_record_that_it_has_replaced() {
    for (why, value, evaluates, named) in [
        (
            "its TTL and values are copied into the spec",
            "192.0.2.1",
            false,
            "192.0.2.1",
        ),
        (
            "its health evaluation is copied",
            "old.elb.amazonaws.com",
            true,
            "an alias",
        ),
        ("nothing is copied", "old.elb.amazonaws.com", false, "an alias"),
    ] {
        let mut world = World::of(PROVIDER_AWS, SITE);
        world.edit("{replaceRecords: true}");
        world.aws.put(A, Thing::Record { value: value.into() });
        world.aws.evaluating_records.extend(evaluates.then(|| A.to_owned()));
        world.settle_with(|world| assert!(world.aws.things.contains_key(A), "{why}"));
        assert_eq!(world.aws.serves("a.example.com"), Ok(()), "{why}");
        let deployed = world.condition("Deployed");
        assert!(deployed.is_true(), "{why}: {deployed:?}");
        assert_eq!(
            deployed.message,
            format!("replaced the A record of a.example.com, which was {named}"),
            "{why}"
        );
        world.assert_quiet(5, why);
    }
    assert_eq!(World::running(PROVIDER_AWS, SITE).condition("Deployed").message, "");
}

fn a_record_that_points_elsewhere_is_left_alone_until_it_may_be_replaced(provider: &str) {
    for value in ["192.0.2.1", "other.cloudfront.net"] {
        let mut world = World::of(provider, SITE);
        world.aws.put(A, record(value));
        world.settle_with(|world| assert_eq!(world.aws.things[A], record(value)));
        assert_failed(&world, "replaceRecords");
        assert_failed(&world, "a.example.com");
        assert!(
            !world.aws.things.contains_key(AAAA),
            "visitors would be split between two sites"
        );
        assert!(text(&world.site["status"]["url"]).ends_with(".cloudfront.net"));
        world.assert_quiet(3, value);

        world.edit("{replaceRecords: true}");
        world.settle_with(|world| assert!(world.aws.things.contains_key(A)));
        assert_eq!(settle_serving(&mut world, "a.example.com").updates, 0);
        world.edit("{replaceRecords: null}");
        assert_eq!(settle_serving(&mut world, "a.example.com").updates, 0);
    }
}

fn giving_up_a_name_leaves_the_record_that_was_never_ours(provider: &str) {
    let mut world = World::of(provider, SITE);
    world.aws.put(A, record("192.0.2.1"));
    world.settle();
    world.edit("{domain: null}");
    world.settle();
    assert!(world.is_ready(), "{:?}", world.last.conditions);
    assert_eq!(world.aws.things.get(A), Some(&record("192.0.2.1")));
}

/// A site that has adopted a distribution for a.example.com, and is about to get a zone.
fn adopted(provider: &str) -> World {
    let described = "{domain: a.example.com, certificateARN: $CERTIFICATE, loadBalancer: {endpoint: lb.example.com}}";
    let made = World::running(provider, described);
    let mut world = World::of(provider, described);
    world.aws.seed("EADOPTED", made.live().clone());
    world.edit("{distributionID: EADOPTED, managementPolicies: ['*'], zone: example.com}");
    world
}

fn an_adopted_site_leaves_a_record_that_points_elsewhere(provider: &str) {
    let mut world = adopted(provider);
    world.aws.put(A, record("192.0.2.1"));
    world.settle();
    assert_failed(&world, "replaceRecords");
    assert_eq!(world.aws.things[A], record("192.0.2.1"));
}

#[test]
fn a_record_that_points_here_already_is_taken_over() {
    for provider in [PROVIDER_AWS, UPJET, UPJET_CLUSTER] {
        let mut world = World::running(
            provider,
            "{domain: a.example.com, certificateARN: $CERTIFICATE, bucket: {}}",
        );
        let host = text(&world.site["status"]["domainName"]).to_owned();
        world.aws.put(A, record(&host));
        world.edit("{zone: example.com}");
        settle_serving(&mut world, "a.example.com");
        assert_eq!(world.aws.things.get(AAAA), Some(&record(&host)), "{provider}");
        assert_eq!(world.condition("Deployed").message, "", "{provider}");
        assert!(
            world.cluster.keys().iter().all(|key| !key.starts_with("lookup-")),
            "{provider}"
        );
    }
}

#[test]
fn an_aaaa_record_that_points_elsewhere_holds_back_the_a_record_too() {
    for provider in [PROVIDER_AWS, UPJET] {
        let mut world = World::of(provider, SITE);
        world.aws.put(AAAA, record("2001:db8::1"));
        world.settle();
        assert_failed(&world, "the AAAA record of a.example.com points at 2001:db8::1");
        assert!(!world.aws.things.contains_key(A), "{provider}");

        world.aws.things.remove(AAAA);
        world.settle();
        assert_eq!(settle_serving(&mut world, "a.example.com").updates, 0, "{provider}");
    }
}

#[test]
fn a_lookup_never_puts_back_a_record_that_its_owner_changes() {
    for provider in [PROVIDER_AWS, UPJET] {
        let mut world = World::of(provider, SITE);
        world.aws.put(A, record("192.0.2.1"));
        world.settle();
        world.aws.put(A, record("192.0.2.2"));
        world.settle_with(|world| assert_eq!(world.aws.things[A], record("192.0.2.2"), "{provider}"));
        assert_failed(&world, "replaceRecords");
    }
}

#[test]
fn with_isolated_tenants_only_the_platform_replaces_records() {
    for (why, defaults, is_refused) in [
        ("the tenant alone asks", "{}", true),
        ("the platform has said so", "{replaceRecords: true}", false),
    ] {
        let mut world = World::of(UPJET, SITE);
        patch(
            &mut world.input,
            &yaml(&format!("{{isolateTenants: true, defaults: {defaults}}}")),
        );
        world.edit("{replaceRecords: true}");
        let refusal = world.run_pipeline().fatal().map(str::to_owned);
        assert_eq!(
            refusal.as_ref().is_some_and(|text| text.contains("isolateTenants")),
            is_refused,
            "{why}"
        );
        assert_eq!(refusal.is_some(), is_refused, "{why}: {refusal:?}");
    }
}

fn a_name_stays_until_route_53_has_deleted_its_records(provider: &str) {
    for edit in ["{domain: null}", "{enabled: false}"] {
        let mut world = World::running(provider, SITE);
        world.aws.faults.deletions_are_denied = true;
        world.edit(edit);
        for _ in 0..8 {
            world.round();
        }
        assert_eq!(world.aws.serves("a.example.com"), Ok(()), "{edit}");
        assert_failed(&world, "cannot be removed: AccessDenied");
        world.aws.faults.deletions_are_denied = false;
        assert_eq!(world.settle().updates, 1, "{edit}");
        assert!(world.is_ready(), "{edit}");
        assert!(!world.aws.things.contains_key(A), "{edit}");
        assert_eq!(world.last.requirements, None, "{edit}");
    }
}

fn a_name_that_comes_back_gets_its_records_again(provider: &str) {
    for rounds in sample(1, provider, 0..4) {
        let mut world = World::running(provider, SITE);
        world.aws.faults.deletions_are_denied = true;
        world.edit("{domain: null}");
        world.compose();
        for _ in 0..rounds {
            world.round();
        }
        world.edit("{domain: a.example.com}");
        world.round();
        world.aws.faults.deletions_are_denied = false;
        world.settle();
        assert_eq!(
            settle_serving(&mut world, "a.example.com").updates,
            0,
            "after {rounds} rounds"
        );
    }
}

crate::on_each_provider!(
    a_record_that_points_elsewhere_is_left_alone_until_it_may_be_replaced,
    giving_up_a_name_leaves_the_record_that_was_never_ours,
    an_adopted_site_leaves_a_record_that_points_elsewhere,
    a_name_stays_until_route_53_has_deleted_its_records,
    a_name_that_comes_back_gets_its_records_again
);

#[test]
fn the_lookups_of_a_site_at_the_limit_of_names_do_not_count_beside_its_records() {
    let names: Vec<_> = (0..240).map(|index| format!("n{index}.example.com")).collect();
    let site = website(UPJET, json!({"aliases": names, "zone": ZONE, "bucket": {}})).to_string();
    let rendered = cli("render site.json --settled", &[("site.json", site.as_bytes())]);
    assert_eq!(rendered.code, 0, "{}", rendered.err);
    assert_eq!(rendered.out.matches("type: AAAA").count(), 240);
}

fn addressed_names(world: &World) -> Vec<&str> {
    world
        .aws
        .things
        .keys()
        .filter_map(|thing| thing.strip_prefix("A "))
        .collect()
}

fn with_a_zone_id(site: &str) -> World {
    let mut world = World::of(ACK, site);
    world.edit(&format!("{{zone: {ZONE}, bucket: {{}}, certificateARN: $CERTIFICATE}}"));
    world.input["zones"] = Value::Null;
    world.settle();
    world
}

#[test]
fn a_public_suffix_is_no_zone() {
    let world = with_a_zone_id("{domain: shop.example.ne.jp, aliases: [other.ne.jp]}");
    assert_eq!(addressed_names(&world), ["shop.example.ne.jp"]);
    assert_eq!(composite_status(&world.last)["dnsRecords"][0]["name"], "other.ne.jp");
}

#[test]
fn a_new_first_alias_does_not_rename_the_zone() {
    let mut world = with_a_zone_id("{aliases: [shop.example.com]}");
    world.edit("{aliases: [a.example.org, shop.example.com]}");
    world.settle();
    assert_eq!(addressed_names(&world), ["shop.example.com"]);
}
