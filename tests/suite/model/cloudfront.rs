//! What CloudFront does to a configuration between a write and a read, and what it refuses.
//!
//! Configurations are in ACK's spelling, which is the API's less the quantities.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::ids::{ACCOUNT, POLICY, VPC_ORIGIN};
use super::json::{drop_empty_lists, each_behavior, edit_behaviors, fill, list_mut, rename_all, retain, sort, take};
use crate::support::{items, text, yaml};

static DEFAULTS: LazyLock<Value> = LazyLock::new(|| {
    yaml(
        r#"
top:
  {aliases: {}, cacheBehaviors: {}, customErrorResponses: {}, originGroups: {}, defaultRootObject: "", webACLID: "", continuousDeploymentPolicyID: "",
   staging: false, priceClass: PriceClass_All, httpVersion: http2, isIPV6Enabled: true, restrictions: {geoRestriction: {restrictionType: none}},
   logging: {enabled: false, includeCookies: false, bucket: "", prefix: ""}, viewerCertificate: {}}
origin: {originPath: "", originAccessControlID: "", connectionAttempts: 3, connectionTimeout: 10, customHeaders: {}, originShield: {enabled: false}}
customOriginConfig: {httpPort: 80, httpSPort: 443, originReadTimeout: 30, originKeepaliveTimeout: 5, originSSLProtocols: {items: [SSLv3, TLSv1]}}
s3OriginConfig: {originReadTimeout: 30}
behavior:
  {allowedMethods: {items: [HEAD, GET], cachedMethods: {items: [HEAD, GET]}}, compress: false, smoothStreaming: false, fieldLevelEncryptionID: "",
   trustedSigners: {enabled: false}, trustedKeyGroups: {enabled: false}, functionAssociations: {}, lambdaFunctionAssociations: {}}
legacy: {defaultTTL: 86400, maxTTL: 31536000, forwardedValues: {headers: {}, queryStringCacheKeys: {}}}
error: {responseCode: "", responsePagePath: "", errorCachingMinTTL: 10}
ownCertificate: {cloudFrontDefaultCertificate: true, certificateSource: cloudfront, minimumProtocolVersion: TLSv1, sslSupportMethod: vip}
"#,
    )
});
const METHODS: [&str; 7] = ["HEAD", "DELETE", "POST", "GET", "OPTIONS", "PUT", "PATCH"];
/// No order is promised for these, so they come back in one that no writer would pick.
pub const SHUFFLED: &str = "aliases customHeaders functionAssociations lambdaFunctionAssociations geoRestriction headers \
    queryStringCacheKeys whitelistedNames trustedKeyGroups trustedSigners originGroups";
const LEGACY: [&str; 4] = ["forwardedValues", "minTTL", "defaultTTL", "maxTTL"];

/// From the API's own spelling.
pub fn from_api(response: &Value) -> Value {
    let mut config = rename_all(response, &|name| match name {
        "ACMCertificateArn" => "acmCertificateARN".into(),
        "SSLSupportMethod" | "SslSupportMethod" => "sslSupportMethod".into(),
        "HTTPPort" => "httpPort".into(),
        "HTTPSPort" => "httpSPort".into(),
        "OriginSslProtocols" => "originSSLProtocols".into(),
        _ => (name[..1].to_lowercase() + &name[1..])
            .replace("Arn", "ARN")
            .replace("Id", "ID")
            .replace("IDentity", "Identity"),
    });
    retain(&mut config, &mut |key, _| key != "quantity" && key != "grpcConfig");
    config
}

/// What a read returns after `request` was accepted.
pub fn read_back(request: &Value) -> Value {
    let mut config = read_back_in_order(request);
    retain(&mut config, &mut |key, value| {
        if value["items"].get(1).is_some() && SHUFFLED.split_whitespace().any(|name| name == key) {
            let list = list_mut(value, "/items");
            sort(list);
            list.reverse();
        }
        true
    });
    config
}

