//! What a CORS preflight needs on its way.
//!
//! CloudFront adds the headers, but passes a preflight on to the origin. A bucket refuses a preflight unless it has a
//! CORS rule.

use std::collections::{BTreeMap, BTreeSet};

use super::{cors, forwarding};
use crate::api::parameters;
use crate::cloudfront::values::{ALL, PREFLIGHT_HEADERS, set};
use crate::cloudfront::{Behavior, Config, Cors, Origin, Place, Ref, Set, Text};
use crate::document::{Code, Diagnostics};
use crate::plan::kinds::bucket::CorsRule;
use crate::site::own_resource::OwnResource;

/// The rules with which buckets answer preflights, by the id of the bucket's origin.
#[derive(Default)]
pub struct BucketRules(BTreeMap<Text, BTreeSet<CorsRule>>);

impl BucketRules {
    /// Gives each bucket behind the behavior a rule for its preflights.
    pub fn add(&mut self, behavior: &Behavior<Ref>, cors: Cors, config: &Config<Ref>) {
        // S3 knows neither OPTIONS nor PATCH in a rule, and takes no rule without a method.
        let is_known_to_s3 = |method: &Text| !matches!(method.as_str(), "OPTIONS" | "PATCH");
        let rule = CorsRule {
            origins: cors.origins,
            methods: cors.methods.into_iter().filter(is_known_to_s3).collect(),
            headers: cors.headers,
        };
        if rule.methods.is_empty() {
            return;
        }
        for origin in buckets_behind(behavior, config) {
            self.0.entry(origin.id.clone()).or_default().insert(rule.clone());
        }
    }

    pub fn for_origin(&self, id: &str) -> BTreeSet<CorsRule> {
        self.0.get(id).cloned().unwrap_or_default()
    }
}

/// The CORS origins that each bucket allows, for all the behaviors that reach it together.
pub struct AllowedByBucket<'a> {
    config: &'a Config<Ref>,
    allowed: BTreeMap<Text, BTreeSet<Text>>,
}

impl<'a> AllowedByBucket<'a> {
    pub fn new(config: &'a Config<Ref>) -> Self {
        Self {
            config,
            allowed: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, behavior: &Behavior<Ref>, stated: Option<&parameters::Cors>) {
        let Some(stated) = stated else { return };
        for origin in buckets_behind(behavior, self.config) {
            let (bucket, _) = origin.files();
            self.allowed
                .entry(bucket.into())
                .or_default()
                .extend(allowed_origins(stated));
        }
    }

    /// Whether a bucket behind the behavior has a rule for a CORS origin that the behavior itself does not allow.
    ///
    /// A rule holds for the whole bucket, and CloudFront passes on the bucket's answer to a CORS origin that the
    /// behavior does not allow.
    pub fn is_wider_than(&self, behavior: &Behavior<Ref>, stated: Option<&parameters::Cors>) -> bool {
        let of_behavior = stated.map(allowed_origins).unwrap_or_default();
        if of_behavior.contains(ALL) {
            return false;
        }
        buckets_behind(behavior, self.config).any(|origin| {
            let (bucket, _) = origin.files();
            let mut of_bucket = self.allowed.get(bucket).into_iter().flatten();
            of_bucket.any(|allowed| !of_behavior.contains(allowed))
        })
    }
}

/// The CORS origins that a behavior allows. If it states none, they come from a managed policy, and every managed
/// policy allows all.
fn allowed_origins(stated: &parameters::Cors) -> Set {
    match &stated.origins {
        Some(origins) => cors::normalised(origins),
        None => set(&[ALL]),
    }
}

fn buckets_behind<'a>(behavior: &'a Behavior<Ref>, config: &'a Config<Ref>) -> impl Iterator<Item = &'a Origin<Ref>> {
    config
        .origins_of_target(&behavior.target)
        .filter(|origin| origin.is_bucket())
}

/// Warns if a behavior that has `cors` keeps a preflight from its origin.
pub fn check(
    behavior: &Behavior<Ref>,
    place: Place,
    config: &Config<Ref>,
    resources: &[OwnResource],
    diagnostics: &mut Diagnostics,
) {
    if !behavior.allowed_methods.contains("OPTIONS") {
        let fault = "lacks OPTIONS, so a preflight for cors is refused";
        diagnostics.warn(Code::CannotServe, place.path("allowedMethods"), fault, "add it");
        return;
    }
    let forwarding = forwarding::of(behavior, resources);
    let is_withheld = |name: &&str| forwarding.forwards(name) == Some(false);
    let Some(name) = PREFLIGHT_HEADERS.into_iter().find(is_withheld) else {
        return;
    };
    if buckets_behind(behavior, config).next().is_some() {
        let fault = format!("a preflight fails, since {name} does not reach the bucket");
        let fix = "forward it, as the policy CORS-S3Origin does";
        diagnostics.warn(Code::CannotServe, place.path("cors"), fault, fix);
    } else {
        let fault = format!("the origin cannot tell a preflight, since {name} does not reach it");
        let fix =
            "have the origin answer every OPTIONS with 204, or add Host to cacheKey.headers and use CORS-S3Origin";
        diagnostics.warn(Code::CannotServe, place.path("cors"), fault, fix);
    }
}
