//! Checks whether a ConfigMap already has the name in `outputs.configMapName`.
//!
//! Crossplane would take that ConfigMap over and later delete it, so writing a Website would be a way to overwrite any
//! ConfigMap.

use crate::document::{Node, Object};
use crate::engine::call::Call;
use crate::engine::requirements::{Caller, Requirement};
use crate::site::Site;

const REQUIREMENT: &str = "outputs-name";
const KIND: &str = "ConfigMap";

pub fn requirement(call: &Call, site: &Site, namespace: &str) -> Option<Requirement> {
    let name = name_to_check(call, site)?;
    Some(Requirement {
        key: REQUIREMENT.to_owned(),
        api_version: "v1".to_owned(),
        kind: KIND.to_owned(),
        name: name.to_owned(),
        namespace: Some(namespace.to_owned()),
        needs_version_2: true,
    })
}

/// Whether a ConfigMap of that name exists and is not the composite's. False before the ConfigMap has been fetched,
/// which is safe, since Crossplane then discards our response.
pub fn is_taken(call: &Call, site: &Site, namespace: &str) -> bool {
    let Some(name) = name_to_check(call, site) else {
        return false;
    };
    let config_map = if call.fetched.caller == Caller::Offline {
        call.fetched.from_files.find(KIND, namespace, name)
    } else {
        let answer = call.fetched.answers.get(REQUIREMENT);
        answer.and_then(Option::as_ref).map(Object::root)
    };
    config_map.is_some_and(|config_map| !is_owned_by(config_map, call.composite.root()))
}

/// The ConfigMap's name. `None` if the site has no outputs, or has composed the ConfigMap already.
fn name_to_check<'a>(call: &Call, site: &'a Site) -> Option<&'a str> {
    let key = site.outputs_key()?;
    if call.observed.contains_key(key.as_str()) {
        return None;
    }
    site.outputs.as_deref()
}

fn is_owned_by(object: Node, composite: Node) -> bool {
    let uid = composite.at(&["metadata", "uid"]).filled();
    let mut owners = object.at(&["metadata", "ownerReferences"]).items();
    owners.any(|owner| uid == Some(owner.get("uid").text()))
}
