//! Records in another account, and records that external-dns writes.

use serde_json::json;

use crate::model::World;
use crate::support::call::assert_each_refused;
use crate::support::*;

fn with_external_dns(provider: &str) -> World {
    let mut world = World::of(provider, "{domain: a.example.com, bucket: {}}");
    world.input["dns"] = json!({"externalDNS": true});
    world
}

fn assert_whatever_resolves_is_served(world: &World) {
    for name in world.aws.things.keys().filter_map(|name| name.strip_prefix("A ")) {
        world.aws.serves(name).unwrap();
    }
}

fn external_dns_gets_the_records_in_the_safe_order(provider: &str) {
    let mut world = with_external_dns(provider);
    for (edit, name) in [("{}", "a.example.com"), ("{domain: b.example.com}", "b.example.com")] {
        world.edit(edit);
        world.settle_with(assert_whatever_resolves_is_served);
        assert!(world.is_ready(), "{:?}", world.last.conditions);
        assert!(
            world.site["status"].get("dnsRecords").is_none(),
            "{:?}",
            world.last.conditions
        );
        world.aws.serves(name).unwrap();
        assert_eq!(
            world
                .cluster
                .keys()
                .iter()
                .filter(|key| key.ends_with("-EXTERNAL"))
                .count(),
            2,
            "{edit}"
        );
        world.assert_quiet(3, edit);
    }
    world.edit("{enabled: false}");
    world.settle_with(assert_whatever_resolves_is_served);
    assert_eq!(world.condition("Deployed").reason, "Disabled");
    assert_eq!(world.aws.things.get("A b.example.com"), None);
}

fn a_name_stays_until_external_dns_has_read_its_removal(provider: &str) {
    let mut world = with_external_dns(provider);
    world.settle();
    world.aws.faults.external_dns_is_down = true;
    world.edit("{domain: null}");
    assert_eq!(world.settle_with(assert_whatever_resolves_is_served).updates, 0);
    assert!(
        world
            .condition("Deployed")
            .message
            .contains("to be read by external-dns"),
        "{:?}",
        world.last.conditions
    );
    world.edit("{domain: a.example.com}");
    world.aws.faults.external_dns_is_down = false;
    assert_eq!(world.settle().updates, 0);
    assert!(world.is_ready());
    assert_eq!(world.aws.serves("a.example.com"), Ok(()));
}

fn turning_external_dns_off_removes_no_record(provider: &str) {
    let mut world = with_external_dns(provider);
    world.settle();
    let keys = world.cluster.keys();
    world.input["dns"] = json!({});
    assert_eq!(world.settle().updates, 0);
    assert_eq!(world.cluster.keys(), keys);
    assert_eq!(world.aws.serves("a.example.com"), Ok(()));
}

crate::on_each_provider!(
    external_dns_gets_the_records_in_the_safe_order,
    a_name_stays_until_external_dns_has_read_its_removal,
    turning_external_dns_off_removes_no_record,
);

#[test]
fn external_dns_is_told_not_to_evaluate_the_health_of_a_distribution() {
    let mut world = with_external_dns(UPJET);
    world.settle();
    let endpoint = &world.last.resource("record-a-a.example.com-EXTERNAL")["spec"]["endpoints"][0];
    assert_eq!(
        endpoint["providerSpecific"],
        json!([{"name": "aws/evaluate-target-health", "value": "false"}])
    );
}

#[test]
fn a_zone_comes_before_external_dns() {
    let mut world = with_external_dns(UPJET);
    world.edit("{zone: example.com, aliases: [example.org]}");
    world.settle();
    let addresses: Vec<_> = world
        .cluster
        .keys()
        .into_iter()
        .filter(|key| key.starts_with("record-a-"))
        .collect();
    assert_eq!(
        addresses,
        [
            format!("record-a-a.example.com-{ZONE}"),
            "record-a-example.org-EXTERNAL".to_owned()
        ]
    );
}

fn config_of(world: &World, key: &str) -> String {
    text(&world.cluster.get(key).unwrap()["spec"]["providerConfigRef"]["name"]).to_owned()
}

#[test]
fn only_records_go_through_the_other_account() {
    for provider in [PROVIDER_AWS, UPJET, UPJET_CLUSTER] {
        let site = "{domain: a.example.com, zone: example.com, bucket: {}, providerConfigRef: {name: web}}";
        let mut world = World::running(provider, site);
        world.input["dns"] = yaml("{providerConfigRef: {name: dns}}");
        assert_eq!(world.settle().updates, 0, "{:?}", world.last.conditions);
        assert!(world.is_ready(), "{:?}", world.last.conditions);
        for key in world.cluster.keys() {
            assert_eq!(
                config_of(&world, &key),
                if key.starts_with("record-") { "dns" } else { "web" },
                "{key}"
            );
        }
        world.assert_quiet(3, provider);
    }
}

#[test]
fn the_records_of_an_old_zone_keep_the_account_that_can_delete_them() {
    let mut world = World::running(PROVIDER_AWS, "{domain: a.example.com, zone: example.com, bucket: {}}");
    patch(
        &mut world.input,
        &yaml("{zones: {example.com: ZMOVED}, dns: {providerConfigRef: {name: dns}}}"),
    );
    world.compose();
    assert_eq!(config_of(&world, "lookup-record-a-a.example.com-ZMOVED"), "dns");
    world.reconcile_all(false);
    world.compose();
    assert_eq!(config_of(&world, "record-a-a.example.com-ZMOVED"), "dns");
    assert_eq!(config_of(&world, &format!("record-a-a.example.com-{ZONE}")), "default");
}

#[test]
fn another_account_needs_a_provider_that_has_configurations() {
    assert_each_refused(
        ACK,
        "{dns: {providerConfigRef: {name: dns}}}",
        &[("", "input.dns.providerConfigRef: ACK has no")],
    );
    let with_kind = "{dns: {providerConfigRef: {name: dns, kind: ProviderConfig}}}";
    assert_each_refused(PROVIDER_AWS, with_kind, &[("", "input.dns.providerConfigRef.kind: ")]);
}

#[test]
fn a_site_without_delete_is_warned_that_its_records_still_go() {
    let mut world = with_external_dns(UPJET);
    for (edit, is_warned) in [("{}", false), ("{managementPolicies: [Observe]}", true)] {
        world.edit(edit);
        world.settle();
        assert_eq!(
            world.condition("Valid").message.contains("--cascade=orphan"),
            is_warned,
            "{edit}"
        );
    }
}
