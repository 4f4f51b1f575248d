//! A firewall, alarms and signing keys come, change and go, with no moment in which a guard is missing.

use serde_json::Value;

use crate::model::World;
use crate::model::aws::Thing;
use crate::support::rollout::{SITE, assert_failed, settle_serving};
use crate::support::*;

const NAME: &str = "a.example.com";
const ALARMS: &str = "{alarms: {topicARN: 'arn:aws:sns:us-east-1:111122223333:pager'}}";
const PAID: &str =
    "{cacheBehaviors: [{pathPattern: /paid/*, targetOriginID: s3Origin, signedBy: {secretName: download-keys}}]}";

/// The settings of each thing of this kind in AWS.
fn in_aws<'a>(world: &'a World, wanted: &str) -> Vec<&'a Value> {
    let of_kind = |thing: &'a Thing| match thing {
        Thing::Settings { kind, settings } if kind == wanted => Some(settings),
        _ => None,
    };
    world.aws.things.values().filter_map(of_kind).collect()
}

fn site_with(provider: &str, change: &str) -> World {
    let mut world = World::of(provider, SITE);
    world.edit(change);
    world
}

fn settled_with(provider: &str, change: &str) -> World {
    let mut world = site_with(provider, change);
    world.settle();
    assert!(world.is_ready(), "{provider}: {:?}", world.last.conditions);
    world
}

fn assert_has_a_web_acl(world: &World) {
    for distribution in world.aws.distributions.values() {
        assert_ne!(text(&distribution.config["webACLID"]), "");
    }
    assert_eq!(world.aws.deletions_in_use, [""; 0]);
}

#[test]
fn a_site_always_has_its_firewall_or_its_web_acl() {
    for provider in WITH_FUNCTIONS {
        let mut world = site_with(provider, "{firewall: {blockIPs: [192.0.2.7]}}");
        world.settle_with(assert_has_a_web_acl);
        for (edit, updates, sets) in [
            (
                "{firewall: {allowIPs: [203.0.113.0/24, '2001:db8::/32'], managedRules: [Common]}}",
                0,
                3,
            ),
            ("{firewall: {blockIPs: [], mode: Count}}", 0, 2),
            ("{firewall: null, webACLID: $WEB_ACL}", 1, 0),
            ("{firewall: {rateLimit: 100}, webACLID: null}", 1, 0),
        ] {
            world.edit(edit);
            assert_eq!(
                world.settle_with(assert_has_a_web_acl).updates,
                updates,
                "{provider} {edit}"
            );
            assert!(world.is_ready(), "{provider} {edit}: {:?}", world.last.conditions);
            assert_eq!(in_aws(&world, "IPSet").len(), sets, "{provider} {edit}");
            world.assert_quiet(2, edit);
        }
    }
}

#[test]
fn an_allow_list_stays_until_the_guard_that_replaces_it_is_deployed() {
    const OFFICE: &str = "{firewall: {allowIPs: [203.0.113.0/24], rateLimit: 100}, release: {name: '1'}}";
    for provider in [UPJET, ACK] {
        let mut world = settled_with(provider, OFFICE);
        world.edit("{firewall: {allowIPs: null}, basicAuth: {secretName: late}, release: {name: '2'}}");
        let is_open = |world: &World| in_aws(world, "WebACL")[0]["defaultAction"].get("allow").is_some();
        world.settle_with(|world| assert!(!is_open(world), "{provider}: the password's Secret is missing"));

        world.secrets.insert("late".into(), login("late", "secret"));
        world.settle_with(|world| {
            let edge = &world.aws.distributions.values().next().unwrap().edge;
            let code = world.aws.code_on_request(&edge["defaultCacheBehavior"]).unwrap();
            let has_the_password = code.contains("401") && !world.is_code_arriving();
            assert!(has_the_password || !is_open(world), "{provider}");
        });
        assert!(
            world.is_ready() && is_open(&world),
            "{provider}: {:?}",
            world.last.conditions
        );
        assert_eq!(in_aws(&world, "IPSet").len(), 0, "{provider}");
        world.assert_quiet(2, provider);
    }
}

