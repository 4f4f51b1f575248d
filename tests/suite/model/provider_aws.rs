//! provider-aws's Distribution controller: fill the spec from what is live, then compare strictly.

use serde_json::{Value, json};

use super::ids::{distribution_arn, distribution_host};
use super::json::{drop_empty_lists, list_mut, rename, retain, sort, take};
use super::managed::{Pass, allows};
use crate::support::items;

/// The live configuration as the status shows it.
pub fn mirror(live: &Value) -> Value {
    let mut config = live.clone();
    rename(
        &mut config["viewerCertificate"],
        "acmCertificateARN",
        "aCMCertificateARN",
    );
    for origin in list_mut(&mut config, "/origins/items") {
        take(origin, "vpcOriginConfig");
        if let Some(settings) = origin.get_mut("s3OriginConfig") {
            take(settings, "originReadTimeout");
        }
    }
    config
}

/// The part of it that late initialisation knows.
fn readable(live: &Value) -> Value {
    let mut config = mirror(live);
    drop_empty_lists(&mut config);
    retain(&mut config, &mut |key, _| {
        !matches!(
            key,
            "staging" | "continuousDeploymentPolicyID" | "originAccessControlID"
        )
    });
    for behavior in list_mut(&mut config, "/cacheBehaviors/items") {
        take(behavior, "functionAssociations");
        for trust in ["trustedKeyGroups", "trustedSigners"] {
            if behavior[trust]["enabled"] != true || items(&behavior[trust]["items"]).is_empty() {
                take(behavior, trust);
            }
        }
    }
    config
}

fn refill(spec: &mut Value, live: &Value, name: &str) {
    for (key, value) in live.as_object().into_iter().flatten() {
        let pairing = match name {
            "origins" | "originGroups" => "id",
            "cacheBehaviors" => "pathPattern",
            "customErrorResponses" => "errorCode",
            "lambdaFunctionAssociations" => "lambdaFunctionARN",
            _ => "",
        };
        match spec.get_mut(key) {
            Some(Value::Array(entries)) if name != "customHeaders" => {
                for entry in entries.iter_mut().filter(|entry| entry.get(pairing).is_some()) {
                    if let Some(same) = items(value).iter().rfind(|old| old[pairing] == entry[pairing]) {
                        refill(entry, same, "");
                    }
                }
            }
            Some(inner) if !inner.is_array() => refill(inner, value, key),
            _ => spec[key] = value.clone(),
        }
    }
}

/// The configuration as the provider compares it: origins and lists of text in any order.
fn comparable(mut config: Value) -> Value {
    retain(&mut config, &mut |key, value| {
        if key == "origins" {
            list_mut(value, "/items").sort_by_key(|origin| origin["id"].to_string());
        } else if !value["items"][0].is_object() {
            sort(list_mut(value, "/items"));
        }
        key != "cloudFrontDefaultCertificate"
    });
    config
}

/// The spec after late initialisation, and whether that counts as up to date.
pub fn judge(spec: &Value, live: &Value) -> (Value, bool) {
    let live = readable(live);
    let mut filled = spec.clone();
    refill(&mut filled, &live, "");
    let is_up_to_date = comparable(filled.clone()) == comparable(live);
    (filled, is_up_to_date)
}

pub fn request(spec: &Value) -> Value {
    let mut request = spec.clone();
    if let Some(certificate) = request.get_mut("viewerCertificate") {
        rename(certificate, "aCMCertificateARN", "acmCertificateARN");
    }
    request
}

pub fn reconcile(pass: &mut Pass) {
    let object = pass.object();
    let spec = &object["spec"]["forProvider"]["distributionConfig"];
    let Some(id) = pass
        .assigned_id("")
        .filter(|id| pass.aws.distributions.contains_key(id))
    else {
        let mut request = request(spec);
        request["callerReference"] = spec
            .get("callerReference")
            .unwrap_or(&object["metadata"]["name"])
            .clone();
        let created = if allows(&object, "Create") {
            pass.aws.create(&request)
        } else {
            Err("external resource does not exist".into())
        };
        let outcome = created.map(|id| pass.remember_id(&id));
        return pass.report(Value::Null, false, outcome);
    };
    let live = &pass.aws.distributions[&id];
    let (filled, is_up_to_date) = judge(spec, &live.config);
    let is_deployed = live.ticks_left == 0;
    let is_ready = is_deployed && live.config["enabled"] == true;
    let mut outputs = json!({"distribution": {"id": id, "arn": distribution_arn(&id), "domainName": distribution_host(&id), "status": live.status()}});
    outputs["distribution"]["distributionConfig"] = mirror(&live.config);
    if filled != *spec && allows(&object, "LateInitialize") {
        pass.rewrite(|object| object["spec"]["forProvider"]["distributionConfig"] = filled.clone());
        // The write brings back the stored status, and this pass's is lost.
        outputs = object["status"]["atProvider"].clone();
    }
    let outcome = if is_deployed && !is_up_to_date && allows(&object, "Update") {
        pass.aws.update(&id, &request(&filled))
    } else {
        Ok(())
    };
    pass.report(outputs, is_ready, outcome);
}
