//! ACK's Distribution controller: an exact comparison, and one write-back after create or adopt.

use serde_json::{Value, json};

use super::aws::{ACCOUNT, distribution_arn, distribution_host};
use super::json::{drop_empty_lists, list_mut, retain, sort, take};
use super::managed::{Pass, allows, annotation};
use crate::support::{items, text};

pub fn metadata(arn: &str) -> Value {
    json!({"arn": arn, "ownerAccountID": ACCOUNT, "region": "us-east-1"})
}

/// Order is ignored only for lists of text outside any list.
fn comparable(config: &Value) -> Value {
    let mut config = config.clone();
    drop_empty_lists(&mut config);
    take(&mut config, "callerReference");
    ["/aliases/items", "/restrictions/geoRestriction/items"]
        .iter()
        .for_each(|pointer| sort(list_mut(&mut config, pointer)));
    config.get_mut("defaultCacheBehavior").into_iter().for_each(|behavior| {
        retain(behavior, &mut |key, value| {
            if key == "items" && value[0].is_string() {
                sort(list_mut(value, ""));
            }
            true
        });
    });
    config
}

/// A merge patch between two typed objects: it carries only what differs, and never sees an empty list.
fn write_back(spec: &mut Value, live: &Value) {
    let (Some(fields), Some(live)) = (spec.as_object_mut(), live.as_object()) else { return *spec = live.clone() };
    fields.retain(|key, value| live.contains_key(key) || *value == json!([]));
    live.iter()
        .filter(|(key, _)| *key != "callerReference")
        .for_each(|(key, value)| write_back(fields.entry(key).or_insert(Value::Null), value));
}

/// `is_resync` is the ten-hourly pass. Otherwise only a new generation or an unsynced object starts one.
pub fn reconcile(pass: &mut Pass, is_resync: bool) {
    let object = pass.object();
    let conditions = items(&object["status"]["conditions"]);
    let is_resting =
        conditions.iter().any(|condition| condition["status"] == "True" && condition["type"] != "ACK.Recoverable");
    if is_resting && !is_resync && pass.memory.get(pass.key) == Some(&object["metadata"]["generation"]) {
        return;
    }
    pass.memory.insert(pass.key.to_owned(), object["metadata"]["generation"].clone());
    let (spec, known) = (&object["spec"]["distributionConfig"], pass.assigned_id("/id"));
    let mut request = spec.clone();
    let id = match known.clone() {
        Some(id) => Ok(id),
        None if annotation(&object, "services.k8s.aws/adoption-policy") == "adopt" => {
            let fields: Value = serde_json::from_str(annotation(&object, "services.k8s.aws/adoption-fields")).unwrap();
            Some(text(&fields["id"]).to_owned())
                .filter(|id| pass.aws.distributions.contains_key(id))
                .ok_or("adopted resource not found".into())
        }
        None => {
            request["callerReference"] = format!("timestamp-{}", pass.aws.changes).into();
            pass.aws.create(&request)
        }
    };
    let id = match id {
        Ok(id) => id,
        Err(error) => return pass.report(Value::Null, false, Err(error)),
    };
    let live = pass.aws.distributions[&id].clone();
    let differs = comparable(spec) != comparable(&live.config);
    let (mut is_ready, mut outcome) = (live.ticks_left == 0, Ok(()));
    if known.is_none() && differs {
        pass.rewrite(|object| write_back(&mut object["spec"]["distributionConfig"], &live.config));
    } else if allows(&object, "Update") && known.is_some() {
        if differs && is_ready {
            request["callerReference"] = live.config["callerReference"].clone();
            outcome = pass.aws.update(&id, &request);
        }
        is_ready &= outcome.is_ok();
        super::companions::set_tags(
            pass.aws,
            &id,
            items(&object["spec"]["tags"]).iter().map(|tag| (text(&tag["key"]), text(&tag["value"]))),
        );
    }
    let outputs = json!({"id": id, "domainName": distribution_host(&id), "status": live.status(), "ackResourceMetadata": metadata(&distribution_arn(&id))});
    pass.report(outputs, is_ready, outcome);
}
