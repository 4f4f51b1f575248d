//! Checks a Website: against its XRD, and in each call until it has settled.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Report, Usage};
use crate::api;
use crate::document::{Code, Diagnostic, Diagnostics};
use crate::engine::{Answer, Pipeline};

pub fn check(pipeline: &Pipeline, document: &Value) -> Report {
    let mut composed = BTreeMap::new();
    let settled = pipeline.settle(&pipeline.as_applied(document), &mut composed);
    let (held, usage): (Vec<_>, _) = (troubles(&settled).collect(), Usage::of_site(document, &composed));
    let Diagnostics {
        errors,
        mut warnings,
        uncounted,
    } = settled.found;
    if pipeline.may_be_a_claim(document) {
        warnings.retain(|warning| !is_about_the_providers_scope(warning));
    }
    // The function reads more spellings than the API server lets through to it.
    let mut departures = api::departures_from_xrd(document);
    departures.retain(|departure| {
        !errors
            .iter()
            .any(|error| departure.path.is_within(&error.path) && error.code <= Code::NotAllowed)
    });
    Report {
        findings: [errors, departures, warnings, held].concat(),
        uncounted,
        usage,
        ..Report::default()
    }
}

/// A claim has a namespace, and the composite that is made for it has none.
fn is_about_the_providers_scope(warning: &Diagnostic) -> bool {
    warning.code == Code::Unsupported && warning.path.ends_with(&"provider".into())
}

/// What its conditions would go on saying.
fn troubles(settled: &Answer) -> impl Iterator<Item = Diagnostic> {
    settled.troubles().map(|(condition, line)| {
        let (fault, fix) = line
            .rsplit_once("; ")
            .unwrap_or((line, "correct that before it is applied"));
        Diagnostic::warning(
            Code::Held,
            "spec.parameters",
            format!("once it settles, {condition} says: {fault}"),
            fix,
        )
    })
}