/// The same, if CloudFront happened to keep the order of the lists for which it promises none.
pub fn read_back_in_order(request: &Value) -> Value {
    let mut config = request.clone();
    drop_empty_lists(&mut config);
    fill(&mut config, &DEFAULTS["top"]);
    config["httpVersion"] = text(&config["httpVersion"]).to_lowercase().into();
    if config["logging"]["enabled"] == false {
        config["logging"] = DEFAULTS["top"]["logging"].clone();
    }
    let certificate = &mut config["viewerCertificate"];
    let arn = text(&certificate["acmCertificateARN"]).to_owned();
    if arn.is_empty() {
        *certificate = DEFAULTS["ownCertificate"].clone();
    } else {
        certificate["certificate"] = arn.into();
        certificate["certificateSource"] = "acm".into();
        certificate["cloudFrontDefaultCertificate"] = false.into();
    }
    let origins = list_mut(&mut config, "/origins/items");
    for origin in origins.iter_mut() {
        fill(origin, &DEFAULTS["origin"]);
        for kind in ["customOriginConfig", "s3OriginConfig"] {
            if let Some(settings) = origin.get_mut(kind) {
                fill(settings, &DEFAULTS[kind]);
            }
        }
        if origin["vpcOriginConfig"]["ownerAccountID"] == ACCOUNT {
            take(&mut origin["vpcOriginConfig"], "ownerAccountID");
        }
        if origin["originShield"]["enabled"] == false {
            take(&mut origin["originShield"], "originShieldRegion");
        }
    }
    origins.sort_by_key(|origin| java_bucket(text(&origin["id"])));
    edit_behaviors(&mut config, behavior);
    let responses = list_mut(&mut config, "/customErrorResponses/items");
    for response in responses.iter_mut() {
        fill(response, &DEFAULTS["error"]);
    }
    responses.sort_by_key(|response| response["errorCode"].as_i64());
    retain(&mut config, &mut |key, _| key != "quantity");
    config
}

fn behavior(behavior: &mut Value) {
    for id in [
        "cachePolicyID",
        "originRequestPolicyID",
        "responseHeadersPolicyID",
        "realtimeLogConfigARN",
    ] {
        if behavior[id] == "" || behavior[id].is_null() {
            take(behavior, id);
        }
    }
    fill(behavior, &DEFAULTS["behavior"]);
    if behavior.get("cachePolicyID").is_none() {
        fill(behavior, &DEFAULTS["legacy"]);
        if behavior["forwardedValues"]["cookies"]["forward"] != "whitelist" {
            take(&mut behavior["forwardedValues"]["cookies"], "whitelistedNames");
        }
    }
    for methods in ["/allowedMethods/items", "/allowedMethods/cachedMethods/items"] {
        list_mut(behavior, methods).sort_by_key(|method| METHODS.iter().position(|known| method == known));
    }
    for lambda in list_mut(behavior, "/lambdaFunctionAssociations/items") {
        fill(lambda, &json!({"includeBody": false}));
    }
}

fn java_bucket(id: &str) -> i32 {
    let hash = id
        .encode_utf16()
        .fold(0_i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(i32::from(unit)));
    (hash ^ ((hash as u32) >> 16) as i32) & 15
}

fn require(value: &Value, members: &str, error: &str) -> Result<(), String> {
    let missing = members.split_whitespace().find(|member| value.get(member).is_none());
    missing.map_or(Ok(()), |member| Err(format!("{error}: {member} is missing")))
}

