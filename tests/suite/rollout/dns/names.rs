//! A change of names: the new ones are made before the old ones are broken.

use serde_json::json;

use crate::model::World;
use crate::model::aws::Thing;
use crate::support::effort::sample;
use crate::support::rollout::{SITE, assert_failed, settle_serving};
use crate::support::*;

const OLD: &str = "a.example.com";
const NEW: &str = "b.example.com";

fn url(world: &World) -> &str {
    text(&world.site["status"]["url"])
}

/// Settles, and in every round holds that `status.url` names a name that answers.
fn settle_with_a_working_url(world: &mut World) -> usize {
    let cost = world.settle_with(|world| {
        let name = url(world).trim_start_matches("https://");
        assert_eq!(world.aws.serves(name), Ok(()), "{:?}", world.last.conditions);
    });
    cost.updates
}

/// Gives the name to a distribution that is not the site's.
fn give_away(world: &mut World, name: &str) {
    let mut config = world.live().clone();
    patch(
        &mut config,
        &json!({"callerReference": "other", "enabled": false, "aliases": {"items": [name]}}),
    );
    world.aws.seed("EOTHER", config);
}

fn a_change_of_domain_has_no_gap_and_ends_as_a_new_site_would(provider: &str) {
    for external_dns in sample(1, provider, [false, true]) {
        let start = |domain: &str| {
            let mut world = World::of(provider, SITE);
            world.edit(&format!("{{domain: {domain}}}"));
            if external_dns {
                world.edit("{zone: null}");
                world.input["dns"] = json!({"externalDNS": true});
            }
            world.settle();
            world
        };
        let mut world = start(OLD);
        world.edit(&format!("{{domain: {NEW}}}"));
        assert_eq!(settle_with_a_working_url(&mut world), 2);
        assert!(world.is_ready(), "{:?}", world.last.conditions);
        assert_eq!(url(&world), format!("https://{NEW}"));
        assert_eq!(world.live()["aliases"]["items"], json!([NEW]));
        assert_eq!(world.cluster.keys(), start(NEW).cluster.keys());
        assert_eq!(world.aws.deletions_in_use, [""; 0]);
    }
}

fn the_old_name_stays_for_good_if_another_distribution_has_the_new_one(provider: &str) {
    let mut world = World::running(provider, SITE);
    give_away(&mut world, NEW);
    world.edit(&format!("{{domain: {NEW}}}"));
    for _ in 0..20 {
        world.round();
        assert_eq!(world.aws.serves(OLD), Ok(()));
        assert_eq!(url(&world), format!("https://{OLD}"));
    }
    assert_failed(&world, "another distribution has one of the site's names");
    assert_failed(&world, &format!("keeping {OLD} until visitors can reach {NEW}"));

    // The name that was refused does not hold up the next one.
    world.edit("{domain: c.example.com}");
    settle_with_a_working_url(&mut world);
    assert!(world.is_ready(), "{:?}", world.last.conditions);
    assert_eq!(url(&world), "https://c.example.com");
}

fn the_old_name_stays_if_the_new_one_has_another_sites_record(provider: &str) {
    let mut world = World::running(provider, SITE);
    world.aws.put(
        &format!("A {NEW}"),
        Thing::Record {
            value: "192.0.2.1".into(),
        },
    );
    world.edit(&format!("{{domain: {NEW}}}"));
    settle_with_a_working_url(&mut world);
    assert_failed(&world, "replaceRecords");
    assert_eq!(url(&world), format!("https://{OLD}"));
}

fn a_change_of_domain_can_be_undone_at_any_time(provider: &str) {
    for rounds in sample(1, provider, (1..16).step_by(2)) {
        let mut world = World::running(provider, SITE);
        world.edit(&format!("{{domain: {NEW}}}"));
        for _ in 0..rounds {
            world.round();
        }
        world.edit(&format!("{{domain: {OLD}}}"));
        world.settle_with(|world| {
            assert!(
                world.aws.serves(OLD).or(world.aws.serves(NEW)).is_ok(),
                "after {rounds} rounds"
            );
        });
        settle_serving(&mut world, OLD);
    }
}

fn a_given_certificate_has_to_cover_both_names(provider: &str) {
    let mut world = World::running(provider, SITE);
    world.aws.put(
        CERTIFICATE,
        Thing::Certificate {
            names: [NEW.to_owned()].into(),
            status: "ISSUED",
        },
    );
    world.edit(&format!("{{domain: {NEW}, certificateARN: $CERTIFICATE}}"));
    for _ in 0..6 {
        world.round();
    }
    assert_eq!(world.aws.serves(OLD), Ok(()));
    assert_failed(&world, "certificateARN must cover both");

    // The way out that the message gives.
    world.edit("{domain: null, certificateARN: null}");
    world.settle();
    world.edit(&format!("{{domain: {NEW}, certificateARN: $CERTIFICATE}}"));
    world.settle();
    settle_serving(&mut world, NEW);
}

fn old_names_of_a_given_certificate_can_give_way_to_a_requested_one(provider: &str) {
    let given = "{domain: a.example.com, aliases: [c.example.com], certificateARN: $CERTIFICATE, zone: example.com, bucket: {}}";
    let mut world = World::running(provider, given);
    world.edit("{domain: new.example.com, aliases: null, certificateARN: null}");
    settle_with_a_working_url(&mut world);
    assert!(world.is_ready(), "{:?}", world.last.conditions);
    assert_eq!(
        world.cluster.keys(),
        World::running(provider, &SITE.replace(OLD, "new.example.com"))
            .cluster
            .keys()
    );
}

fn names_whose_certificate_and_records_are_the_users_change_in_one_update(provider: &str) {
    let mut world = World::running(
        provider,
        "{domain: a.example.com, certificateARN: $CERTIFICATE, bucket: {}}",
    );
    world.edit(&format!("{{domain: {NEW}}}"));
    assert_eq!(world.settle().updates, 1);
    assert_eq!(url(&world), format!("https://{NEW}"));
}

fn the_url_of_a_new_site_names_its_domain_only_once_that_resolves(provider: &str) {
    let mut world = World::of(provider, SITE);
    world.settle_with(|world| assert!(!url(world).contains(OLD) || world.aws.serves(OLD).is_ok()));
    assert_eq!(url(&world), format!("https://{OLD}"));
}

crate::on_each_provider!(
    a_change_of_domain_has_no_gap_and_ends_as_a_new_site_would,
    the_old_name_stays_for_good_if_another_distribution_has_the_new_one,
    the_old_name_stays_if_the_new_one_has_another_sites_record,
    a_change_of_domain_can_be_undone_at_any_time,
    a_given_certificate_has_to_cover_both_names,
    old_names_of_a_given_certificate_can_give_way_to_a_requested_one,
    names_whose_certificate_and_records_are_the_users_change_in_one_update,
    the_url_of_a_new_site_names_its_domain_only_once_that_resolves,
);
