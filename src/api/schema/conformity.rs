//! Holds our own kinds to their shipped schemas, which are stricter than the function's reader.
//!
//! The API server sees a Website first, and drops or refuses whatever is not spelt as the XRD has it.

use serde_json::Value;

use super::layers::{ENVELOPE, SITE};
use super::schema::{self, INPUT, Shape, Spelling};
use super::{API_VERSION, GROUP, pasted};
use crate::document::{At, Code, Diagnostic, Diagnostics, Path, Severity, nearest, one_of, quoted};

pub const SITE_KINDS: [&str; 2] = ["Website", "XWebsite"];
const TOP_FIELDS: [&str; 5] = ["apiVersion", "kind", "metadata", "spec", "status"];
/// Crossplane adds them to a composite's spec: the first in version 2, and the others before.
pub const CROSSPLANE_FIELDS: [&str; 13] = [
    "crossplane",
    "claimRef",
    "compositeDeletePolicy",
    "compositionRef",
    "compositionRevisionRef",
    "compositionRevisionSelector",
    "compositionSelector",
    "compositionUpdatePolicy",
    "environmentConfigRefs",
    "publishConnectionDetailsTo",
    "resourceRef",
    "resourceRefs",
    "writeConnectionSecretToRef",
];
/// Crossplane puts a composite's name into a label.
pub const MAX_NAME: usize = 63;
const DROPPED: &str = "the schema has no such field, so the API server drops it or refuses the apply";

/// For a document in our API group that has none of its kinds.
pub fn unserved_kind(document: &Value) -> Option<Diagnostic> {
    let (version, kind) = (
        document["apiVersion"].as_str()?,
        document["kind"].as_str().unwrap_or_default(),
    );
    let kinds = || SITE_KINDS.into_iter().chain(["Input"]);
    if version.split('/').next() != Some(GROUP) {
        None
    } else if version != API_VERSION {
        let fault = format!("{} is not served", quoted(version));
        Some(Diagnostic::refusal(
            Code::Undefined,
            "apiVersion",
            fault,
            format!("write {API_VERSION}"),
        ))
    } else if kinds().all(|known| known != kind) {
        let fix = format!(
            "write {}",
            nearest(kind, kinds()).map_or_else(|| one_of(kinds()), quoted)
        );
        Some(Diagnostic::refusal(
            Code::Undefined,
            "kind",
            format!("there is no kind {}", quoted(kind)),
            fix,
        ))
    } else {
        None
    }
}

/// Nothing for a composite of someone's own XRD.
pub fn departures_from_xrd(site: &Value) -> Vec<Diagnostic> {
    if let Some(finding) = unserved_kind(site) {
        return vec![finding];
    }
    let mut found = Diagnostics::default();
    if site["apiVersion"] == API_VERSION {
        check_name(&site["metadata"], &mut found);
        check_envelope(site, &mut found);
        compare(
            &site["spec"]["parameters"],
            schema::parameters(),
            &At::Root(&SITE.into()),
            &mut found,
        );
    }
    [found.errors, found.warnings].concat()
}

/// Warnings, since nothing validates a step's input before the function reads it.
pub fn departures_from_input_schema(input: &Value) -> Vec<Diagnostic> {
    let (mut settings, mut found) = (input.clone(), Diagnostics::default());
    if let Some(fields) = settings.as_object_mut() {
        fields.retain(|name, _| !ENVELOPE.contains(&name.as_str()));
    }
    compare(&settings, &INPUT, &At::Root(&"input".into()), &mut found);
    let soften = |error: Diagnostic| Diagnostic {
        fault: "works, but is not as the schema has it, so editors and `crossplane beta validate` reject it".to_owned(),
        ..error.with_severity(Severity::Warning)
    };
    found.errors.into_iter().map(soften).collect()
}

