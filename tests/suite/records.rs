//! Names that have records already, and records that Route 53 will not delete.

use crate::evidence::assert_failed;
use crate::life::{SITE, settle_serving};
use crate::model::World;
use crate::model::aws::Thing;
use crate::support::*;

const A: &str = "A a.example.com";

#[test]
fn provider_aws_replaces_an_existing_record_and_names_it() {
    for (why, value, evaluates, named) in [
        ("its TTL and values are copied into the spec", "192.0.2.1", false, "192.0.2.1"),
        ("its health evaluation is copied", "old.elb.amazonaws.com", true, "an alias"),
        ("nothing is copied", "old.elb.amazonaws.com", false, "an alias"),
    ] {
        let mut world = World::of(PROVIDER_AWS, SITE);
        world.aws.put(A, Thing::Record { value: value.into() });
        world.aws.evaluating_records.extend(evaluates.then(|| A.to_owned()));
        world.settle_with(|world| assert!(world.aws.things.contains_key(A), "{why}"));
        assert_eq!(world.aws.serves("a.example.com"), Ok(()), "{why}");
        let deployed = world.condition("Deployed");
        assert!(deployed.is_true(), "{why}: {deployed:?}");
        assert_eq!(deployed.message, format!("replaced the A record of a.example.com, which was {named}"), "{why}");
        world.assert_quiet(5, why);
    }
    assert_eq!(World::running(PROVIDER_AWS, SITE).condition("Deployed").message, "");
}

#[test]
fn an_existing_record_keeps_all_visitors_until_it_is_removed() {
    for provider in [UPJET, ACK] {
        let mut world = World::of(provider, SITE);
        world.aws.put(A, Thing::Record { value: "192.0.2.1".into() });
        world.settle();
        assert_failed(&world, "delete that record");
        assert!(!world.aws.things.contains_key("AAAA a.example.com"), "{provider}");
        world.aws.things.remove(A);
        world.settle();
        assert!(world.is_ready() && world.aws.things.contains_key("AAAA a.example.com"), "{provider}");
    }
}

fn a_name_stays_until_route_53_has_deleted_its_records(provider: &str) {
    for edit in ["{domain: null}", "{enabled: false}"] {
        let mut world = World::running(provider, SITE);
        world.aws.faults.deletions_are_denied = true;
        world.edit(edit);
        (0..8).for_each(|_| world.round());
        assert_eq!(world.aws.serves("a.example.com"), Ok(()), "{edit}");
        assert_failed(&world, "cannot be removed: AccessDenied");
        world.aws.faults.deletions_are_denied = false;
        assert_eq!(world.settle().updates, 1, "{edit}");
        assert!(world.is_ready() && !world.aws.things.contains_key(A), "{edit}");
        assert_eq!(world.last.requirements, None, "{edit}");
    }
}

fn a_name_that_comes_back_gets_its_records_again(provider: &str) {
    for rounds in 0..4 {
        let mut world = World::running(provider, SITE);
        world.aws.faults.deletions_are_denied = true;
        world.edit("{domain: null}");
        world.compose();
        (0..rounds).for_each(|_| world.round());
        world.edit("{domain: a.example.com}");
        world.round();
        world.aws.faults.deletions_are_denied = false;
        world.settle();
        assert_eq!(settle_serving(&mut world, "a.example.com").updates, 0, "after {rounds} rounds");
    }
}

crate::on_each_provider!(
    a_name_stays_until_route_53_has_deleted_its_records,
    a_name_that_comes_back_gets_its_records_again
);
