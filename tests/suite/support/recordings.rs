//! What the lab has recorded in `tests/recordings`.

use serde_json::Value;

use super::client::{Request, Resource, Resources, Response};
use super::files::root;
use super::json::items;

pub fn recorded(provider: &str, name: &str) -> std::path::PathBuf {
    root().join("tests/recordings").join(provider).join(name)
}

pub fn replay_call(call: &Value) -> Response {
    let observed = call["observed"].as_object().into_iter().flatten();
    let mut request = Request::new(&call["composite"], &call["input"]);
    for (key, found) in call["required"].as_object().into_iter().flatten() {
        let items = items(found).iter().map(Resource::of).collect();
        request.required_resources.insert(key.clone(), Resources { items });
    }
    for (key, object) in observed {
        request = request.observing(key, object);
    }
    request.run()
}

/// The paths at which `observed` lacks what `desired` states. An empty list is as good as none.
pub fn unmet(desired: &Value, observed: &Value, path: &str) -> Vec<String> {
    match desired {
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(name, inner)| unmet(inner, &observed[name], &format!("{path}.{name}")))
            .collect(),
        Value::Array(entries) if entries.is_empty() && observed.is_null() => Vec::new(),
        _ if desired == observed => Vec::new(),
        _ => vec![path.to_owned()],
    }
}

#[track_caller]
pub fn assert_settled(call: &Value, why: &str) {
    let response = replay_call(call);
    assert!(response.is_ready(), "{why}: {:?}", response.conditions);
    assert!(
        response.conditions.iter().all(|condition| condition.is_true()),
        "{why}: {:?}",
        response.conditions
    );
    let observed = call["observed"].as_object().unwrap();
    assert_eq!(response.keys(), observed.keys().collect::<Vec<_>>(), "{why}");
    for (key, object) in observed {
        assert_eq!(
            unmet(&response.resource(key)["spec"], &object["spec"], key),
            [""; 0],
            "{why}"
        );
    }
}
