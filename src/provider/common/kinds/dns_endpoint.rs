//! A DNSEndpoint, which asks external-dns for a record.

use serde_json::{Value, json};

use super::unmanaged::health;
use crate::document::set;
use crate::plan::kinds::record::{self, Record, RecordId, RecordType, TTL};
use crate::plan::{Evidence, Facts};
use crate::provider::interface::{Codec, ObjectCodec, ObservedCompanion, Reading, Writer};
use crate::provider::json::{fields, list_or_null};
use crate::provider::object::{DNS_ENDPOINT, Manifest};

pub static CODEC: Codec<Record> = Codec {
    kind: &record::EXTERNAL,
    object: ObjectCodec {
        kind: DNS_ENDPOINT,
        parts: &[],
        is_named_by_us: false,
        read,
        recover: None,
        fake_status: |_, _| fake_status(),
    },
    encode,
    unsupported: |_| None,
};

pub fn fake_status() -> Value {
    json!({"observedGeneration": 1})
}

/// external-dns reports only which generation it has read. It writes the records in the same reconcile.
fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let object = observed.object;
    let generation_read = object.status.get("observedGeneration").as_integer().unwrap_or_default();
    let generation = object.metadata.get("generation").as_integer().unwrap_or(1);
    let evidence = if generation_read >= generation {
        Evidence::Deployed
    } else {
        Evidence::Sent
    };
    let mut health = health(object, evidence);

    let mut withdrawal = None;
    let is_withdrawn = object.spec.get("endpoints").items().next().is_none();
    if is_withdrawn {
        // A DNSEndpoint that external-dns never read has left no record behind.
        withdrawal = Some(if generation_read == 0 {
            Evidence::Deployed
        } else {
            health.evidence
        });
        health.limit(Evidence::Sent);
    }

    let id = RecordId::in_key(observed.key);
    let name = id.as_ref().map(|id| id.name.to_string()).unwrap_or_default();
    let record_type = id.map_or(RecordType::Validation, |id| id.record_type);
    Reading {
        health,
        facts: Facts::Record {
            name,
            record_type,
            replaced: None,
            withdrawal,
        },
    }
}

fn encode(record: &Record, writer: &Writer) -> Vec<Manifest> {
    let endpoints = if record.value.is_empty() {
        Vec::new()
    } else {
        vec![endpoint(record)]
    };
    vec![writer.manifest(fields! {"endpoints": Value::Array(endpoints)})]
}

/// An A or AAAA record is written as a CNAME too. On Route 53, external-dns turns that CNAME into A and AAAA aliases.
fn endpoint(record: &Record) -> Value {
    let mut endpoint = fields! {
        "dnsName": &record.id.name,
        "recordType": "CNAME",
        "targets": list_or_null([&record.value]),
    };
    if record.id.record_type.is_address() {
        // Route 53 allows no health evaluation on an alias to CloudFront, and external-dns turns it on by default.
        let setting = fields! {"name": "aws/evaluate-target-health", "value": "false"};
        set(&mut endpoint, &["providerSpecific"], list_or_null([setting]));
    } else {
        set(&mut endpoint, &["recordTTL"], TTL);
    }
    endpoint
}
