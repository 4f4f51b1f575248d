//! The controls that must churn, the examples that must not, and the table in `docs/churn.md`.

use std::fs;

use serde_json::Value;

use crate::edits::{base, edits, make, settled, spell};
use crate::model::{Counts, World, cloudfront};
use crate::support::client::Request;
use crate::support::*;

const SPARSE: &str = "{pathPattern: /images/*, targetOriginID: s3Origin, viewerProtocolPolicy: allow-all, cachePolicyID: 658327ea-f89d-4fab-a63d-7e88639e58f6}";

/// The function's first Distribution for a site, to stand in for one written by hand.
pub fn by_hand(provider: &str, changes: &[&str]) -> Value {
    let mut site = parameters(&base());
    changes.iter().for_each(|change| patch(&mut site, &parameters(&spell(change))));
    let mut distribution = Request::new(&website(provider, site), &input(provider)).run().resource("distribution");
    patch(&mut distribution, &yaml("{metadata: {annotations: null}, spec: {managementPolicies: null}}"));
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
    let (behaviors, on_ack) =
        ("/spec/forProvider/distributionConfig/cacheBehaviors", "/spec/distributionConfig/cacheBehaviors");
    let rows = [
        ("A sparse behavior", PROVIDER_AWS, behaviors, format!("{{items: [{SPARSE}]}}"), sparse_site.clone()),
        ("The long behavior of provider-aws#1174", PROVIDER_AWS, behaviors, format!("{{items: [{long}]}}"), long_site),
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
        ("A sparse behavior", ACK, on_ack, format!("{{items: [{SPARSE}]}}"), sparse_site),
    ];
    let control = |(name, provider, pointer, trap, change): (_, _, &str, String, _)| {
        let mut distribution = by_hand(provider, &[]);
        patch(distribution.pointer_mut(pointer).unwrap(), &yaml(&trap));
        Control { name, provider, distribution, change }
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
    for Example { name, site, input } in examples(provider).into_iter().filter(|example| example.name != "import-live")
    {
        let mut world = World::new(site, input);
        world.compose();
        if let Some(refusal) = world.last.fatal() {
            assert!(provider == PROVIDER_AWS && refusal.contains("needs a CloudFront Function"), "{name}: {refusal}");
            continue;
        }
        let cost = world.settle();
        assert!(world.is_ready() && world.condition("Stable").is_true(), "{name}: {:?}", world.last.conditions);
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

/// The edit, made to a Distribution that is written by hand at its fixed point before and after.
fn without_function(provider: &str, (_, before, edit): (&str, &str, &str)) -> String {
    let mut world = World::passing_through(by_hand(provider, &[before]));
    world.idle(6);
    world.earlier.insert("distribution".into(), by_hand(provider, &[before, edit]));
    let (cost, later) = (world.idle(8), world.idle(6));
    match cloudfront::meaning(world.live()) == cloudfront::meaning(settled(provider, &[before, edit]).live()) {
        _ if later.updates > 0 || later.generation > 0 => "never ends".into(),
        false => "lost".into(),
        true => format!("{} / {}", cost.updates, cost.generation),
    }
}

/// Compares a generated part of a page, or with `UPDATE=1` rewrites it.
pub fn assert_page_has(page: &str, marker: &str, wanted: &str) {
    let (path, (open, close)) =
        (root().join(page), (format!("<!-- {marker} -->\n"), format!("<!-- end of {marker} -->")));
    let old = fs::read_to_string(&path).unwrap();
    let (start, end) = (old.find(&open).unwrap() + open.len(), old.find(&close).unwrap());
    if std::env::var_os("UPDATE").is_some() {
        fs::write(path, format!("{}{wanted}{}", &old[..start], &old[end..])).unwrap();
    } else {
        assert_eq!(&old[start..end], wanted, "{page} is out of date; run `UPDATE=1 cargo test`");
    }
}

#[test]
fn the_controls_churn_and_the_table_in_the_docs_is_what_the_loop_measures() {
    let columns = [PROVIDER_AWS, UPJET, ACK];
    let mut table = "| Scenario | provider-aws, without | with | upjet, without | with | ACK, without | with |\n|---|---|---|---|---|---|---|\n".to_owned();
    for Control { name, provider, distribution, change } in controls() {
        let [without, with] = [World::passing_through(distribution), settled(provider, &[&change])]
            .map(|mut world| standing_cost(&mut world));
        assert!(without.updates + without.generation >= 10, "{name} on {provider} does not churn: {without:?}");
        assert_eq!(with, Counts::default(), "{name}");
        let cell = |column: &str| {
            let is_its = column == provider || (column, provider) == (UPJET, UPJET_CLUSTER);
            if is_its {
                format!("{} / {} | {} / {}", without.updates, without.generation, with.updates, with.generation)
            } else {
                "|".to_owned()
            }
        };
        table += &format!("| {name}, 30 idle rounds | {} |\n", columns.map(cell).join(" | "));
    }
    for edit in edits() {
        let cell = |provider| {
            let with =
                make(provider, edit).map_or("held".into(), |cost| format!("{} / {}", cost.updates, cost.generation));
            format!("{} | {with}", without_function(provider, edit))
        };
        table += &format!("| {} | {} |\n", edit.0.replace("/*", "`/*`"), columns.map(cell).join(" | "));
    }
    assert_page_has("docs/churn.md", "table", &table);
}