#[test]
fn new_behaviors_wait_for_the_rules_of_the_same_edit() {
    for provider in WITH_FUNCTIONS {
        let mut world = settled_with(provider, "{firewall: {blockIPs: [192.0.2.7]}}");
        world.aws.faults.firewall_updates_are_denied = true;
        world.edit(
            "{firewall: {blockIPs: [192.0.2.8]}, cacheBehaviors: [{pathPattern: /new/*, targetOriginID: s3Origin}]}",
        );
        for _ in 0..8 {
            world.round();
            assert!(
                !world.is_ready() && !world.live().to_string().contains("/new/*"),
                "{provider}"
            );
        }
        assert_failed(&world, "firewall: AccessDenied");
        assert_eq!(
            in_aws(&world, "IPSet").len(),
            2,
            "{provider}: the old list is still in use"
        );

        world.aws.faults.firewall_updates_are_denied = false;
        assert_eq!(settle_serving(&mut world, NAME).updates, 1, "{provider}");
    }
}

#[test]
fn upjet_sends_the_rules_again_after_a_restore() {
    let mut world = settled_with(UPJET, "{firewall: {managedRules: [Common]}}");
    for thing in world.aws.things.values_mut() {
        if let Thing::Settings { settings, .. } = thing {
            settings["ruleJson"] = "[]".into();
        }
    }
    let has_rules = |world: &World| in_aws(world, "WebACL")[0]["ruleJson"] != "[]";
    world.settle();
    assert!(!has_rules(&world), "the manual says that this is not undone");

    world.restore_from_backup();
    let cost = world.settle_with(|world| assert!(has_rules(world) || !world.is_ready()));
    assert!(world.is_ready() && cost.updates == 0, "{cost:?}");
}

#[test]
fn alarms_follow_the_certificate() {
    for provider in WITH_FUNCTIONS {
        let mut world = settled_with(provider, ALARMS);
        world.edit("{aliases: [b.example.com]}");
        world.settle_with(|world| assert_eq!(in_aws(world, "MetricAlarm").len(), 2));
        let certificate = text(&world.live()["viewerCertificate"]["acmCertificateARN"]);
        let alarms = in_aws(&world, "MetricAlarm");
        assert!(
            alarms.iter().any(|alarm| alarm.to_string().contains(certificate)),
            "{provider}"
        );

        world.edit("{alarms: {topicARN: null}}");
        assert_eq!(
            (world.settle().updates, in_aws(&world, "MetricAlarm").len()),
            (0, 0),
            "{provider}"
        );
    }
}

#[test]
fn a_site_is_served_without_its_alarms_and_says_so() {
    for provider in WITH_FUNCTIONS {
        let mut denied = site_with(provider, ALARMS);
        denied.aws.faults.alarms_are_denied = true;
        let mut without_provider = site_with(provider, ALARMS);
        without_provider
            .missing_definitions
            .push(format!("metricalarms.cloudwatch.{provider}"));
        for (mut world, words) in [(denied, "AccessDenied"), (without_provider, "alarms is left out")] {
            for _ in 0..25 {
                world.round();
            }
            world.aws.serves(NAME).unwrap();
            assert_failed(&world, words);
            let is_composed = world.last.keys().contains(&"alarm-server-errors");
            assert_eq!(is_composed, world.missing_definitions.is_empty(), "{provider}");
        }
    }
}

fn give_keys(world: &mut World, numbers: &[u8]) {
    let values = Vec::from_iter(
        numbers
            .iter()
            .map(|number| (format!("key-{number}"), public_key(*number))),
    );
    let values = Vec::from_iter(values.iter().map(|(name, value)| (name.as_str(), value.as_str())));
    world.secrets.insert("download-keys".into(), keys_secret(&values));
}

/// The names in the status. Each has to be in the group, since a signer may use it at once.
fn listed_keys(world: &World) -> Vec<&str> {
    let listed = items(&world.site["status"]["signingKeys"]);
    for key in listed {
        assert!(
            items(&in_aws(world, "KeyGroup")[0]["items"]).contains(&key["id"]),
            "{key}"
        );
    }
    listed.iter().map(|key| text(&key["name"])).collect()
}

#[test]
fn keys_rotate_without_a_deployment_and_leave_nothing() {
    for provider in [UPJET, UPJET_CLUSTER] {
        let mut world = site_with(provider, PAID);
        give_keys(&mut world, &[1]);
        world.settle();
        for (keys, stays, wanted) in [
            (&[1, 2][..], "key-1", &["key-1", "key-2"][..]),
            (&[2], "key-2", &["key-2"]),
        ] {
            give_keys(&mut world, keys);
            let cost = world.settle_with(|world| assert!(listed_keys(world).contains(&stays)));
            assert_eq!((cost.updates, &listed_keys(&world)[..]), (0, wanted), "{provider}");
            assert_eq!(in_aws(&world, "PublicKey").len(), keys.len());
        }
        world.edit("{cacheBehaviors: null}");
        world.settle();
        assert_eq!(in_aws(&world, "PublicKey").len() + in_aws(&world, "KeyGroup").len(), 0);
        assert_eq!(world.aws.deletions_in_use, [""; 0]);
    }
}

