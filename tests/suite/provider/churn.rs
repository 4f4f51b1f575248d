//! The controls that must churn, and the examples that must not.

use serde_json::Value;

use crate::edits::{base, settled, spell};
use crate::model::{Counts, World};
use crate::support::client::Request;
use crate::support::*;

const SPARSE: &str = "{pathPattern: /images/*, targetOriginID: s3Origin, viewerProtocolPolicy: allow-all, cachePolicyID: 658327ea-f89d-4fab-a63d-7e88639e58f6}";

/// The function's first Distribution for a site, to stand in for one written by hand.
pub fn by_hand(provider: &str, changes: &[&str]) -> Value {
    let mut site = parameters(&base());
    changes
        .iter()
        .for_each(|change| patch(&mut site, &parameters(&spell(change))));
    let mut distribution = Request::new(&website(provider, site), &input(provider))
        .run()
        .resource("distribution");
    patch(
        &mut distribution,
        &yaml("{metadata: {annotations: null}, spec: {managementPolicies: null}}"),
    );
    distribution
}

pub struct Control {
    pub name: &'static str,
    pub provider: &'static str,
    pub distribution: Value,
    /// The same site as a Website.
    change: String,
}

/// Distributions that are quiet but for one known trap.
pub fn controls() -> Vec<Control> {
    let mut long = read("examples/sites/report-long.yaml")["spec"]["parameters"]["cacheBehaviors"]["items"][0].clone();
    let long_site = format!("{{cacheBehaviors: [{long}]}}");
    // The CRD keeps `quantity` only on whitelistedNames.
    let pruned = "{lambdaFunctionAssociations: {quantity: null}, trustedKeyGroups: {quantity: null}, trustedSigners: {quantity: null},
        forwardedValues: {headers: {quantity: null}, queryStringCacheKeys: {quantity: null}}, allowedMethods: {quantity: null, cachedMethods: {quantity: null}}}";
    patch(&mut long, &yaml(pruned));
    let sparse_site = format!("{{cacheBehaviors: [{SPARSE}]}}");
    let (behaviors, on_ack) = (
        "/spec/forProvider/distributionConfig/cacheBehaviors",
        "/spec/distributionConfig/cacheBehaviors",
    );
    let rows = [
        (
            "A sparse behavior",
            PROVIDER_AWS,
            behaviors,
            format!("{{items: [{SPARSE}]}}"),
            sparse_site.clone(),
        ),
        (
            "The long behavior of provider-aws#1174",
            PROVIDER_AWS,
            behaviors,
            format!("{{items: [{long}]}}"),
            long_site,
        ),
        (
            "An empty list",
            UPJET,
            "/spec/forProvider",
            "{customErrorResponse: []}".into(),
            "{customErrorResponses: []}".into(),
        ),
        (
            "Origin Shield stated as off",
            UPJET_CLUSTER,
            "/spec/forProvider/origin/0",
            "{originShield: {enabled: false}}".into(),
            "{}".into(),
        ),
        (
            "A TTL beside a cache policy",
            UPJET,
            "/spec/forProvider/defaultCacheBehavior",
            "{defaultTtl: 60}".into(),
            "{}".into(),
        ),
        (
            "A sparse behavior",
            ACK,
            on_ack,
            format!("{{items: [{SPARSE}]}}"),
            sparse_site,
        ),
    ];
    let control = |(name, provider, pointer, trap, change): (_, _, &str, String, _)| {
        let mut distribution = by_hand(provider, &[]);
        patch(distribution.pointer_mut(pointer).unwrap(), &yaml(&trap));
        Control {
            name,
            provider,
            distribution,
            change,
        }
    };
    rows.into_iter().map(control).collect()
}

/// What 30 rounds cost once the first 10 are over.
pub fn standing_cost(world: &mut World) -> Counts {
    world.idle(10);
    world.idle(30)
}

#[test]
fn a_sparse_behavior_climbs_two_generations_a_round() {
    let mut world = World::passing_through(controls().remove(0).distribution);
    world.compose();
    world.reconcile_all(false);
    let generations = [(); 5].map(|()| (world.round(), world.counts().generation).1);
    assert_eq!(generations, [2, 4, 6, 8, 10]);
}

fn every_example_stays_quiet_for_100_rounds(provider: &str) {
    for Example { name, site, input } in examples(provider)
        .into_iter()
        .filter(|example| example.name != "import-live")
    {
        let mut world = World::new(site, input);
        world.compose();
        if let Some(refusal) = world.last.fatal() {
            assert!(is_lacking(provider, refusal), "{name}: {refusal}");
            continue;
        }
        let cost = world.settle();
        assert!(
            world.is_ready() && world.condition("Stable").is_true(),
            "{name}: {:?}",
            world.last.conditions
        );
        assert!(
            cost.updates <= 2 && world.aws.refusals.is_empty() && world.refused_applies.is_empty(),
            "{name}: {cost:?} {:?} {:?}",
            world.aws.refusals,
            world.refused_applies
        );
        world.assert_quiet(100, &name);
    }
}

crate::on_each_provider!(every_example_stays_quiet_for_100_rounds);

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
