//! The controls that must churn, and the examples that must not.

use crate::model::{Counts, World};
use crate::support::by_hand::{Control, controls, standing_cost};
use crate::support::edits::settled;
use crate::support::effort::{quick_or_thorough, sample};
use crate::support::*;

#[test]
fn a_sparse_behavior_climbs_two_generations_a_round() {
    let mut world = World::passing_through(controls().remove(0).distribution);
    world.compose();
    world.reconcile_all(false);
    for generation in [2, 4, 6, 8, 10] {
        world.round();
        assert_eq!(world.counts().generation, generation);
    }
}

fn every_example_stays_quiet(provider: &str) {
    let mut examples = accepted_examples(provider);
    // It adopts a distribution, which this account lacks.
    examples.retain(|example| example.name != "import-live");
    for Example { name, site, input } in sample(4, provider, examples) {
        let mut world = World::new(site, input);

        let cost = world.settle();
        assert!(world.is_ready(), "{name}: {:?}", world.last.conditions);
        assert!(
            world.condition("Stable").is_true(),
            "{name}: {:?}",
            world.last.conditions
        );
        assert!(
            cost.updates <= 2,
            "{name}: {cost:?} {:?} {:?}",
            world.aws.refusals,
            world.refused_applies
        );
        assert!(
            world.aws.refusals.is_empty(),
            "{name}: {cost:?} {:?} {:?}",
            world.aws.refusals,
            world.refused_applies
        );
        assert!(
            world.refused_applies.is_empty(),
            "{name}: {cost:?} {:?} {:?}",
            world.aws.refusals,
            world.refused_applies
        );
        world.assert_quiet(quick_or_thorough(5, 100), &name);
    }
}

crate::on_each_provider!(every_example_stays_quiet);

#[test]
fn the_controls_churn_and_the_same_sites_as_websites_do_not() {
    for Control {
        name,
        provider,
        distribution,
        change,
    } in controls()
    {
        let [without, with] = [World::passing_through(distribution), settled(provider, &[&change])]
            .map(|mut world| standing_cost(&mut world));
        assert!(
            without.updates + without.generation >= 10,
            "{name} on {provider} does not churn: {without:?}"
        );
        assert_eq!(with, Counts::default(), "{name}");
    }
}
