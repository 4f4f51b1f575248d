//! `isolateTenants`: refuses a site that names an existing AWS resource, which may be another team's.

use std::collections::BTreeSet;

use serde_json::Value;

use super::fields::{BUCKET, ORIGINS, buckets_as_custom_origins, entries};
use crate::api::layers::Platform;
use crate::api::layers::merge::FieldMap;
use crate::api::schema::{self, Field, Shape};
use crate::api::words::{EXTERNAL, NONE};
use crate::document::{At, Code, Diagnostic, Path};

const IN_ACCOUNT_FAULT: &str = "names something that exists in the account, which isolateTenants forbids";
const REPLACE_RECORDS: &str = "replaceRecords";
const ASK_THE_PLATFORM: &str = "remove it, or ask the platform to supply it";
/// The field name under which `Supplied` lists a bucket's endpoint, whichever field really has it.
const BUCKET_HOST: &str = "host";

/// The AWS resources that the platform's layers name, as pairs of a field's name and its value.
type Supplied<'a> = BTreeSet<(&'a str, &'a str)>;

/// `site` already has `enforced` merged over it.
pub fn check(site: &FieldMap, platform: &Platform) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    let mut refuse = |path: Path, fault: &str, fix: &str| {
        diagnostics.push(Diagnostic::refusal(Code::Forbidden, path, fault, fix));
    };
    for path in unsupplied_references(site, platform) {
        refuse(path, IN_ACCOUNT_FAULT, ASK_THE_PLATFORM);
    }
    if site.contains_key("managementPolicies") && !platform.enforced.contains_key("managementPolicies") {
        refuse("managementPolicies".into(), "isolateTenants forbids it", "remove it");
    }
    if replaces_records(site) && !replaces_records(&platform.defaults) && !replaces_records(&platform.enforced) {
        let fault = "could take another team's visitors, which isolateTenants forbids";
        refuse(REPLACE_RECORDS.into(), fault, ASK_THE_PLATFORM);
    }
    for path in named_bucket_creations(site, platform) {
        let fault = "would take over a bucket that the platform shares, which isolateTenants forbids";
        refuse(path, fault, "remove it");
    }
    diagnostics
}

/// The paths at which the site names an AWS resource that the platform does not supply.
fn unsupplied_references(site: &FieldMap, platform: &Platform) -> Vec<Path> {
    let root = At::Root(&Path::default());
    let mut supplied = Supplied::new();
    for layer in [&platform.defaults, &platform.enforced] {
        visit_account_references(layer, schema::parameters(), &root, &mut |field, text, _| {
            supplied.insert((&field.name, text));
        });
        for (_, host) in buckets_as_custom_origins(layer) {
            supplied.insert((BUCKET_HOST, host));
        }
    }

    let mut paths = Vec::new();
    visit_account_references(site, schema::parameters(), &root, &mut |field, text, at| {
        let is_supplied = supplied.contains(&(&field.name, text)) || is_listed_in_input(field, text, platform);
        if !is_supplied && !names_nothing(field, text) {
            paths.push(at.to_path());
        }
    });
    for (path, host) in buckets_as_custom_origins(site) {
        if !supplied.contains(&(BUCKET_HOST, host)) {
            paths.push(path);
        }
    }
    paths
}

/// Whether the input's `zones` or `policies` allow this value. A zone outside `zones` is refused elsewhere.
fn is_listed_in_input(field: &Field, text: &str, platform: &Platform) -> bool {
    if field.name == "zone" {
        return platform.input.zones.is_some();
    }
    field.policy_catalog().is_some() && platform.policies.has_id(text)
}

/// Whether the value refers to nothing in the account: it is empty, `None`, `External` or a managed policy.
fn names_nothing(field: &Field, text: &str) -> bool {
    if let Some(catalog) = field.policy_catalog() {
        return text == NONE || catalog.find(text).is_some();
    }
    match field.shape {
        // An empty name is the provider configuration `default`.
        Shape::Object(_) => false,
        _ => text.is_empty() || (field.name == "webACLID" && text.eq_ignore_ascii_case(EXTERNAL)),
    }
}

fn replaces_records(layer: &FieldMap) -> bool {
    layer.get(REPLACE_RECORDS).is_some_and(|value| value == true)
}

/// The paths at which a site sets `create` on a named bucket. Only the platform can have supplied that name.
fn named_bucket_creations(site: &FieldMap, platform: &Platform) -> Vec<Path> {
    let is_named = |name: Option<&Value>| name.is_some_and(|name| name != "");
    let mut paths = Vec::new();
    let name = bucket_field(site, "name").or(bucket_field(&platform.defaults, "name"));
    let platform_creates_it = creates_bucket(&platform.defaults) || creates_bucket(&platform.enforced);
    if creates_bucket(site) && is_named(name) && !platform_creates_it {
        paths.push("bucket.create".into());
    }
    if !platform.enforced.contains_key(ORIGINS) {
        for (index, origin) in entries(site, ORIGINS) {
            if creates_bucket(origin) && is_named(bucket_field(origin, "name")) {
                paths.push(Path::from(ORIGINS).index(index).join("bucket.create"));
            }
        }
    }
    paths
}

/// `parent` is a layer, or an entry of `origins`.
fn bucket_field<'a>(parent: &'a FieldMap, name: &str) -> Option<&'a Value> {
    parent.get(BUCKET)?.get(name)
}

fn creates_bucket(parent: &FieldMap) -> bool {
    bucket_field(parent, "create").is_some_and(|create| create == true)
}

/// Calls `on_name` for each string under a field that has `x-in-account`.
fn visit_account_references<'a>(
    fields: &'a FieldMap,
    shape: &'static Shape,
    at: &At,
    on_name: &mut impl FnMut(&'static Field, &'a str, &At),
) {
    for (name, value) in fields {
        let Some(field) = shape.field(name) else { continue };
        let at = At::Field(at, name);
        if field.marks.is_in_account {
            for text in texts(value) {
                on_name(field, text, &at);
            }
        } else if let Value::Object(inner) = value {
            visit_account_references(inner, &field.shape, &at, on_name);
        } else {
            for (index, entry) in entries(fields, name) {
                visit_account_references(entry, &field.shape, &At::Index(&at, index), on_name);
            }
        }
    }
}

fn texts(value: &Value) -> Vec<&str> {
    match value {
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Object(fields) => fields.values().flat_map(texts).collect(),
        other => other.as_str().into_iter().collect(),
    }
}
