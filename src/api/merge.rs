//! Lays normalised parameters over each other.
//!
//! Maps merge by key. Lists replace whole, and so do fields that only make sense together.

use serde_json::{Map, Value};

type Fields = Map<String, Value>;

const WHOLE: [&str; 2] = ["geoRestriction", "forwardedValues"];
const USER_MAPS: [&str; 3] = ["tags", "headers", "zones"];
/// Stating one of a group replaces all of it.
const GROUPS: [&[&str]; 2] = [
    &["cachePolicy", "minTTL", "defaultTTL", "maxTTL", "forwardedValues"],
    &["access", "originAccessControlID", "originAccessIdentityID"],
];
/// A VPC origin sets these itself.
const NOT_FOR_VPC: [&str; 4] = ["protocolPolicy", "httpPort", "httpsPort", "sslProtocols"];

/// Lays `upper` over `lower`, and returns the paths of the values that it overrode.
pub fn overlay(lower: &mut Fields, upper: &Fields) -> Vec<String> {
    let mut overridden = Vec::new();
    // What the upper layer says of all behaviors beats what the lower says of one.
    if let Some(Value::Object(all)) = upper.get("allCacheBehaviors") {
        if let Some(Value::Object(behavior)) = lower.get_mut("defaultCacheBehavior") {
            merge(behavior, all, "defaultCacheBehavior.", &mut overridden);
        }
        let behaviors = lower.get_mut("cacheBehaviors").and_then(Value::as_array_mut).into_iter().flatten();
        for (index, behavior) in behaviors.filter_map(Value::as_object_mut).enumerate() {
            merge(behavior, all, &format!("cacheBehaviors[{index}]."), &mut overridden);
        }
    }
    merge(lower, upper, "", &mut overridden);
    overridden
}

fn merge(lower: &mut Fields, upper: &Fields, prefix: &str, overridden: &mut Vec<String>) {
    let is_user_map = USER_MAPS.iter().any(|map| prefix.strip_suffix('.').is_some_and(|path| path.ends_with(map)));
    if !is_user_map {
        let stated = GROUPS.into_iter().filter(|group| group.iter().any(|field| upper.contains_key(*field)));
        let displaced = stated.chain(upper.contains_key("vpcOriginID").then_some(&NOT_FOR_VPC[..])).flatten();
        for field in displaced.filter(|field| !upper.contains_key(**field)) {
            overridden.extend(lower.remove(*field).map(|_| format!("{prefix}{field}")));
        }
    }
    if prefix.ends_with("headers.") {
        let is_respelt =
            |name: &String| !upper.contains_key(name) && upper.keys().any(|other| other.eq_ignore_ascii_case(name));
        overridden.extend(lower.keys().filter(|name| is_respelt(name)).map(|name| format!("{prefix}{name}")));
        lower.retain(|name, _| !is_respelt(name));
    }
    for (key, value) in upper {
        match (lower.get_mut(key), value) {
            (Some(Value::Object(lower)), Value::Object(upper)) if !WHOLE.contains(&key.as_str()) => {
                merge(lower, upper, &format!("{prefix}{key}."), overridden);
            }
            (Some(old), _) if old == value => {}
            _ => overridden.extend(lower.insert(key.clone(), value.clone()).map(|_| format!("{prefix}{key}"))),
        }
    }
}
