//! `isolateTenants`: finds what a site names in the account, where it may be another team's.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{BUCKET, ORIGINS, buckets_as_custom_origins, entries};
use crate::api::Platform;
use crate::api::merge::Fields;
use crate::api::schema::{self, Field, Shape, Spelling};
use crate::api::words::{EXTERNAL, NONE};
use crate::document::{At, Code, Diagnostic, Path};

const NAMES_IN_ACCOUNT: &str = "names something that exists in the account, which isolateTenants forbids";
const REPLACE_RECORDS: &str = "replaceRecords";
const ASK: &str = "remove it, or ask the platform to supply it";

/// What the platform's layers name, each with the name of its field.
type Supplied<'a> = BTreeSet<(&'a str, &'a str)>;

/// `site` has what is enforced laid over it.
pub fn check(
    site: &Fields,
    Platform {
        input,
        defaults,
        enforced,
        policies,
    }: &Platform,
) -> Vec<Diagnostic> {
    let (mut supplied, mut found) = (Supplied::new(), Vec::new());
    let root = Path::default();
    for layer in [defaults, enforced] {
        visit(layer, schema::parameters(), &At::Root(&root), &mut |field, text, _| {
            supplied.insert((&field.name, text));
        });
        supplied.extend(buckets_as_custom_origins(layer).map(|(_, host)| ("host", host)));
    }
    let mut refuse = |path, fault: &str, fix: &str| found.push(Diagnostic::refusal(Code::Forbidden, path, fault, fix));
    visit(site, schema::parameters(), &At::Root(&root), &mut |field, text, at| {
        let is_policy = matches!(
            field.shape,
            Shape::Text {
                spelling: Spelling::Policy(_),
                ..
            }
        );
        let is_listed = (field.name == "zone" && input.zones.is_some()) || (is_policy && policies.has_id(text));
        if !supplied.contains(&(&field.name, text)) && !names_nothing(field, text) && !is_listed {
            refuse(at.to_path(), NAMES_IN_ACCOUNT, ASK);
        }
    });
    for (path, _) in buckets_as_custom_origins(site).filter(|(_, host)| !supplied.contains(&("host", host))) {
        refuse(path, NAMES_IN_ACCOUNT, ASK);
    }
    if site.contains_key("managementPolicies") && !enforced.contains_key("managementPolicies") {
        refuse("managementPolicies".into(), "isolateTenants forbids it", "remove it");
    }
    let replaces_records = |layer: &Fields| layer.get(REPLACE_RECORDS).is_some_and(|value| value == true);
    if replaces_records(site) && !replaces_records(defaults) && !replaces_records(enforced) {
        refuse(
            REPLACE_RECORDS.into(),
            "could take another team's visitors, which isolateTenants forbids",
            ASK,
        );
    }
    for path in created_under_a_name(site, [defaults, enforced]) {
        refuse(
            path,
            "would take over a bucket that the platform shares, which isolateTenants forbids",
            "remove it",
        );
    }
    found
}

fn names_nothing(field: &Field, text: &str) -> bool {
    match &field.shape {
        Shape::Text {
            spelling: Spelling::Policy(catalog),
            ..
        } => text == NONE || catalog.0.iter().any(|policy| policy.id == text),
        // An empty name is the provider configuration `default`.
        Shape::Object(_) => false,
        _ => text.is_empty() || (field.name == "webACLID" && text.eq_ignore_ascii_case(EXTERNAL)),
    }
}

/// Where a site asks to manage a bucket that has a name. Only the platform can have supplied that name.
fn created_under_a_name(site: &Fields, [defaults, enforced]: [&Fields; 2]) -> Vec<Path> {
    fn stated<'a>(layer: &'a Fields, name: &str) -> Option<&'a Value> {
        layer.get(BUCKET)?.get(name)
    }
    let is_taken_over = |name: Option<&Value>, create: Option<&Value>| {
        name.is_some_and(|name| name != "") && create.is_some_and(|create| create == true)
    };
    let mut paths = Vec::new();
    let is_platforms = [defaults, enforced]
        .iter()
        .any(|layer| stated(layer, "create").is_some_and(|create| create == true));
    if !is_platforms
        && is_taken_over(
            stated(site, "name").or(stated(defaults, "name")),
            stated(site, "create"),
        )
    {
        paths.push("bucket.create".into());
    }
    for (index, origin) in entries(site, ORIGINS) {
        if !enforced.contains_key(ORIGINS) && is_taken_over(stated(origin, "name"), stated(origin, "create")) {
            paths.push(Path::from(ORIGINS).index(index).join("bucket.create"));
        }
    }
    paths
}

/// Visits each text under a field that is marked as in the account.
fn visit<'a>(
    fields: &'a Fields,
    shape: &'static Shape,
    at: &At,
    on_name: &mut impl FnMut(&'static Field, &'a str, &At),
) {
    for (name, value) in fields {
        let (Some(field), at) = (shape.field(name), At::Field(at, name)) else {
            continue;
        };
        if field.marks.is_in_account {
            texts(value).into_iter().for_each(|text| on_name(field, text, &at));
        } else if let Value::Object(inner) = value {
            visit(inner, &field.shape, &at, on_name);
        } else {
            entries(fields, name)
                .for_each(|(index, inner)| visit(inner, &field.shape, &At::Index(&at, index), on_name));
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
