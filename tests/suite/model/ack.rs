//! ACK's Distribution controller: an exact comparison, and one write-back after create or adopt.

use serde_json::{Value, json};

use super::controller::{metadata, set_tags};
use super::ids::{distribution_arn, distribution_host};
use super::json::{drop_empty_lists, list_mut, retain, sort, take};
use super::managed::{Pass, allows, annotation};
use crate::support::{items, text};

/// Order is ignored only for lists of text outside any list.
fn comparable(config: &Value) -> Value {
    let mut config = config.clone();
    drop_empty_lists(&mut config);
    take(&mut config, "callerReference");
    sort(list_mut(&mut config, "/aliases/items"));
    sort(list_mut(&mut config, "/restrictions/geoRestriction/items"));
    if let Some(behavior) = config.get_mut("defaultCacheBehavior") {
        retain(behavior, &mut |key, value| {
            if key == "items" && value[0].is_string() {
                sort(list_mut(value, ""));
            }
            true
        });
    }
    config
}

/// A merge patch between two typed objects: it carries only what differs, and never sees an empty list.
fn write_back(spec: &mut Value, live: &Value) {
    let (Some(fields), Some(live)) = (spec.as_object_mut(), live.as_object()) else {
        *spec = live.clone();
        return;
    };
    fields.retain(|key, value| live.contains_key(key) || *value == json!([]));
    for (key, value) in live {
        if key != "callerReference" {
            write_back(fields.entry(key).or_insert(Value::Null), value);
        }
    }
}

pub fn reconcile(pass: &mut Pass) {
    if pass.is_left_at_rest() {
        return;
    }
    let object = pass.object();
    let spec = &object["spec"]["distributionConfig"];
    let known = pass.assigned_id("/id");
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
    let mut status = live.status();
    let mut outcome = Ok(());
    if known.is_none() && differs {
        let tags = live.tags.iter().filter(|(key, _)| !key.starts_with("aws:"));
        let tags: Vec<_> = tags.map(|(key, value)| json!({"key": key, "value": value})).collect();
        pass.rewrite(|object| {
            write_back(&mut object["spec"]["distributionConfig"], &live.config);
            if !tags.is_empty() {
                object["spec"]["tags"] = tags.into();
            }
        });
    } else if allows(&object, "Update") && known.is_some() {
        if differs && status == "Deployed" {
            request["callerReference"] = live.config["callerReference"].clone();
            outcome = pass.aws.update(&id, &request);
            // An update takes only the new ETag into the status that the object had.
            status = text(&object["status"]["status"]);
        } else if differs {
            outcome = Err("distribution in 'InProgress' state, cannot be modified until 'Deployed'".into());
        }
        set_tags(
            pass.aws,
            &id,
            items(&object["spec"]["tags"])
                .iter()
                .map(|tag| (text(&tag["key"]), text(&tag["value"]))),
        );
    }
    let outputs = json!({"id": id, "domainName": distribution_host(&id), "status": status, "eTag": pass.aws.distributions[&id].etag(), "ackResourceMetadata": metadata(&distribution_arn(&id))});
    pass.report(outputs, status == "Deployed", outcome);
}