fn check_name(metadata: &Value, found: &mut Diagnostics) {
    let fix = format!("use up to {MAX_NAME} lower-case letters, digits and dashes");
    match metadata["name"].as_str() {
        Some(name) if name.len() > MAX_NAME || !crate::site::is_object_name(name) => {
            found.error(
                Code::Malformed,
                "metadata.name",
                format!("{} is not a Website's name", quoted(name)),
                fix,
            );
        }
        None if metadata.get("generateName").is_none() => {
            found.error(Code::Missing, "metadata.name", "is missing, or is not text", fix);
        }
        _ => {}
    }
}

fn check_envelope(site: &Value, found: &mut Diagnostics) {
    let names = |object| {
        Value::as_object(object)
            .into_iter()
            .flatten()
            .map(|(name, _)| name.as_str())
    };
    let at_top = names(site)
        .filter(|name| !TOP_FIELDS.contains(name))
        .map(|name| (Path::default(), name));
    let is_of_spec = |name: &&str| *name == "parameters" || CROSSPLANE_FIELDS.contains(name);
    let in_spec = names(&site["spec"])
        .filter(|name| !is_of_spec(name))
        .map(|name| (Path::from("spec"), name));
    for (parent, name) in at_top.chain(in_spec) {
        let fix = match schema::parameters().field(name) {
            Some(field) => format!("move it to spec.parameters.{}", field.name),
            None if nearest(name, ["parameters"]).is_some() => "write it as spec.parameters".to_owned(),
            None => "remove it".to_owned(),
        };
        // People keep their anchors under such keys, and lose nothing with them.
        let severity = if name.starts_with("x-") {
            Severity::Warning
        } else {
            Severity::Refused
        };
        let path = parent.field(name).fit_to_print();
        found.add(Diagnostic::refusal(Code::UnknownField, path, DROPPED, fix).with_severity(severity));
    }
}

fn compare(value: &Value, shape: &Shape, at: &At, found: &mut Diagnostics) {
    let wanted = match (shape, value) {
        (_, Value::Null) | (Shape::Bool, Value::Bool(_)) | (Shape::Integer(_), Value::Number(_)) => return,
        (Shape::Object(_), Value::Object(fields)) => {
            return fields
                .iter()
                .for_each(|(name, inner)| compare_field(name, inner, shape, at, found));
        }
        (Shape::Map { values, .. }, Value::Object(entries)) => {
            return entries
                .iter()
                .for_each(|(key, inner)| compare(inner, values, &At::Field(at, key), found));
        }
        (Shape::List { items, .. }, Value::Array(entries)) => {
            return entries
                .iter()
                .enumerate()
                .for_each(|(index, one)| compare(one, items, &At::Index(at, index), found));
        }
        (
            Shape::Text {
                spelling: Spelling::Choice(choices),
                ..
            },
            Value::String(text),
        ) => {
            if let Some(choice) = choices
                .iter()
                .find(|choice| *choice != text && choice.eq_ignore_ascii_case(text))
            {
                let fault = "has other letter case than the schema, so the API server refuses it";
                found.error(Code::NotAllowed, at.to_path(), fault, format!("write {choice}"));
            }
            return;
        }
        (Shape::Text { .. }, Value::String(_)) => return,
        (Shape::Text { .. }, _) => "put it in quotes",
        (Shape::Bool, _) => "write true or false, without quotes",
        (Shape::Integer(_), _) => "write a number, without quotes",
        (Shape::List { .. }, _) => "write it as [a, b]",
        (Shape::Object(_) | Shape::Map { .. }, _) => "write it as {name: value}",
    };
    let fault = "has another type than the schema, so the API server refuses it";
    found.error(Code::WrongType, at.to_path().fit_to_print(), fault, wanted);
}

fn compare_field(name: &str, value: &Value, parent: &Shape, at: &At, found: &mut Diagnostics) {
    let at = At::Field(at, name);
    let fix = match parent.field(name).or_else(|| parent.field(pasted::own_name(name))) {
        Some(field) if field.name == name => return compare(value, &field.shape, &at, found),
        Some(field) => format!("write {}", field.name),
        None => "remove it".to_owned(),
    };
    found.error(Code::UnknownField, at.to_path().fit_to_print(), DROPPED, fix);
}
