//! The controllers of ACM's certificates.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::aws::Thing;
use super::controller::{Outcome, assign, metadata, put, spec};
use super::ids::{ACCOUNT, id_for, validation_record};
use super::managed::{Pass, allows, annotation, is_ack, is_upjet};
use crate::support::{items, text};

pub fn reconcile(pass: &mut Pass, object: &Value) -> Outcome {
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
