//! The companions that no AWS provider manages, and that are the same on each: a DNSEndpoint and a ConfigMap.

use serde_json::{Value, json};

use super::Manifest;
use super::companions::{Codec, ObjectKind, Seen, Writer};
use crate::document::{Tree, tree};
use crate::plan::kinds::outputs::{self, Outputs};
use crate::plan::kinds::record::{self, Record, RecordId, RecordType};
use crate::plan::{Evidence, Facts, Health};

const EXTERNAL_DNS: &str = "externaldns.k8s.io/v1alpha1";

pub static ENDPOINT: Codec<Record> = Codec {
    kind: &record::EXTERNAL,
    unsupported: |_| None,
    object: ObjectKind {
        service: "",
        name: "DNSEndpoint",
        parts: &[],
        is_named_by_us: false,
        read: read_endpoint,
        fake_status: |_, _| Value::Null,
    },
    encode: encode_endpoint,
};

pub static OUTPUTS: Codec<Outputs> = Codec {
    kind: &outputs::KIND,
    unsupported: |_| None,
    object: ObjectKind {
        service: "",
        name: "ConfigMap",
        parts: &[],
        is_named_by_us: true,
        // It has no status, so it is in force once it is seen.
        read: |seen| (health(seen, true), Facts::Outputs),
        fake_status: |_, _| Value::Null,
    },
    encode: encode_outputs,
};

pub fn has(api_version: &str) -> bool {
    api_version == "v1" || api_version == EXTERNAL_DNS
}

/// `desired` as it would be observed.
pub fn settle(desired: &Value) -> Value {
    let mut object = desired.clone();
    if desired["apiVersion"] == EXTERNAL_DNS {
        object["status"] = json!({"observedGeneration": 1});
    }
    object
}

fn health(Seen { object, .. }: &Seen, is_in_force: bool) -> Health {
    let is_terminating = object.is_terminating;
    let evidence = if is_in_force && !is_terminating {
        Evidence::Deployed
    } else {
        Evidence::Sent
    };
    Health {
        exists: !is_terminating,
        evidence,
        is_terminating,
        ..Health::default()
    }
}

/// external-dns says only which generation it has read. It writes the records in the same pass.
fn read_endpoint<'a>(seen @ Seen { key, object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let read = object.status.get("observedGeneration").as_integer().unwrap_or_default();
    let generation = object.metadata.get("generation").as_integer().unwrap_or(1);
    let mut health = health(seen, read >= generation);
    let is_withdrawn = object.spec.get("endpoints").items().next().is_none();
    // What was never read has left no record behind.
    let withdrawal = is_withdrawn.then_some(if read == 0 { Evidence::Deployed } else { health.evidence });
    if is_withdrawn {
        health.limit(Evidence::Sent);
    }
    let id = RecordId::in_key(key);
    let name = id.as_ref().map(|id| id.name.to_string()).unwrap_or_default();
    let record_type = id.map_or(RecordType::Validation, |id| id.record_type);
    (
        health,
        Facts::Record {
            name,
            record_type,
            replaced: None,
            withdrawal,
        },
    )
}

/// An address is a CNAME too. On Route 53, external-dns turns that into A and AAAA aliases.
fn encode_endpoint(Record { id, value, .. }: &Record, writer: &Writer) -> Vec<Manifest> {
    let name = id.name.as_str();
    let kind = &id.record_type;
    // Route 53 allows no health evaluation on an alias to CloudFront, and external-dns turns it on by default.
    let no_health_evaluation = tree([("name", "aws/evaluate-target-health".into()), ("value", "false".into())]);
    let is_address = *kind != RecordType::Validation;
    let endpoint = tree([
        ("dnsName", name.into()),
        (
            "providerSpecific",
            if is_address {
                Tree::List(vec![no_health_evaluation])
            } else {
                Tree::Absent
            },
        ),
        (
            "recordTTL",
            (*kind == RecordType::Validation).then_some(record::TTL).into(),
        ),
        ("recordType", "CNAME".into()),
        ("targets", Tree::list([value])),
    ]);
    let endpoints = Tree::List(if value.is_empty() { Vec::new() } else { vec![endpoint] });
    vec![Manifest::new(
        writer.key,
        EXTERNAL_DNS.to_owned(),
        ENDPOINT.object.name,
        tree([("endpoints", endpoints)]),
    )]
}

fn encode_outputs(
    Outputs {
        name,
        namespace,
        url,
        distribution_id,
        bucket,
    }: &Outputs,
    writer: &Writer,
) -> Vec<Manifest> {
    let data = tree([
        ("BUCKET", bucket.as_ref().map(|bucket| &bucket.name).into()),
        ("DISTRIBUTION_ID", distribution_id.into()),
        ("REGION", bucket.as_ref().map(|bucket| &bucket.region).into()),
        ("URL", url.into()),
    ]);
    let mut manifest = Manifest::new(writer.key, "v1".to_owned(), OUTPUTS.object.name, data);
    (manifest.name, manifest.namespace) = (Some(name.clone()), Some(namespace.clone()));
    vec![manifest]
}
