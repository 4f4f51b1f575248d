//! All that `allCacheBehaviors` does.
//!
//! Between layers, what a higher one says of all behaviors beats what a lower one says of one. Once the
//! layers are merged, each behavior takes from it the fields that it does not state.

use serde_json::{Value, json};

use super::merge::{Fields, members, merge};
use super::schema::{self, Shape};
use super::words::NONE;
use crate::cloudfront::Place;
use crate::document::{At, MAX_VALUES, Path};

pub const ALL: &str = "allCacheBehaviors";
pub const DEFAULT: &str = "defaultCacheBehavior";
pub const ORDERED: &str = "cacheBehaviors";
const PASSWORD: &str = "basicAuth";
const CACHE_KEY: &str = "cacheKey";

/// Kubernetes would not store the result, and building it would take many times the request's size.
const MAX_INHERITED_BYTES: usize = 1 << 20;
pub const TOO_MUCH: &str = "copied into every behavior, it is over the limit of 1 MB or 25000 values";

pub fn is_too_much<const N: usize>(layers: [&Fields; N]) -> bool {
    let behaviors = layers
        .iter()
        .filter_map(|layer| Some(layer.get(ORDERED)?.as_array()?.len()))
        .max();
    let copied = |size: fn(&Value) -> usize| {
        layers
            .iter()
            .filter_map(|layer| layer.get(ALL))
            .map(size)
            .sum::<usize>()
            * behaviors.unwrap_or_default()
    };
    copied(|all| all.to_string().len()) > MAX_INHERITED_BYTES || copied(count_values) > MAX_VALUES
}

fn count_values(value: &Value) -> usize {
    let inner = value
        .as_array()
        .into_iter()
        .flatten()
        .chain(value.as_object().into_iter().flat_map(Fields::values));
    1 + inner.map(count_values).sum::<usize>()
}

/// Lays one layer of parameters over another, and returns the paths of the values that it overrode.
pub fn overlay(lower: &mut Fields, upper: &Fields) -> Vec<Path> {
    let mut overridden = Vec::new();
    if let Some(Value::Object(all)) = upper.get(ALL) {
        for (place, behavior) in behaviors(lower) {
            merge(
                behavior,
                all,
                behavior_shape(),
                &At::Root(&place.path(Path::default())),
                &mut overridden,
            );
        }
    }
    merge(
        lower,
        upper,
        schema::parameters(),
        &At::Root(&Path::default()),
        &mut overridden,
    );
    overridden
}

/// A site's password is for each behavior for which the site itself says nothing else, whatever `defaults` has.
pub fn let_a_password_win(defaults: &mut Fields, site: &Fields) {
    if site
        .get(PASSWORD)
        .is_some_and(|password| password["secretName"].as_str().is_some_and(|name| !name.is_empty()))
    {
        behaviors(defaults)
            .into_iter()
            .for_each(|(_, behavior)| drop(behavior.remove(PASSWORD)));
        if let Some(Value::Object(all)) = defaults.get_mut(ALL) {
            all.remove(PASSWORD);
        }
    }
}

/// Moves `allCacheBehaviors` into each behavior, and notes in `inherited` which fields came from it.
pub fn hand_down(parameters: &mut Fields) {
    let Some(Value::Object(all)) = parameters.remove(ALL) else {
        return;
    };
    parameters.entry(DEFAULT).or_insert_with(|| json!({}));
    for (_, behavior) in behaviors(parameters) {
        let ruled_out = other_caching_style(behavior, &all);
        let mut inherited = Fields::new();
        for (name, value) in &all {
            if let Some(own) = behavior.get_mut(name) {
                add_up(name, own, value);
            } else if !ruled_out.contains(&name.as_str()) {
                behavior.insert(name.clone(), value.clone());
                inherited.insert(name.clone(), true.into());
            }
        }
        behavior.insert("inherited".to_owned(), inherited.into());
    }
}

/// A behavior that states one header keeps the others of the site.
fn add_up(name: &str, own: &mut Value, of_all: &Value) {
    if behavior_shape().field(name).is_some_and(|field| field.marks.adds_up) {
        let [mut lower, upper] =
            [of_all.clone(), own.take()].map(|value| Fields::from_iter([(name.to_owned(), value)]));
        merge(
            &mut lower,
            &upper,
            behavior_shape(),
            &At::Root(&Path::default()),
            &mut Vec::new(),
        );
        *own = lower.remove(name).unwrap_or_default();
    }
}

/// A behavior that chooses a policy, a key of its own or legacy caching inherits nothing of the others.
fn other_caching_style(behavior: &Fields, all: &Fields) -> Vec<&'static str> {
    let caching: Vec<_> = members(behavior_shape(), "caching").collect();
    let has_key = |fields: &Fields| fields.get(CACHE_KEY).is_some_and(|key| *key != json!({}));
    if behavior.get("cachePolicy").is_some_and(|policy| policy != NONE) {
        [caching, vec![CACHE_KEY]].concat()
    } else if behavior.contains_key("cachePolicy") || behavior.contains_key("forwardedValues") {
        vec![CACHE_KEY, "cachePolicy", "originRequestPolicy"]
    } else if has_key(behavior) {
        vec!["cachePolicy", "forwardedValues"]
    } else if !caching.iter().any(|name| behavior.contains_key(*name)) {
        Vec::new()
    } else if behavior.contains_key(CACHE_KEY) || all.contains_key(CACHE_KEY) {
        vec!["cachePolicy", "forwardedValues"]
    } else {
        vec!["cachePolicy", "originRequestPolicy"]
    }
}

