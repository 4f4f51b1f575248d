//! upjet's Distribution controller: the tagger, top-level late initialisation, and Terraform's plan.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::aws::Distribution;
use super::controller::set_tags;
use super::ids::{distribution_arn, distribution_host};
use super::json::{drop_empty_lists, edit_behaviors, fill, list_mut, rename, rename_all, retain, sort, take};
use super::managed::{Pass, allows};
use crate::support::{items, text, yaml};

const WAIT: &str = "waitForDeployment";
/// Terraform's name and the API's, for the lists that the API wraps in `{items}`.
const WRAPPED_LISTS: &[(&str, &str)] = &[
    ("aliases", "aliases"),
    ("orderedCacheBehavior", "cacheBehaviors"),
    ("origin", "origins"),
    ("originGroup", "originGroups"),
    ("customErrorResponse", "customErrorResponses"),
    ("customHeader", "customHeaders"),
    ("member", "members"),
    ("statusCodes", "statusCodes"),
    ("functionAssociation", "functionAssociations"),
    ("lambdaFunctionAssociation", "lambdaFunctionAssociations"),
    ("originSslProtocols", "originSSLProtocols"),
    ("allowedMethods", "allowedMethods"),
    ("cachedMethods", "cachedMethods"),
    ("trustedKeyGroups", "trustedKeyGroups"),
    ("trustedSigners", "trustedSigners"),
    ("headers", "headers"),
    ("queryStringCacheKeys", "queryStringCacheKeys"),
    ("whitelistedNames", "whitelistedNames"),
];
/// The same for other fields.
const RENAMED: &[(&str, &str)] = &[
    ("loggingConfig", "logging"),
    ("name", "headerName"),
    ("value", "headerValue"),
    ("lambdaArn", "lambdaFunctionARN"),
    ("httpsPort", "httpSPort"),
    ("isIpv6Enabled", "isIPV6Enabled"),
    ("webAclId", "webACLID"),
    ("cloudfrontDefaultCertificate", "cloudFrontDefaultCertificate"),
];
/// The same for the endings of all the rest.
const ENDINGS: [(&str, &str); 3] = [("Id", "ID"), ("Arn", "ARN"), ("Ttl", "TTL")];
static DEFAULTS: LazyLock<Value> = LazyLock::new(|| {
    yaml(
        r#"
top: {httpVersion: http2, priceClass: PriceClass_All, viewerCertificate: {minimumProtocolVersion: TLSv1}}
origin: {connectionAttempts: 3, connectionTimeout: 10}
custom: {originReadTimeout: 30, originKeepaliveTimeout: 5}
request: {comment: "", enabled: false, aliases: {}, defaultRootObject: "", cacheBehaviors: {}, customErrorResponses: {}, webACLID: "", isIPV6Enabled: false,
  logging: {enabled: false}}
behavior: {smoothStreaming: false, compress: false, lambdaFunctionAssociations: {}, fieldLevelEncryptionID: ""}
shown: {loggingConfig: {}, viewerMtlsConfig: {}}
shown origin: {customOriginConfig: {}, originShield: {}, s3OriginConfig: {}, vpcOriginConfig: {}}
shown behavior: {forwardedValues: {}, cachePolicyId: "", minTtl: 0, defaultTtl: 0, maxTtl: 0}
"#,
    )
});

fn api_name(name: &str) -> String {
    for &(terraform, api) in WRAPPED_LISTS.iter().chain(RENAMED) {
        if name == terraform {
            return api.to_owned();
        }
    }
    for (terraform, api) in ENDINGS {
        if let Some(stem) = name.strip_suffix(terraform) {
            return format!("{stem}{api}");
        }
    }
    name.to_owned()
}

fn terraform_name(name: &str) -> String {
    for &(terraform, api) in WRAPPED_LISTS.iter().chain(RENAMED) {
        if name == api {
            return terraform.to_owned();
        }
    }
    for (terraform, api) in ENDINGS {
        if let Some(stem) = name.strip_suffix(api) {
            return format!("{stem}{terraform}");
        }
    }
    name.to_owned()
}

fn is_wrapped(name: &str) -> bool {
    WRAPPED_LISTS.iter().any(|(_, api)| *api == name)
}

fn is_zero(value: &Value) -> bool {
    value.is_null() || value == "" || value == false || value == 0 || value.as_array().is_some_and(Vec::is_empty)
}

/// Zero values mean unset, and most lists are sets. An empty block is still a block.
fn canonical(mut fields: Value) -> Value {
    retain(&mut fields, &mut |key, value| {
        if let Some(list) = value
            .as_array_mut()
            .filter(|_| !matches!(key, "orderedCacheBehavior" | "member"))
        {
            sort(list);
        }
        match key {
            "tags" | "waitForDeployment" | "retainOnDelete" => false,
            "grpcConfig" => value["enabled"] == true,
            _ if key.ends_with("Ref") || key.ends_with("Selector") => false,
            _ => !is_zero(value),
        }
    });
    fields
}

