//! Looks for a ConfigMap under the name that a site's outputs are to get.
//!
//! Crossplane would take it over and later delete it, so writing a Website would be a way to overwrite any ConfigMap.

use super::{Call, Caller, Requirement};
use crate::site::Site;

const KEY: &str = "outputs-name";
const KIND: &str = "ConfigMap";

/// The name, for as long as the site has no such ConfigMap.
fn name_to_claim<'a>(call: &Call, site: &'a Site) -> Option<&'a str> {
    if call.observed.contains_key(site.outputs_key()?.as_str()) {
        None
    } else {
        site.outputs.as_deref()
    }
}

pub fn requirement(call: &Call, site: &Site, namespace: &str) -> Option<Requirement> {
    Some(Requirement {
        key: KEY.to_owned(),
        api_version: "v1".to_owned(),
        kind: KIND.to_owned(),
        name: name_to_claim(call, site)?.to_owned(),
        namespace: Some(namespace.to_owned()),
        needs_version_2: true,
    })
}

/// Before the answer has come it makes no difference, since Crossplane then discards our response.
pub fn is_name_taken(call: &Call, site: &Site, namespace: &str) -> bool {
    let Some(name) = name_to_claim(call, site) else {
        return false;
    };
    let found = if call.fetched.caller == Caller::Offline {
        call.fetched.given.find(KIND, namespace, name)
    } else {
        call.fetched
            .answers
            .get(KEY)
            .and_then(Option::as_ref)
            .map(|object| object.root())
    };
    let uid = call.composite.root().at(&["metadata", "uid"]).filled();
    found.is_some_and(|object| {
        let mut owners = object.at(&["metadata", "ownerReferences"]).items();
        !owners.any(|owner| uid == Some(owner.get("uid").text()))
    })
}
