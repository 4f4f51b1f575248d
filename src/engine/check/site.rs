//! Checks a Website: against its XRD, in its first call, and once it has settled.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Report, Usage};
use crate::api;
use crate::document::{Code, Diagnostic, Diagnostics};
use crate::engine::conditions::{DEPLOYED, STABLE};
use crate::engine::{Answer, Pipeline};

pub fn check(pipeline: &Pipeline, document: &Value) -> Report {
    let site = pipeline.as_applied(document);
    let mut observed = BTreeMap::new();
    let Diagnostics { mut errors, mut warnings, mut uncounted } = pipeline.run(&site, &observed).found;
    let mut usage = Usage::default();
    if errors.is_empty() {
        let settled = pipeline.settle(&site, &mut observed);
        usage = Usage::of_site(document, &observed);
        warnings.extend(troubles(&settled).chain(settled.found.warnings.iter().cloned()));
        (errors, uncounted) = (settled.found.errors, settled.found.uncounted);
    }
    // The function reads more spellings than the API server lets through to it.
    let mut departures = api::departures_from_xrd(document);
    departures.retain(|departure| {
        !errors.iter().any(|error| departure.path.is_within(&error.path) && error.code <= Code::NotAllowed)
    });
    Report { findings: [errors, departures, warnings].concat(), uncounted, usage, ..Report::default() }
}

/// What its conditions would go on saying.
fn troubles(settled: &Answer) -> impl Iterator<Item = Diagnostic> {
    let is_trouble =
        |name, reason| name == STABLE || (name == DEPLOYED && matches!(reason, "Failed" | "AdoptionBlocked"));
    let conditions = settled.conditions.iter().filter(move |condition| is_trouble(condition.name, condition.reason));
    conditions.flat_map(|condition| {
        condition.message.lines().map(|line| {
            let (fault, fix) = line.rsplit_once("; ").unwrap_or((line, "correct that before it is applied"));
            let fault = format!("once it settles, {} says: {fault}", condition.name);
            Diagnostic::warning(Code::Held, "spec.parameters", fault, fix)
        })
    })
}
