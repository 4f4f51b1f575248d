//! Puts back what reading and writing a Distribution would lose.

use serde_json::{Map, Value, json};

use super::by_name::ByName;
use crate::document::{Object, remove};
use crate::plan::Opened;
use crate::provider::Provider;
use crate::provider::dialect::{entry_name, is_blank, lookup};

const CERTIFICATE: &str = "viewerCertificate";

pub fn unknown_fields(provider: &Provider, stable: &mut Value, stated: &Value, desired: &Opened) {
    let dialect = provider.dialect();
    graft(provider, stable, stated, dialect.modelled());
    // A certificate of another kind must not be taken for none.
    let certificate = Object::from(&json!({CERTIFICATE: stated[CERTIFICATE]}));
    if !dialect.inexpressible(certificate.root()).is_empty() {
        stable[CERTIFICATE] = stated[CERTIFICATE].clone();
    }
    for name in provider.left_to_author(desired) {
        match stated.get(name) {
            Some(value) => stable[name] = value.clone(),
            None => drop(remove(stable, &[name])),
        }
    }
}

fn graft(provider: &Provider, stable: &mut Value, stated: &Value, known: &Value) {
    if let Value::Array(entries) = stable {
        let stated = ByName::of(provider, stated);
        for entry in entries {
            let Some(name) = entry_name(entry) else { continue };
            graft(provider, entry, stated.get(provider.plain_id(&name)), known);
        }
    }
    let Value::Object(fields) = stable else { return };
    for (name, value) in stated
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(name, _)| !matches!(name.as_str(), "tags" | "quantity" | "callerReference"))
    {
        match lookup(known, name) {
            Some((own, known)) if let Some(inner) = fields.get_mut(own) => graft(provider, inner, value, known),
            // A block that is left out for being empty may still hold a reference.
            Some((own, known)) => {
                let mut rest = Value::Object(Map::new());
                graft(provider, &mut rest, value, known);
                if !is_blank(&rest) {
                    fields.insert(own.clone(), rest);
                }
            }
            None if value.is_null() || value.as_array().is_some_and(Vec::is_empty) => {}
            None if is_blank(value) && !provider.reads_back(std::slice::from_ref(name)) => {}
            None => drop(fields.insert(name.clone(), value.clone())),
        }
    }
}
