//! Checks a Website: against its XRD, and in each call until it has settled.

use serde_json::Value;

use super::report::Report;
use super::usage::Usage;
use crate::api;
use crate::document::{Code, Diagnostic};
use crate::offline::pipeline::{ObjectsByKey, Pipeline};
use crate::offline::settle::settle;
use crate::offline::unapplied::{Unapplied, unapplied_parts};

pub fn check(pipeline: &Pipeline, document: &Value) -> Report {
    let settled = settle(pipeline, &pipeline.as_applied(document), ObjectsByKey::new());
    let unapplied = unapplied_parts(&settled.answer).into_iter().map(as_warning).collect();
    let mut diagnostics = settled.answer.diagnostics;
    if pipeline.may_be_a_claim(document) {
        diagnostics
            .warnings
            .retain(|warning| !is_about_the_providers_scope(warning));
    }
    // The function reads more spellings than the API server lets through to it.
    let mut departures = api::departures_from_xrd(document);
    departures.retain(|departure| !diagnostics.errors.iter().any(|error| says_the_same(error, departure)));
    Report {
        findings: [diagnostics.errors, departures, diagnostics.warnings, unapplied].concat(),
        omitted_errors: diagnostics.omitted_errors,
        usage: Usage::of_site(document, &settled.observed),
        ..Report::default()
    }
}

fn says_the_same(error: &Diagnostic, departure: &Diagnostic) -> bool {
    error.code.is_about_form() && departure.path.is_within(&error.path)
}

/// A claim has a namespace, and the composite that is made for it has none.
fn is_about_the_providers_scope(warning: &Diagnostic) -> bool {
    warning.code == Code::Unsupported && warning.path.ends_with(&"provider".into())
}

fn as_warning(part: Unapplied) -> Diagnostic {
    let fault = format!("once it settles, {} says: {}", part.condition, part.obstacle.fault);
    let fix = part
        .obstacle
        .fix
        .as_deref()
        .unwrap_or("correct that before it is applied");
    Diagnostic::warning(Code::Held, "spec.parameters", fault, fix)
}
