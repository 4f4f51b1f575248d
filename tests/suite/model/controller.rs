//! What the controllers of all kinds do alike.

use serde_json::{Value, json};

use super::aws::{Aws, Thing};
use super::ids::ACCOUNT;
use super::managed::{EXTERNAL_NAME, Pass, allows, annotation, is_ack};

pub type Outcome = Result<(Value, bool), String>;

pub fn spec(object: &Value) -> &Value {
    object["spec"].get("forProvider").unwrap_or(&object["spec"])
}

/// The first of these pointers that exists, since each provider has its own.
pub fn any<'a>(value: &'a Value, pointers: &str) -> &'a Value {
    pointers
        .split(' ')
        .find_map(|pointer| value.pointer(pointer))
        .unwrap_or(&Value::Null)
}

pub fn given_name(object: &Value) -> &str {
    any(spec(object), "/name /bucket")
        .as_str()
        .unwrap_or(annotation(object, EXTERNAL_NAME))
}

pub fn set_tags<'a>(aws: &mut Aws, id: &str, wanted: impl Iterator<Item = (&'a str, &'a str)>) {
    let tags = &mut aws.distributions.get_mut(id).unwrap().tags;
    let old = tags.clone();
    tags.retain(|key, _| key.starts_with("aws:"));
    tags.extend(wanted.map(|(key, value)| (key.to_owned(), value.to_owned())));
    aws.changes += usize::from(*tags != old);
}

/// Writes to AWS as far as the policies allow.
pub fn put(pass: &mut Pass, object: &Value, name: &str, thing: Thing) -> Result<(), String> {
    let exists = pass.aws.things.contains_key(name);
    if allows(object, if exists { "Update" } else { "Create" }) {
        pass.aws.put(name, thing);
    }
    pass.aws
        .things
        .get(name)
        .map(drop)
        .ok_or("external resource does not exist".into())
}

/// ACK gives up on a resource that it finds and has not made, unless it may adopt it.
pub fn refuse_what_exists(pass: &Pass, object: &Value, name: &str) -> Result<(), String> {
    let is_known = object["status"].get("ackResourceMetadata").is_some() || pass.memory.contains_key(pass.key);
    let may_adopt = !annotation(object, "services.k8s.aws/adoption-policy").is_empty();
    let is_refused = is_ack(object) && pass.aws.things.contains_key(name) && !is_known && !may_adopt;
    if is_refused {
        Err("Resource already exists".into())
    } else {
        Ok(())
    }
}

/// An id that AWS assigns, and so assigns again if the provider has lost it.
pub fn assign(pass: &mut Pass, ack_pointer: &str, id: String) -> String {
    let known = pass
        .assigned_id(ack_pointer)
        .filter(|id| pass.aws.things.contains_key(id));
    known.unwrap_or_else(|| {
        let id = if pass.aws.things.contains_key(&id) {
            format!("{}Z", &id[..id.len() - 1])
        } else {
            id
        };
        pass.remember_id(&id);
        id
    })
}

pub fn metadata(arn: &str) -> Value {
    json!({"arn": arn, "ownerAccountID": ACCOUNT, "region": "us-east-1"})
}
