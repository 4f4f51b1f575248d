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
            .retain(|warning| !is_provider_scope_warning(warning));
    }
    // The function tolerates field names and types that the API server would drop or refuse first.
    let mut violations = api::xrd_violations(document);
    violations.retain(|violation| !diagnostics.errors.iter().any(|error| is_same_error(error, violation)));
    Report {
        findings: [diagnostics.errors, violations, diagnostics.warnings, unapplied].concat(),
        omitted_errors: diagnostics.omitted_errors,
        usage: Usage::of_site(document, &settled.observed),
        ..Report::default()
    }
}

fn is_same_error(error: &Diagnostic, violation: &Diagnostic) -> bool {
    error.code.is_schema_violation() && violation.path.is_within(&error.path)
}

/// Whether this is the warning that a namespaced site cannot use a cluster-scoped provider. It does not apply to a
/// claim, whose composite has no namespace.
fn is_provider_scope_warning(warning: &Diagnostic) -> bool {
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
