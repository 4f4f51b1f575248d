//! Puts back what reading and writing a Distribution would lose.

use std::slice;

use serde_json::{Map, Value, json};

use super::by_name::ByName;
use crate::document::{Object, remove};
use crate::plan::Opened;
use crate::provider::dialect::{entry_name, is_blank, spelling_of};
use crate::provider::interface::Provider;
use crate::provider::json::fields_of;

const CERTIFICATE: &str = "viewerCertificate";
/// These fields are never copied from the author's configuration, even where `Dialect::modelled` lacks them.
const NEVER_PUT_BACK: [&str; 3] = ["tags", "quantity", "callerReference"];

/// Adds to `written`, our configuration, the fields that only `stated`, the author's configuration, has.
pub fn put_back(provider: &Provider, written: &mut Value, stated: &Value, desired: &Opened) {
    let dialect = provider.dialect();
    put_back_within(provider, written, stated, dialect.modelled());
    // A certificate that a `Config` cannot express, such as one in IAM, must not be replaced by the default
    // certificate.
    let certificate = Object::from(&json!({CERTIFICATE: stated[CERTIFICATE]}));
    if !dialect.inexpressible(certificate.root()).is_empty() {
        written[CERTIFICATE] = stated[CERTIFICATE].clone();
    }
    for name in (provider.stabilizing.left_to_author)(desired) {
        if let Some(value) = stated.get(name) {
            written[name] = value.clone();
        } else {
            remove(written, &[name]);
        }
    }
}

fn put_back_within(provider: &Provider, written: &mut Value, stated: &Value, known: &Value) {
    match written {
        Value::Array(entries) => {
            let stated = ByName::of(provider, stated);
            for entry in entries {
                let Some(name) = entry_name(entry) else { continue };
                put_back_within(
                    provider,
                    entry,
                    stated.get((provider.stabilizing.plain_id)(&name)),
                    known,
                );
            }
        }
        Value::Object(fields) => put_back_fields(provider, fields, stated, known.get(0).unwrap_or(known)),
        _ => {}
    }
}

fn put_back_fields(provider: &Provider, written: &mut Map<String, Value>, stated: &Value, known: &Value) {
    for (name, value) in fields_of(stated) {
        if NEVER_PUT_BACK.contains(&name.as_str()) {
            continue;
        }
        let Some(our_name) = spelling_of(known, name) else {
            if !would_only_churn(provider, name, value) {
                written.insert(name.clone(), value.clone());
            }
            continue;
        };
        if let Some(inner) = written.get_mut(our_name) {
            put_back_within(provider, inner, value, &known[our_name]);
        } else {
            // A block that is left out for being empty may still hold a reference.
            let mut rest = Value::Object(Map::new());
            put_back_within(provider, &mut rest, value, &known[our_name]);
            if !is_blank(&rest) {
                written.insert(our_name.clone(), rest);
            }
        }
    }
}

/// Whether an unknown field means nothing, while the provider would drop it or find it different.
fn would_only_churn(provider: &Provider, name: &String, value: &Value) -> bool {
    let is_empty = value.is_null() || value.as_array().is_some_and(Vec::is_empty);
    is_empty || (is_blank(value) && !(provider.stabilizing.reads_back)(slice::from_ref(name)))
}
