//! Replays what the real controllers did in the lab, to the function and beside the models.

use std::fs;

use serde_json::Value;

use crate::support::client::{Request, Response};
use crate::support::*;

fn recorded(provider: &str, name: &str) -> std::path::PathBuf {
    root().join("tests/recordings").join(provider).join(name)
}

fn answer(call: &Value) -> Response {
    let observed = call["observed"].as_object().into_iter().flatten();
    let request = Request::new(&call["composite"], &call["input"]);
    observed.fold(request, |request, (key, object)| request.observing(key, object)).run()
}

/// The paths at which `observed` lacks what `desired` states. An empty list is as good as none.
fn unmet(desired: &Value, observed: &Value, path: &str) -> Vec<String> {
    match desired {
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, inner)| unmet(inner, &observed[name], &format!("{path}.{name}"))).collect()
        }
        Value::Array(entries) if entries.is_empty() && observed.is_null() => Vec::new(),
        _ if desired == observed => Vec::new(),
        _ => vec![path.to_owned()],
    }
}

#[track_caller]
fn assert_settled(call: &Value, why: &str) {
    let response = answer(call);
    assert!(response.is_ready(), "{why}: {:?}", response.conditions);
    assert!(response.conditions.iter().all(|condition| condition.is_true()), "{why}: {:?}", response.conditions);
    let observed = call["observed"].as_object().unwrap();
    assert_eq!(response.keys(), observed.keys().collect::<Vec<_>>(), "{why}");
    for (key, object) in observed {
        assert_eq!(unmet(&response.resource(key)["spec"], &object["spec"], key), [""; 0], "{why}");
    }
}

#[test]
fn sites_that_the_first_release_left_are_ready_as_they_stand() {
    let files =
        [PROVIDER_AWS, UPJET, ACK].map(|provider| files_in(&recorded(provider, "first-release"), "json")).concat();
    assert_eq!(files.len(), 15);
    for file in files {
        let call = serde_json::from_str(&fs::read_to_string(&file).unwrap()).unwrap();
        assert_settled(&call, file.to_str().unwrap());
    }
}

#[test]
fn the_commands_read_a_live_upjet_distribution() {
    for file in files_in(&recorded(UPJET, "first-release"), "json") {
        let live = read(&file)["observed"]["distribution"].to_string();
        let [checked, imported] = ["check -", "import -"].map(|command| cli(command, &[("stdin", live.as_bytes())]));
        assert_eq!(checked.code, 0, "{file:?}: {}", checked.out);
        assert_eq!(imported.code, 0, "{file:?}: {}", imported.err);
        assert_eq!(cli("check -", &[("stdin", imported.out.as_bytes())]).code, 0, "{file:?}: {}", imported.out);
    }
}
