//! Requests to the code that a site publishes.

use serde_json::{Value, json};

use super::javascript;
use super::json::{items, text};
use super::providers::ACK;
use crate::model::World;
use crate::model::aws::Thing;

pub fn code_of_default_behavior(mut world: World) -> String {
    world.settle();
    let arn = text(&world.live()["defaultCacheBehavior"]["functionAssociations"]["items"][0]["functionARN"]);
    let Some(Thing::Function { live: Some(code), .. }) = world.aws.things.get(arn) else {
        panic!("none is published")
    };
    code.clone()
}

/// The code of the default behavior of the site with these parameters.
pub fn code_for(parameters: &str) -> String {
    code_of_default_behavior(World::of(ACK, parameters))
}

/// The URI that reaches the origin, or `301 location`.
pub fn send(code: &str, method: &str, host: &str, target: &str) -> String {
    send_with(code, method, json!({"host": {"value": host}}), target)
}

pub fn send_with(code: &str, method: &str, headers: Value, target: &str) -> String {
    let (uri, query) = target.split_once('?').unwrap_or((target, ""));
    let mut querystring = json!({});
    for (key, value) in query.split('&').filter_map(|pair| pair.split_once('=')) {
        match querystring.get_mut(key) {
            None => querystring[key] = json!({"value": value}),
            Some(entry) => {
                let earlier = entry
                    .get("multiValue")
                    .map_or_else(|| vec![entry.clone()], |values| items(values).to_vec());
                entry["multiValue"] = [earlier, vec![json!({"value": value})]].concat().into();
            }
        }
    }
    let event = json!({"request": {"method": method, "uri": uri, "querystring": querystring, "headers": headers}});
    let answer = javascript::run(code, &[event]).remove(0);
    match answer["uri"].as_str() {
        Some(uri) => uri.to_owned(),
        None => format!(
            "{} {}",
            answer["statusCode"],
            text(&answer["headers"]["location"]["value"])
        )
        .trim()
        .to_owned(),
    }
}

/// Paths of 30 characters, which share nothing but one of three short prefixes.
pub fn unrelated_redirects(count: usize) -> Vec<Value> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut path = || {
        let prefix = random.choice(["/blog/", "/docs/", "/shop/"]).unwrap();
        prefix
            .chars()
            .chain(std::iter::repeat_with(|| random.lowercase()))
            .take(30)
            .collect::<String>()
    };
    (0..count).map(|_| json!({"from": path(), "to": path()})).collect()
}
