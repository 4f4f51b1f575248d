//! Tells the documents that the offline commands are given apart.

use serde_json::Value;

use crate::api::API_VERSION;

pub fn is_input(document: &Value) -> bool {
    document["apiVersion"] == API_VERSION && document["kind"] == "Input"
}

pub fn is_environment_config(document: &Value) -> bool {
    document["kind"] == "EnvironmentConfig" && document["data"].get("cloudfront").is_some()
}

/// Any kind with `spec.parameters` may be a site. A Website without them is one that will be refused,
/// unless it is only the status that `render` prints.
pub fn is_composite(document: &Value) -> bool {
    let is_website = document["kind"].as_str().is_some_and(|kind| kind.ends_with("Website"));
    match document["spec"].get("parameters") {
        Some(parameters) => is_website || crate::api::looks_like_a_site(parameters),
        None => is_website && document["apiVersion"] == API_VERSION && document.get("status").is_none(),
    }
}

/// What the API server tells objects apart by: the title, and the API group.
pub fn identity(document: &Value) -> (String, String) {
    let group = document["apiVersion"]
        .as_str()
        .and_then(|version| version.split('/').next())
        .unwrap_or_default();
    (title(document), group.to_owned())
}

/// `Website web/shop`
pub fn title(document: &Value) -> String {
    let [namespace, name, prefix] =
        ["namespace", "name", "generateName"].map(|field| document["metadata"][field].as_str());
    let namespace = namespace.map(|namespace| format!("{namespace}/")).unwrap_or_default();
    let kind = document["kind"].as_str().unwrap_or_default();
    // A line break would let a name pass for a line of our own.
    format!("{kind} {namespace}{}", name.or(prefix).unwrap_or_default()).replace(char::is_control, " ")
}