pub fn validate(request: &Value) -> Result<(), String> {
    let refuse = |is_wrong: bool, why: &str| {
        if is_wrong {
            Err(format!("InvalidArgument: {why}"))
        } else {
            Ok(())
        }
    };
    require(
        request,
        "comment enabled origins defaultCacheBehavior",
        "InvalidArgument",
    )?;
    let targets: Vec<_> = ["origins", "originGroups"]
        .iter()
        .flat_map(|list| items(&request[list]["items"]))
        .map(|entry| &entry["id"])
        .collect();
    for behavior in each_behavior(request) {
        require(behavior, "targetOriginID viewerProtocolPolicy", "InvalidArgument")?;
        refuse(!targets.contains(&&behavior["targetOriginID"]), "no such origin")?;
        if text(&behavior["cachePolicyID"]).is_empty() {
            require(behavior, "forwardedValues minTTL", "InvalidArgument")?;
            refuse(
                !text(&behavior["originRequestPolicyID"]).is_empty(),
                "an origin request policy needs a cache policy",
            )?;
        } else {
            refuse(
                LEGACY.iter().any(|member| behavior.get(member).is_some()),
                "ForwardedValues cannot be used when a cache policy is associated",
            )?;
        }
        for trust in [&behavior["trustedKeyGroups"], &behavior["trustedSigners"]] {
            refuse(
                (trust["enabled"] == true) == items(&trust["items"]).is_empty(),
                "a trust block contradicts its items",
            )?;
        }
    }
    let members = items(&request["originGroups"]["items"])
        .iter()
        .flat_map(|group| items(&group["members"]["items"]));
    refuse(
        members
            .into_iter()
            .any(|member| !targets.contains(&&member["originID"])),
        "no such member",
    )?;
    for origin in items(&request["origins"]["items"]) {
        let kinds = ["s3OriginConfig", "customOriginConfig", "vpcOriginConfig"]
            .iter()
            .filter(|kind| origin.get(kind).is_some());
        refuse(kinds.count() != 1, "an origin needs exactly one configuration")?;
    }
    let has_mtls = request.get("viewerMtlsConfig").is_some();
    refuse(
        has_mtls && text(&request["httpVersion"]).contains('3'),
        "viewer mTLS excludes HTTP/3",
    )?;
    let allows_http = each_behavior(request).any(|behavior| behavior["viewerProtocolPolicy"] == "allow-all");
    refuse(has_mtls && allows_http, "viewer mTLS excludes HTTP")?;
    let geo = &request["restrictions"]["geoRestriction"];
    refuse(
        !geo.is_null() && (geo["restrictionType"] == "none") != items(&geo["items"]).is_empty(),
        "InvalidGeoRestrictionParameter",
    )?;
    let certificate = &request["viewerCertificate"];
    let has_certificate = !text(&certificate["acmCertificateARN"]).is_empty();
    refuse(
        has_certificate && certificate["cloudFrontDefaultCertificate"] == true,
        "two certificates",
    )?;
    refuse(
        !has_certificate && !items(&request["aliases"]["items"]).is_empty(),
        "aliases need a certificate",
    )
}

/// An update needs members that a create would have defaulted.
pub fn validate_update(request: &Value) -> Result<(), String> {
    validate(request)?;
    let top = "aliases defaultRootObject cacheBehaviors customErrorResponses logging priceClass viewerCertificate restrictions webACLID httpVersion";
    require(request, top, "IllegalUpdate")?;
    for behavior in each_behavior(request) {
        require(
            behavior,
            "allowedMethods smoothStreaming compress lambdaFunctionAssociations fieldLevelEncryptionID",
            "IllegalUpdate",
        )?;
    }
    for origin in items(&request["origins"]["items"]) {
        require(origin, "customHeaders originPath", "IllegalUpdate")?;
        if let Some(custom) = origin.get("customOriginConfig") {
            require(
                custom,
                "originReadTimeout originKeepaliveTimeout originSSLProtocols",
                "IllegalUpdate",
            )?;
        }
    }
    for response in items(&request["customErrorResponses"]["items"]) {
        require(
            response,
            "errorCode responseCode responsePagePath errorCachingMinTTL",
            "IllegalUpdate",
        )?;
    }
    Ok(())
}

/// What a configuration means: unordered lists sorted, and the keys that provider-aws toggles put back.
pub fn meaning(config: &Value) -> Value {
    let mut config = config.clone();
    retain(&mut config, &mut |key, value| {
        match (key, value.as_str()) {
            ("id" | "originID" | "targetOriginID", Some(id)) => *value = id.split("--").next().into(),
            ("pathPattern", Some(pattern)) => *value = format!("/{}", pattern.trim_start_matches('/')).into(),
            // What is made again while its forerunner lingers gets another last character.
            ("originAccessControlID" | "originAccessIdentity" | "acmCertificateARN" | "certificate", Some(id))
                if !id.is_empty() && !id.contains("given") =>
            {
                *value = id[..id.len() - 1].into();
            }
            ("cachePolicyID" | "responseHeadersPolicyID", Some(id)) if id.starts_with(POLICY) => {
                *value = id[..id.len() - 1].into();
            }
            ("vpcOriginID", Some(id)) if id.starts_with(VPC_ORIGIN) => *value = id[..id.len() - 1].into(),
            ("cacheBehaviors" | "members", _) => {}
            _ => sort(list_mut(value, "/items")),
        }
        key != "callerReference"
    });
    config
}