fn behavior_shape() -> &'static Shape {
    schema::parameters()
        .field(ALL)
        .map_or(&Shape::Bool, |field| &field.shape)
}

fn behaviors(parameters: &mut Fields) -> Vec<(Place, &mut Fields)> {
    let mut found = Vec::new();
    for (name, value) in parameters {
        match (name.as_str(), value) {
            (DEFAULT, Value::Object(behavior)) => found.insert(0, (Place::DefaultBehavior, behavior)),
            (ORDERED, Value::Array(list)) => {
                found.extend(
                    (0..)
                        .map(Place::Behavior)
                        .zip(list.iter_mut().filter_map(Value::as_object_mut)),
                );
            }
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(value: Value) -> Fields {
        serde_json::from_value(value).unwrap()
    }

    #[test]
    fn a_behavior_inherits_what_it_leaves_open() {
        for (why, all, own, want) in [
            (
                "its own value wins",
                json!({"compress": true}),
                json!({"compress": false}),
                json!({"compress": false}),
            ),
            (
                "an empty list is a value",
                json!({"trustedSigners": ["a"]}),
                json!({"trustedSigners": []}),
                json!({"trustedSigners": []}),
            ),
            (
                "TTLs add up",
                json!({"minTTL": 1}),
                json!({"maxTTL": 2}),
                json!({"minTTL": 1, "maxTTL": 2}),
            ),
            (
                "a policy rules out TTLs",
                json!({"minTTL": 1}),
                json!({"cachePolicy": "x"}),
                json!({"cachePolicy": "x"}),
            ),
            (
                "a TTL rules out policies",
                json!({"originRequestPolicy": "x"}),
                json!({"minTTL": 1}),
                json!({"minTTL": 1}),
            ),
            (
                "a TTL goes into the site's key",
                json!({"cacheKey": {"query": ["a"]}, "originRequestPolicy": "x"}),
                json!({"minTTL": 1}),
                json!({"cacheKey": {"query": ["a"]}, "originRequestPolicy": "x", "minTTL": 1}),
            ),
            (
                "a key rules out a policy",
                json!({"cachePolicy": "x"}),
                json!({"cacheKey": {"query": ["a"]}}),
                json!({"cacheKey": {"query": ["a"]}}),
            ),
            (
                "and a policy a key",
                json!({"cacheKey": {}}),
                json!({"cachePolicy": "x"}),
                json!({"cachePolicy": "x"}),
            ),
            (
                "headers add up, in any case",
                json!({"responseHeaders": {"a": "1", "b": "1"}}),
                json!({"responseHeaders": {"B": "2"}}),
                json!({"responseHeaders": {"a": "1", "B": "2"}}),
            ),
            (
                "unless there are none",
                json!({"responseHeaders": {"a": "1"}}),
                json!({"responseHeaders": {}}),
                json!({"responseHeaders": {}}),
            ),
            (
                "None selects TTLs",
                json!({"minTTL": 1}),
                json!({"cachePolicy": "None"}),
                json!({"cachePolicy": "None", "minTTL": 1}),
            ),
        ] {
            let mut parameters = fields(json!({ALL: all, DEFAULT: own}));
            hand_down(&mut parameters);
            parameters[DEFAULT].as_object_mut().unwrap().remove("inherited");
            assert_eq!(parameters[DEFAULT], want, "{why}");
        }
    }

    #[test]
    fn a_layer_replaces_what_the_schema_marks() {
        for (why, field, lower, upper, want) in [
            (
                "tags merge",
                "tags",
                json!({"a": "1"}),
                json!({"A": "2"}),
                json!({"a": "1", "A": "2"}),
            ),
            (
                "whatever they are called",
                "tags",
                json!({"minTTL": "1"}),
                json!({"maxTTL": "2"}),
                json!({"minTTL": "1", "maxTTL": "2"}),
            ),
            (
                "a restriction is whole",
                "geoRestriction",
                json!({"allow": ["DE"]}),
                json!({"deny": ["FR"]}),
                json!({"deny": ["FR"]}),
            ),
            (
                "a header has no case",
                "bucket",
                json!({"headers": {"a": "1"}}),
                json!({"headers": {"A": "2"}}),
                json!({"headers": {"A": "2"}}),
            ),
            (
                "access is one choice",
                "bucket",
                json!({"access": "None"}),
                json!({"originAccessControlID": "E1"}),
                json!({"originAccessControlID": "E1"}),
            ),
            (
                "a VPC origin has its own port",
                "loadBalancer",
                json!({"httpPort": 80}),
                json!({"vpcOriginID": "v"}),
                json!({"vpcOriginID": "v"}),
            ),
        ] {
            let mut merged = fields(json!({field: lower}));
            overlay(&mut merged, &fields(json!({field: upper})));
            assert_eq!(merged[field], want, "{why}");
        }
    }
}
