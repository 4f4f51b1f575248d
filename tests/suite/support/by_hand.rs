//! Distributions as a Composition of its own would write them, with and without a trap.

use serde_json::{Value, json};

use super::client::{Request, Response};
use super::edits::{base, spell};
use super::files::read;
use super::json::{patch, yaml};
use super::objects::{input, parameters, website};
use super::providers::{ACK, PROVIDER_AWS, UPJET, UPJET_CLUSTER};
use crate::model::{Counts, World};

const SPARSE: &str = "{pathPattern: /images/*, targetOriginID: s3Origin, viewerProtocolPolicy: allow-all, cachePolicyID: 658327ea-f89d-4fab-a63d-7e88639e58f6}";

/// The function's first Distribution for a site, to stand in for one written by hand.
pub fn by_hand(provider: &str, changes: &[&str]) -> Value {
    let mut site = parameters(&base());
    for change in changes {
        patch(&mut site, &parameters(&spell(change)));
    }
    let mut distribution = Request::new(&website(provider, site), &input(provider))
        .run()
        .resource("distribution");
    patch(
        &mut distribution,
        &yaml("{metadata: {annotations: null}, spec: {managementPolicies: null}}"),
    );
    distribution
}

/// The same, with a merge patch to its configuration.
pub fn by_hand_with(provider: &str, change: &str) -> Value {
    let mut distribution = by_hand(provider, &[]);
    patch(config_mut(&mut distribution), &parameters(change));
    distribution
}

pub fn config_mut(distribution: &mut Value) -> &mut Value {
    let mut pointers = [
        "/spec/forProvider/distributionConfig",
        "/spec/distributionConfig",
        "/spec/forProvider",
    ]
    .into_iter();
    let pointer = pointers
        .find(|pointer| distribution.pointer(pointer).is_some())
        .unwrap();
    distribution.pointer_mut(pointer).unwrap()
}

/// One call of Stabilize. The Distribution has the key `cdn`.
pub fn stabilize(distribution: &Value) -> Response {
    Request::new(&json!({}), &json!({"mode": "Stabilize"}))
        .desiring("cdn", distribution)
        .run()
}

pub struct Control {
    pub name: &'static str,
    pub provider: &'static str,
    pub distribution: Value,
    /// The same site as a Website.
    pub change: String,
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
    let behaviors = "/spec/forProvider/distributionConfig/cacheBehaviors";
    let on_ack = "/spec/distributionConfig/cacheBehaviors";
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
