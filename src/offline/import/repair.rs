//! Removes the imported parameters that `check` would fail.
//!
//! Letting the Website manage the distribution would then change it. Adoption shows those changes, and refuses any that
//! would remove a protection.

use serde_json::{Value, json};

use super::lost::Lost;
use super::website::WebsiteFrame;
use crate::document::{Diagnostic, Path, Segment, Severity, remove_along};
use crate::offline::check::check;
use crate::offline::pipeline::Pipeline;

/// The most parameters to remove, since each removal takes a whole run of `check`.
const MAX_REPAIRS: usize = 50;

/// Returns what was left out, and what is still wrong.
pub fn repair(pipeline: &Pipeline, frame: &WebsiteFrame, parameters: &mut Value) -> Vec<Lost> {
    let failures_of = |parameters: &Value| failures(pipeline, &frame.observing_website(parameters));
    let mut lost = Vec::new();
    for _ in 0..MAX_REPAIRS {
        let Some(failure) = failures_of(parameters).into_iter().next() else {
            return lost;
        };
        let Some(removed) = part_to_remove(&failure.path).and_then(|part| remove_along(parameters, part)) else {
            break;
        };
        lost.push(Lost::LeftOut { failure, removed });
    }

    let remaining = failures_of(parameters);
    if !remaining.is_empty() && failures_of(&json!({})).is_empty() {
        *parameters = json!({});
        lost.push(Lost::Description);
    }
    lost.extend(remaining.into_iter().map(Lost::Refused));
    lost
}

pub fn failures(pipeline: &Pipeline, website: &Value) -> Vec<Diagnostic> {
    let mut findings = check(pipeline, website).unwrap_or_default().findings;
    findings.retain(|finding| finding.severity != Severity::Warning);
    findings
}

/// The path to remove for a failure, relative to the parameters. `None` for a failure outside the parameters.
fn part_to_remove(failure: &Path) -> Option<&[Segment]> {
    let in_parameters = failure
        .segments()
        .strip_prefix(Path::from("spec.parameters").segments())?;
    let fields: Vec<_> = failure.fields().collect();
    match fields[..] {
        // A bucket without its name would be a new bucket, so a bad name or host removes the whole of `origins[n]`.
        ["spec", "parameters", "origins", .., "name" | "domainName"] => in_parameters.get(..2),
        _ => Some(in_parameters),
    }
}