fn flatten(live: &Value) -> Value {
    let mut config = live.clone();
    edit_behaviors(&mut config, |behavior| {
        behavior["cachedMethods"] = take(&mut behavior["allowedMethods"], "cachedMethods")
    });
    rename(&mut config["restrictions"]["geoRestriction"], "items", "locations");
    if take(&mut config["logging"], "enabled") == false {
        take(&mut config, "logging");
    }
    if config["viewerCertificate"]["cloudFrontDefaultCertificate"] == true {
        take(&mut config["viewerCertificate"], "sslSupportMethod");
    }
    retain(&mut config, &mut |key, value| {
        match key {
            _ if is_wrapped(key) => *value = take(value, "items"),
            "responseCode" => *value = text(value).parse::<i64>().unwrap_or(0).into(),
            "originShield" => return value["enabled"] == true,
            "s3OriginConfig" => {
                take(value, "originReadTimeout");
                return value["originAccessIdentity"] != "";
            }
            _ => {}
        }
        !matches!(key, "callerReference" | "certificate" | "certificateSource")
    });
    let names = |name: &str| {
        if name == "id" {
            "originId".into()
        } else {
            terraform_name(name)
        }
    };
    let mut state = rename_all(&config, &names);
    drop_empty_lists(&mut state);
    state
}

fn expand(planned: &Value) -> Value {
    let mut request = rename_all(planned, &api_name);
    retain(&mut request, &mut |key, value| {
        if is_wrapped(key) {
            *value = Value::Object([("items".to_owned(), value.take())].into_iter().collect());
        }
        if matches!(key, "logging" | "trustedKeyGroups" | "trustedSigners") {
            value["enabled"] = true.into();
        }
        true
    });
    fill(&mut request, &DEFAULTS["request"]);
    rename(&mut request["restrictions"]["geoRestriction"], "locations", "items");
    for group in list_mut(&mut request, "/originGroups/items") {
        rename(group, "originID", "id");
    }
    for origin in list_mut(&mut request, "/origins/items") {
        rename(origin, "originID", "id");
        fill(origin, &json!({"customHeaders": {}, "originPath": ""}));
        if origin
            .get("customOriginConfig")
            .or(origin.get("vpcOriginConfig"))
            .is_none()
        {
            fill(origin, &json!({"s3OriginConfig": {"originAccessIdentity": ""}}));
        }
    }
    for response in list_mut(&mut request, "/customErrorResponses/items") {
        response["responseCode"] = response["responseCode"]
            .as_i64()
            .map(|code| code.to_string())
            .unwrap_or_default()
            .into();
        fill(response, &json!({"responsePagePath": "", "errorCachingMinTTL": 0}));
    }
    edit_behaviors(&mut request, |behavior| {
        fill(behavior, &DEFAULTS["behavior"]);
        behavior["allowedMethods"]["cachedMethods"] = take(behavior, "cachedMethods");
        if behavior.get("cachePolicyID").is_some() {
            for ttl in ["minTTL", "defaultTTL", "maxTTL"].iter() {
                take(behavior, ttl);
            }
        } else {
            fill(
                behavior,
                &json!({"minTTL": 0, "defaultTTL": 0, "maxTTL": 0, "forwardedValues": {"queryString": false}}),
            );
        }
    });
    request
}

/// The spec with Terraform's defaults, and with the old state's values for computed fields that it omits.
fn plan(spec: &Value, state: &Value) -> Value {
    let mut planned = canonical(spec.clone());
    fill(&mut planned, &DEFAULTS["top"]);
    for origin in list_mut(&mut planned, "/origin") {
        fill(origin, &DEFAULTS["origin"]);
        if let Some(custom) = origin.get_mut("customOriginConfig") {
            fill(custom, &DEFAULTS["custom"]);
        }
    }
    let mut computed = vec![("/restrictions/geoRestriction".to_owned(), "locations")];
    computed.extend(["trustedKeyGroups", "trustedSigners"].map(|field| ("/defaultCacheBehavior".to_owned(), field)));
    let ordered = (0..items(&spec["orderedCacheBehavior"]).len()).map(|index| format!("/orderedCacheBehavior/{index}"));
    for behavior in ordered.chain(["/defaultCacheBehavior".to_owned()]) {
        if spec
            .pointer(&behavior)
            .is_some_and(|stated| stated.get("grpcConfig").is_none())
        {
            computed.push((behavior.clone(), "grpcConfig"));
        }
        computed
            .extend(["headers", "queryStringCacheKeys"].map(|field| (format!("{behavior}/forwardedValues"), field)));
    }
    for (block, field) in computed {
        if let (Some(new), Some(old)) = (
            planned.pointer_mut(&block),
            state.pointer(&block).and_then(|old| old.get(field)),
        ) {
            fill(new, &json!({field: old}));
        }
    }
    canonical(planned)
}

/// Every block and most scalars are in Terraform's state, whether or not they are in use.
fn show_what_is_absent(state: &mut Value) {
    fill(state, &DEFAULTS["shown"]);
    for origin in list_mut(state, "/origin") {
        fill(origin, &DEFAULTS["shown origin"]);
    }
    for one in list_mut(state, "/orderedCacheBehavior") {
        fill(one, &DEFAULTS["shown behavior"]);
    }
    fill(&mut state["defaultCacheBehavior"], &DEFAULTS["shown behavior"]);
}

