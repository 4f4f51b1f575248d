//! Tells apart the documents that the commands are given.

use serde_json::Value;

use crate::api::{self, API_VERSION};

pub fn is_input(document: &Value) -> bool {
    document["apiVersion"] == API_VERSION && document["kind"] == "Input"
}

pub fn is_environment_config(document: &Value) -> bool {
    document["kind"] == "EnvironmentConfig" && document["data"].get("cloudfront").is_some()
}

/// Whether the document is a Website of the XRD that we ship, and not of a user's XRD.
pub fn is_our_website(document: &Value) -> bool {
    document["apiVersion"] == API_VERSION && document["kind"] == "Website"
}

/// Whether the document is a site. Any kind with `spec.parameters` may be one. A Website without parameters counts too,
/// and will be refused, unless it is only the status that `render` prints.
pub fn is_composite(document: &Value) -> bool {
    let is_website = document["kind"].as_str().is_some_and(|kind| kind.ends_with("Website"));
    match document["spec"].get("parameters") {
        Some(parameters) => is_website || api::looks_like_a_site(parameters),
        None => is_website && document["apiVersion"] == API_VERSION && document.get("status").is_none(),
    }
}

/// What the API server tells objects apart by.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    pub title: String,
    api_group: String,
}

impl Identity {
    pub fn of(document: &Value) -> Self {
        let api_version = document["apiVersion"].as_str().unwrap_or_default();
        Self {
            title: title(document),
            api_group: api_version.split('/').next().unwrap_or_default().to_owned(),
        }
    }
}

/// The document's kind, namespace and name, such as `Website web/shop`.
pub fn title(document: &Value) -> String {
    let metadata = &document["metadata"];
    let kind = document["kind"].as_str().unwrap_or_default();
    let name = metadata["name"].as_str().or(metadata["generateName"].as_str());
    let name = name.unwrap_or_default();
    let title = match metadata["namespace"].as_str() {
        Some(namespace) => format!("{kind} {namespace}/{name}"),
        None => format!("{kind} {name}"),
    };
    // A line break would let a name forge a line of our output.
    title.replace(char::is_control, " ")
}

/// The entries of a list. Empty if the value is not a list.
pub fn entries(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
