//! The controllers of every other kind, with the traps that make each write to AWS on every pass.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::ack::metadata;
use super::aws::{ACCOUNT, Aws, DENIED, Thing, function_arn, validation_record};
use super::json::id_for;
use super::managed::{EXTERNAL_NAME, Pass, allows, annotation, is_ack, is_upjet};
use super::{external_dns, function, policy, private_origins, record};
use crate::support::{items, text};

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

/// ACK gives up on it until its spec changes.
fn is_refused_record(object: &Value) -> bool {
    object["kind"] == "RecordSet" && object["status"].to_string().contains("ACK.Terminal")
}

pub fn reconcile(pass: &mut Pass) {
    let object = pass.object();
    let kind = text(&object["kind"]);
    if is_ack(&object)
        && (matches!(kind, "Bucket" | "Function") || is_refused_record(&object))
        && pass.is_left_at_rest()
    {
        return;
    }
    if matches!(kind, "Bucket" | "Certificate" | "VPCOrigin") {
        pass.tag();
    }
    let outcome = match kind {
        "OriginAccessControl" | "CloudFrontOriginAccessIdentity" => access(pass, &object),
        "Bucket" | "BucketPolicy" | "BucketPublicAccessBlock" => bucket(pass, &object),
        "BucketCorsConfiguration" => cors_configuration(pass, &object),
        "BucketVersioning" => versioning(pass, &object),
        "DNSEndpoint" => return external_dns::reconcile(pass),
        "Permission" => private_origins::permission(pass, &object),
        "VPCOrigin" => private_origins::vpc_origin(pass, &object),
        "CachePolicy" | "ResponseHeadersPolicy" => policy::reconcile(pass, &object),
        "Certificate" => certificate(pass, &object),
        "CertificateValidation" => {
            let is_issued = matches!(
                pass.aws.things.get(text(&spec(&object)["certificateArn"])),
                Some(Thing::Certificate { status: "ISSUED", .. })
            );
            Ok((json!({}), is_issued))
        }
        "Function" => function::reconcile(pass, &object),
        "Record" | "RecordSet" => record::create(pass, &object),
        "ResourceRecordSet" => record::upsert(pass, &object),
        _ => return,
    };
    match outcome {
        Ok((outputs, is_ready)) => {
            if is_upjet(&object) && is_ready && annotation(&pass.object(), EXTERNAL_NAME).is_empty() {
                pass.remember_id(outputs["id"].as_str().unwrap_or("assigned"));
            }
            pass.report(outputs, is_ready, Ok(()));
        }
        Err(error) => pass.fail(error),
    }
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

fn access(pass: &mut Pass, object: &Value) -> Outcome {
    let name = text(any(
        spec(object),
        "/name /originAccessControlConfig/name /cloudFrontOriginAccessIdentityConfig/comment",
    ));
    let id = assign(pass, "/id", id_for(name));
    put(pass, object, &id, Thing::Access)?;
    Ok((
        if object["kind"] == "OriginAccessControl" {
            json!({"id": id})
        } else {
            json!({"cloudFrontOriginAccessIdentity": {"id": id}})
        },
        true,
    ))
}

fn bucket(pass: &mut Pass, object: &Value) -> Outcome {
    let (spec, name, kind) = (spec(object), given_name(object), text(&object["kind"]));
    refuse_what_exists(pass, object, name)?;
    let is_new = !pass.aws.things.contains_key(name);
    let (mut is_blocked, old_policy) = match pass.aws.things.get(name) {
        Some(Thing::Bucket { is_blocked, policy }) => (*is_blocked, policy.clone()),
        _ if kind != "Bucket" => return Err("NoSuchBucket".into()),
        _ if pass.aws.faults.bucket_name_is_taken => return Err("BucketAlreadyExists".into()),
        _ => (true, String::new()),
    };
    let mut policy = old_policy.clone();
    if is_ack(object) || kind == "BucketPublicAccessBlock" {
        let flags = spec.get("publicAccessBlock").unwrap_or(spec).as_object().unwrap();
        is_blocked = flags.values().filter(|flag| **flag == true).count() == 4;
    }
    if spec.get("policy").is_some() || is_ack(object) {
        policy = spec["policy"].as_str().map_or_else(
            || spec.get("policy").map(Value::to_string).unwrap_or_default(),
            |text| text.trim_end().to_owned(),
        );
    }
    if !is_upjet(object) && any(spec, "/encryption /serverSideEncryptionConfiguration").is_null() {
        pass.aws.changes += 1;
    }
    if policy != old_policy && !is_new && pass.aws.faults.policies_are_denied {
        return Err(DENIED.into());
    }
    put(pass, object, name, Thing::Bucket { is_blocked, policy })?;
    if is_ack(object) && !is_new {
        set_cors(pass.aws, name, &spec["cors"]["corsRules"]);
    }
    // provider-aws leaves what is left out, and ACK suspends it.
    let versioning = any(spec, "/versioning/status /versioningConfiguration/status").as_str();
    let was_versioned = pass.aws.versioning.contains_key(name);
    if let Some(status) = versioning.or((is_ack(object) && was_versioned).then_some("Suspended")) {
        set_versioning(pass.aws, name, status);
    }
    if is_ack(object) && is_new {
        pass.memory.insert(pass.key.to_owned(), name.into());
        return Err("Reconciling to sync additional fields".into());
    }
    let arn = format!("arn:aws:s3:::{name}");
    let outputs = match kind {
        _ if is_ack(object) => json!({"ackResourceMetadata": metadata(&arn)}),
        "Bucket" if is_upjet(object) => json!({"arn": arn, "forceDestroy": spec["forceDestroy"] == true}),
        "Bucket" => json!({"arn": arn}),
        // What a pass shows was read before its update.
        "BucketPolicy" => json!({"id": name, "policy": old_policy}),
        _ => json!({"id": name}),
    };
    Ok((outputs, true))
}

fn set_versioning(aws: &mut Aws, bucket: &str, status: &str) -> Option<String> {
    let old = aws.versioning.insert(bucket.to_owned(), status.to_owned());
    aws.changes += usize::from(old.as_deref() != Some(status));
    old
}

/// What a pass shows was read before its update.
fn versioning(pass: &mut Pass, object: &Value) -> Outcome {
    let name = given_name(object);
    let old = set_versioning(pass.aws, name, text(&spec(object)["versioningConfiguration"]["status"]));
    Ok((json!({"id": name, "versioningConfiguration": {"status": old}}), true))
}

fn set_cors(aws: &mut Aws, bucket: &str, rules: &Value) -> Value {
    let old = if rules.is_null() {
        aws.cors.remove(bucket)
    } else {
        aws.cors.insert(bucket.to_owned(), rules.clone())
    };
    let old = old.unwrap_or_default();
    aws.changes += usize::from(old != *rules);
    old
}

/// What a pass shows was read before its update.
fn cors_configuration(pass: &mut Pass, object: &Value) -> Outcome {
    let name = given_name(object);
    if !pass.aws.things.contains_key(name) {
        return Err("NoSuchBucket".into());
    }
    Ok((
        json!({"id": name, "corsRule": set_cors(pass.aws, name, &spec(object)["corsRule"])}),
        true,
    ))
}

fn certificate(pass: &mut Pass, object: &Value) -> Outcome {
    let spec = spec(object);
    assert_eq!(
        spec["region"]
            .as_str()
            .unwrap_or(annotation(object, "services.k8s.aws/region")),
        "us-east-1"
    );
    let alternatives = items(&spec["subjectAlternativeNames"]);
    let names: BTreeSet<_> = alternatives
        .iter()
        .chain([&spec["domainName"]])
        .map(|name| text(name).to_owned())
        .collect();
    let arn = assign(
        pass,
        "/ackResourceMetadata/arn",
        format!(
            "arn:aws:acm:us-east-1:{ACCOUNT}:certificate/{}",
            id_for(&format!("{names:?}"))
        ),
    );
    let is_new = !pass.aws.things.contains_key(&arn);
    if is_new {
        put(
            pass,
            object,
            &arn,
            Thing::Certificate {
                names: names.clone(),
                status: "PENDING_VALIDATION",
            },
        )?;
    }
    let Thing::Certificate {
        names: issued_for,
        status,
    } = pass.aws.things[&arn].clone()
    else {
        unreachable!()
    };
    assert_eq!(issued_for, names, "a certificate's names cannot change");
    // The records are not all there at first.
    let records = names
        .iter()
        .skip(usize::from(is_new))
        .map(|name| validation_record(name));
    Ok(if is_ack(object) {
        pass.aws.changes += usize::from(alternatives.len() != names.len());
        let validations: Value = records
            .map(|(name, value)| json!({"resourceRecord": {"name": name, "type_": "CNAME", "value": value}}))
            .collect();
        (
            json!({"ackResourceMetadata": metadata(&arn), "status": status, "domainValidations": validations}),
            true,
        )
    } else if is_upjet(object) {
        let options: Value = records
            .map(|(name, value)| json!({"resourceRecordName": name, "resourceRecordValue": value}))
            .collect();
        (
            json!({"id": arn, "arn": arn, "status": status, "domainValidationOptions": options}),
            true,
        )
    } else {
        if alternatives.is_empty() && allows(object, "LateInitialize") {
            pass.rewrite(|object| object["spec"]["forProvider"]["subjectAlternativeNames"] = json!(names));
        }
        let (name, value) = validation_record(text(&spec["domainName"]));
        (
            json!({"certificateARN": arn, "status": status, "resourceRecord": {"name": name, "type": "CNAME", "value": value}}),
            status == "ISSUED",
        )
    })
}

/// Does in AWS what deleting the object asks for. An error keeps the finalizer.
pub fn finalize(aws: &mut Aws, object: &Value) -> Result<(), String> {
    let assigned = any(&object["status"], "/id /ackResourceMetadata/arn")
        .as_str()
        .unwrap_or(annotation(object, EXTERNAL_NAME));
    match text(&object["kind"]) {
        _ if !allows(object, "Delete") => Ok(()),
        "Distribution" => {
            let is_community = !is_ack(object) && !is_upjet(object);
            if is_community && spec(object)["distributionConfig"]["enabled"] == true {
                return Err("distribution needs to be disabled before deletion".into());
            }
            aws.changes += usize::from(aws.distributions.remove(assigned).is_some());
            Ok(())
        }
        "Bucket" if aws.buckets_with_files.contains(given_name(object)) && spec(object)["forceDestroy"] != true => {
            Err("BucketNotEmpty".into())
        }
        "Bucket" => {
            aws.remove(given_name(object))?;
            aws.buckets_with_files.remove(given_name(object));
            aws.versioning.remove(given_name(object));
            Ok(())
        }
        "BucketVersioning" => {
            aws.versioning
                .entry(given_name(object).to_owned())
                .and_modify(|status| *status = "Suspended".into());
            Ok(())
        }
        "DNSEndpoint" => {
            external_dns::remove(aws, object);
            Ok(())
        }
        kind @ ("BucketPolicy" | "BucketPublicAccessBlock") => {
            match aws.things.get_mut(given_name(object)) {
                Some(Thing::Bucket { policy, .. }) if kind == "BucketPolicy" => policy.clear(),
                Some(Thing::Bucket { is_blocked, .. }) => *is_blocked = false,
                _ => {}
            }
            Ok(())
        }
        "BucketCorsConfiguration" => {
            set_cors(aws, given_name(object), &Value::Null);
            Ok(())
        }
        "Function" => aws.remove(&function_arn(given_name(object))),
        // upjet and ACK delete only a record that they have written or taken over.
        "Record" | "RecordSet" if object["status"].to_string().contains("already exists") => Ok(()),
        "Record" | "RecordSet" | "ResourceRecordSet" => aws.remove(&record::name(object)),
        "Secret" | "CertificateValidation" => Ok(()),
        _ if assigned.is_empty() => Ok(()),
        _ => aws.remove(assigned),
    }
}