/// Go decodes into the old status: `{}` leaves a block as it was, and entries of lists pair by position.
fn keep_leftovers(new: &mut Value, old: &Value) {
    match new {
        Value::Object(fields) if fields.is_empty() && old.is_object() => *new = old.clone(),
        Value::Object(fields) => {
            for (name, inner) in fields.iter_mut() {
                keep_leftovers(inner, &old[name]);
            }
        }
        Value::Array(entries) => {
            for (new, old) in entries.iter_mut().zip(items(old)) {
                keep_leftovers(new, old);
            }
        }
        _ => {}
    }
}

fn outputs(id: &str, live: &Distribution, mut state: Value) -> Value {
    state["loggingV1Enabled"] = live.config["logging"]["enabled"].clone();
    show_what_is_absent(&mut state);
    if state["comment"] == "" {
        take(&mut state, "comment");
    }
    state["tags"] = live
        .tags
        .iter()
        .filter(|(key, _)| !key.starts_with("aws:"))
        .map(|(key, value)| (key.clone(), value.as_str()))
        .collect();
    fill(
        &mut state,
        &json!({"id": id, "arn": distribution_arn(id), "domainName": distribution_host(id), "status": live.status(), "etag": live.etag()}),
    );
    state
}

/// Between polls only a change of the object, or the end of an operation, starts a pass.
fn has_reason_to_look(pass: &mut Pass) -> bool {
    let metadata = &pass.object()["metadata"];
    let present = json!([metadata["generation"], metadata["annotations"]]);
    let is_changed = std::mem::replace(pass.recalled("seen"), present.clone()) != present;
    is_changed || pass.is_poll || !pass.recalled("operation").is_null()
}

pub fn reconcile(pass: &mut Pass) {
    if !has_reason_to_look(pass) {
        return;
    }
    pass.tag();
    // A reference inside a list is resolved by writing the whole list back.
    if pass.object()["spec"]["forProvider"]["origin"]
        .to_string()
        .contains("IdRef")
    {
        pass.rewrite(|object| {
            let origins = list_mut(object, "/spec/forProvider/origin")
                .iter_mut()
                .filter(|origin| origin.get("originAccessControlIdRef").is_some());
            for origin in origins {
                fill(origin, &json!({"originAccessControlId": "ERESOLVED"}));
            }
        });
    }
    let object = pass.object();
    let spec = &object["spec"]["forProvider"];
    let id = match pass
        .assigned_id("")
        .filter(|id| pass.aws.distributions.contains_key(id))
    {
        Some(id) => id,
        None if !allows(&object, "Create") => {
            return pass.report(Value::Null, false, Err("external resource does not exist".into()));
        }
        None => {
            let mut request = expand(&plan(spec, &Value::Null));
            request["callerReference"] = format!("terraform-{}", pass.aws.changes).into();
            match pass.aws.create(&request) {
                Ok(id) => {
                    pass.remember_id(&id);
                    id
                }
                Err(error) => return pass.report(Value::Null, false, Err(error)),
            }
        }
    };
    let old_outputs = &object["status"]["atProvider"];
    // While an operation runs, a pass claims the new generation and looks at nothing.
    if *pass.recalled("operation") == "waiting" && pass.aws.distributions[&id].ticks_left > 0 {
        return pass.report(old_outputs.clone(), true, Ok(()));
    }
    pass.recalled("operation").take();
    let waits = spec[WAIT] == true;
    let waited = pass
        .recalled(WAIT)
        .as_bool()
        .or(old_outputs[WAIT].as_bool())
        .unwrap_or(waits);
    let live = &pass.aws.distributions[&id];
    let shown = flatten(&live.config);
    let caller_reference = live.config["callerReference"].clone();
    let state = canonical(shown.clone());
    let mut outputs = outputs(&id, live, shown);
    keep_leftovers(&mut outputs, old_outputs);
    outputs[WAIT] = waited.into();
    if allows(&object, "LateInitialize") {
        let absent = state
            .as_object()
            .unwrap()
            .iter()
            .filter(|(key, _)| spec.get(key).is_none());
        pass.rewrite(|object| {
            for (key, value) in absent {
                object["spec"]["forProvider"][key] = value.clone();
            }
        });
    }
    let mut outcome = Ok(());
    if allows(&object, "Update") {
        let planned = plan(spec, &state);
        if planned != state || waits != waited {
            let mut request = expand(&planned);
            request["callerReference"] = caller_reference;
            outcome = pass.aws.update(&id, &request);
            let applied_wait = if outcome.is_ok() { waits } else { waited };
            let operation = if outcome.is_ok() && waits { "waiting" } else { "ended" };
            *pass.recalled(WAIT) = applied_wait.into();
            *pass.recalled("operation") = operation.into();
        }
        set_tags(
            pass.aws,
            &id,
            spec["tags"]
                .as_object()
                .into_iter()
                .flatten()
                .map(|(key, value)| (key.as_str(), text(value))),
        );
    }
    pass.report(outputs, true, outcome);
}
