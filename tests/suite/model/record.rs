//! The Route 53 controllers, and what each does with a record that has the name already.

use serde_json::{Value, json};

use super::aws::Thing;
use super::controller::{Outcome, any, given_name, put, spec};
use super::managed::{EXTERNAL_NAME, Pass, allows, annotation, is_ack, is_upjet};
use crate::support::text;

pub fn name(object: &Value) -> String {
    let name = given_name(object).trim_end_matches('.').to_lowercase();
    format!("{} {name}", text(any(spec(object), "/type /recordType")))
}

fn write(pass: &mut Pass, object: &Value) -> Result<(), String> {
    let spec = spec(object);
    if spec.get("aliasTarget").is_some() && spec.get("ttl").is_some() {
        return Err("InvalidInput: an alias has no TTL".into());
    }
    if spec.get("region").is_some() {
        return Err("InvalidInput: there is no such region".into());
    }
    let value = text(any(
        spec,
        "/alias/name /aliasTarget/dnsName /records/0 /resourceRecords/0/value",
    ));
    // A dot too many or too few is a difference on every pass.
    pass.aws.changes += usize::from(spec.get("aliasTarget").is_some() && value.ends_with('.') == is_ack(object));
    if spec["aliasTarget"]["evaluateTargetHealth"] == true {
        pass.aws.evaluating_records.insert(name(object));
    } else {
        pass.aws.evaluating_records.remove(&name(object));
    }
    put(
        pass,
        object,
        &name(object),
        Thing::Record {
            value: value.trim_end_matches('.').to_owned(),
        },
    )
}

fn is_address(value: &str) -> bool {
    value.parse::<std::net::IpAddr>().is_ok()
}

fn observe(pass: &Pass, object: &Value) -> Outcome {
    match pass.aws.things.get(&name(object)) {
        Some(Thing::Record { value }) if is_address(value) => Ok((json!({"alias": {}, "records": [value]}), true)),
        Some(Thing::Record { value }) => Ok((json!({"alias": {"name": value}}), true)),
        _ => Err("external resource does not exist".into()),
    }
}

/// provider-aws fills a spec that has no target, and then finds nothing to update for as long as the record stays so.
fn fill_and_compare(pass: &mut Pass, value: &str) -> Outcome {
    let shown = |object: &Value| text(any(spec(object), "/aliasTarget/dnsName /resourceRecords/0/value")).to_owned();
    if shown(&pass.object()).is_empty() {
        pass.rewrite(|object| {
            let fields = &mut object["spec"]["forProvider"];
            if is_address(value) {
                fields["ttl"] = 60.into();
                fields["resourceRecords"] = json!([{"value": value}]);
            } else {
                fields["aliasTarget"] = json!({"dnsName": format!("{value}."), "evaluateTargetHealth": false});
            }
        });
    }
    if shown(&pass.object()).trim_end_matches('.') != value {
        write(pass, &pass.object()).map_err(|error| format!("update failed: {error}"))?;
    }
    Ok((Value::Null, true))
}

/// upjet and ACK refuse, unless they are told to take it over.
pub fn create(pass: &mut Pass, object: &Value) -> Outcome {
    assert!(
        !is_ack(object) || given_name(object).ends_with('.'),
        "ACK appends the zone to a name without a dot"
    );
    if is_upjet(object) && !allows(object, "Create") && !allows(object, "Update") {
        return observe(pass, object);
    }
    let has_made_it =
        object["status"]["conditions"][0]["status"] == "True" || !annotation(object, EXTERNAL_NAME).is_empty();
    let takes_over =
        spec(object)["allowOverwrite"] == true || !annotation(object, "services.k8s.aws/adoption-policy").is_empty();
    if pass.aws.things.contains_key(&name(object)) && !has_made_it && !takes_over {
        return Err("the record already exists".into());
    }
    write(pass, object).map(|()| (Value::Null, true))
}

/// provider-aws takes it for its own and fills the spec from it, if it finds it under the very same name.
pub fn upsert(pass: &mut Pass, object: &Value) -> Outcome {
    let key = name(object);
    let found = pass
        .aws
        .things
        .get(&key)
        .filter(|_| key.ends_with(given_name(object)))
        .cloned();
    let Some(Thing::Record { value }) = found else {
        write(pass, object).map_err(|error| format!("create failed: {error}"))?;
        let creation = pass.cluster.writes.to_string();
        pass.rewrite(|object| {
            object["metadata"]["annotations"]["crossplane.io/external-create-succeeded"] = creation.into();
        });
        return Ok((Value::Null, false));
    };
    if spec(object).get("region").is_some() {
        return fill_and_compare(pass, &value);
    }
    if spec(object).get("aliasTarget").is_some() && allows(object, "LateInitialize") {
        let evaluates = pass.aws.evaluating_records.contains(&key);
        pass.rewrite(|object| {
            let fields = &mut object["spec"]["forProvider"];
            fields["aliasTarget"]["evaluateTargetHealth"] = evaluates.into();
            if is_address(&value) {
                fields["ttl"] = 60.into();
                fields["resourceRecords"] = json!([{"value": value}]);
            }
        });
    }
    write(pass, &pass.object()).map(|()| (Value::Null, true))
}