#[test]
fn a_missing_secret_admits_nobody_new_and_removes_nothing() {
    let mut new_site = site_with(UPJET, PAID);
    new_site.secrets.clear();
    new_site.settle();
    assert!(new_site.aws.distributions.is_empty() && !new_site.is_ready());

    let mut world = settled_with(UPJET, PAID);
    let things = world.aws.things.clone();
    world.secrets.clear();
    world.edit("{defaultCacheBehavior: {signedBy: {secretName: download-keys}}}");
    world.settle_with(|world| assert_eq!(listed_keys(world), ["first"]));
    assert_eq!(world.aws.things, things);
    assert_eq!(
        world.live()["defaultCacheBehavior"]["trustedKeyGroups"]["enabled"],
        true
    );
    assert!(world.condition("Deployed").message.contains("download-keys"));
}

#[test]
fn a_key_is_the_same_however_it_was_saved() {
    let mut world = settled_with(UPJET, PAID);
    let clean = public_key(1);
    for saved in [
        clean.replace('\n', "\r\n"),
        clean.trim().to_owned(),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\n  "),
        clean.replace('\n', " "),
    ] {
        world
            .secrets
            .insert("download-keys".into(), keys_secret(&[("first", &saved)]));
        assert_eq!(world.settle().writes, 0, "{saved:?}: {:?}", world.last.conditions);
    }
}

#[test]
fn anything_but_a_public_key_is_refused_and_not_shown() {
    let key = public_key(9);
    let content = &key.lines().nth(2).unwrap()[..20];
    for (value, words) in [
        (key.replace("PUBLIC", "PRIVATE"), "holds a private key"),
        (
            format!("{}{}", public_key(1), key.replace("PUBLIC", "EC PRIVATE")),
            "holds a private key",
        ),
        (key.replace("PUBLIC KEY", "CERTIFICATE"), "is not one public key in PEM"),
        (format!("{key}{key}"), "is not one public key in PEM"),
        (key.replace("MFkw", "MHYw"), "is not a key that CloudFront takes"),
    ] {
        let mut world = settled_with(UPJET, PAID);
        let things = world.aws.things.clone();
        world
            .secrets
            .insert("download-keys".into(), keys_secret(&[("slip", &value)]));
        world.settle();
        let refusal = world.last.fatal().unwrap();
        assert!(
            refusal.contains(&format!("\"slip\" in the Secret \"download-keys\" {words}")),
            "{refusal}"
        );
        assert!(!format!("{:?} {:?}", world.last.conditions, world.events).contains(content));
        assert_eq!(world.aws.things, things);
    }
}

#[test]
fn what_a_dropped_resource_refers_to_stays_until_that_resource_is_gone() {
    let firewall = (
        "{firewall: {blockIPs: [192.0.2.7]}}",
        "{firewall: null}",
        "WebACL",
        "IPSet",
    );
    let signing = (PAID, "{cacheBehaviors: null}", "KeyGroup", "PublicKey");
    for (provider, (with, without, referrer, target)) in [(UPJET, firewall), (ACK, firewall), (UPJET_CLUSTER, signing)]
    {
        let mut world = site_with(provider, with);
        give_keys(&mut world, &[1]);
        world.settle();

        world.aws.faults.deletions_are_denied = true;
        world.edit(without);
        for _ in 0..12 {
            world.round();
        }
        let is_being_deleted = |kind: &str| world.terminating.values().any(|object| object["kind"] == kind);
        assert!(is_being_deleted(referrer), "{provider} {referrer}");
        assert!(!is_being_deleted(target), "{provider} {target}");
        assert!(world.is_ready(), "{provider}: {:?}", world.last.conditions);

        world.aws.faults.deletions_are_denied = false;
        assert_eq!(world.settle().updates, 0, "{provider}");
        assert_eq!(in_aws(&world, referrer).len() + in_aws(&world, target).len(), 0);
        assert_eq!(world.aws.deletions_in_use, [""; 0]);
        let distribution = world.cluster.get("distribution").unwrap();
        assert!(!distribution["metadata"]["annotations"].to_string().contains("leaving"));
    }
}
