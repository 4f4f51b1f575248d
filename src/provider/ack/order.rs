//! Puts lists in CloudFront's order. ACK compares lists by position, so with another order it would update again and
//! again.

use serde_json::Value;

use crate::cloudfront::{Behavior, Config, Forwarded, Place, origin_rank};
use crate::document::{Code, Diagnostic, Node, at_mut};
use crate::plan::Quirk;
use crate::provider::dialect::collections::{BEHAVIOR_COLLECTIONS, COOKIE_NAMES, ORIGINS};
use crate::provider::dialect::order::{self, Lists};

/// CloudFront's order is known for up to this many origins.
const MAX_RANKED_ORIGINS: usize = 12;

const UNKNOWN_ORDER: Quirk = Quirk {
    code: Code::ListOrder,
    reason: "ACK compares this list by position and CloudFront may reorder it, so after an edit it may redeploy on every resync (10 hours)",
    fix: "use fewer entries, a Website, or another provider",
};

/// ACK writes CloudFront's order of these lists into the spec once, after it creates or adopts a distribution.
const COMPARED_BY_POSITION: Lists = Lists {
    top: &[&["origins"], &["originGroups"]],
    in_origin: &[&["customHeaders"], &["customOriginConfig", "originSSLProtocols"]],
    in_group: &[&["failoverCriteria", "statusCodes"]],
    in_behavior: &{
        let [functions, lambdas, key_groups, signers, headers, query_keys] = BEHAVIOR_COLLECTIONS;
        [
            functions,
            lambdas,
            key_groups,
            signers,
            headers,
            query_keys,
            COOKIE_NAMES,
        ]
    },
};

/// Gives each list CloudFront's order where that is known, and else the order that it has in `source`.
pub fn arrange(config: &mut Value, source: Node) {
    order::follow(config, source, &COMPARED_BY_POSITION);
    if let Some(Value::Array(origins)) = at_mut(config, ORIGINS)
        && origins.len() <= MAX_RANKED_ORIGINS
    {
        origins.sort_by_key(|origin| origin_rank(origin["id"].as_str().unwrap_or_default()));
    }
}

/// The lists whose order in CloudFront cannot be foretold.
pub fn lists_in_unknown_order(config: &Config) -> Vec<Diagnostic> {
    let mut paths = Vec::new();
    if config.origin_groups.len() > 1 {
        paths.push(Place::Top.path("originGroups"));
    }
    if config.origins.len() > MAX_RANKED_ORIGINS {
        paths.push(Place::Top.path("origins"));
    }
    for (index, origin) in config.origins.iter().enumerate() {
        if origin.headers.len() > 1 {
            paths.push(Place::Origin(index).path("headers"));
        }
    }
    for (place, behavior) in config.behaviors_with_places() {
        for field in unordered_fields(behavior, place) {
            paths.push(place.path(field));
        }
    }
    paths.into_iter().map(|path| UNKNOWN_ORDER.at(path)).collect()
}

fn unordered_fields(behavior: &Behavior, place: Place) -> Vec<&'static str> {
    let mut fields = Vec::new();
    if behavior.function_associations.len() > 1 {
        fields.push("functionAssociations");
    }
    if behavior.lambda_function_associations.len() > 1 {
        fields.push("lambdaFunctionAssociations");
    }
    // The default behavior's lists of text are compared as sets.
    if place == Place::DefaultBehavior {
        return fields;
    }
    if behavior
        .legacy
        .as_ref()
        .is_some_and(|legacy| forwards_several(&legacy.forwarded))
    {
        fields.push("forwardedValues");
    }
    if behavior.trusted_key_groups.len() > 1 {
        fields.push("trustedKeyGroups");
    }
    if behavior.trusted_signers.len() > 1 {
        fields.push("trustedSigners");
    }
    fields
}

fn forwards_several(forwarded: &Forwarded) -> bool {
    forwarded.headers.len() > 1 || forwarded.query_string_cache_keys.len() > 1 || forwarded.cookie_names.len() > 1
}
