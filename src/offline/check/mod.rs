//! `check`: what will be refused, overridden or churn, from the documents alone.

mod composition;
mod distribution;
mod fleet;
mod input;
mod site;

use serde_json::Value;

pub use fleet::{Usage, across};

use super::{Pipeline, documents};
use crate::api;
use crate::document::{Diagnostic, Path};

#[derive(Default)]
pub struct Report {
    pub findings: Vec<Diagnostic>,
    /// How many more errors there are than `findings` holds.
    pub uncounted: usize,
    /// The parts that were not read, each with the reason.
    pub passed_over: Vec<(Path, &'static str)>,
    /// What it takes of an account.
    pub usage: Usage,
    /// The document with its Distributions in their stable form, if it has any.
    pub stable: Option<Value>,
}

/// `None` if it is nothing that we know.
pub fn check(pipeline: &Pipeline, document: &Value) -> Option<Report> {
    let mut report = if pipeline.is_site(document) {
        site::check(pipeline, document)
    } else if documents::is_input(document) {
        Report {
            findings: input::check(pipeline, document),
            ..Report::default()
        }
    } else if documents::is_environment_config(document) {
        Report {
            findings: input::check_environment_config(pipeline, document),
            ..Report::default()
        }
    } else if document["kind"] == "Composition" {
        composition::check(pipeline, document)
    } else if let Some(finding) = api::unserved_kind(document) {
        Report {
            findings: vec![finding],
            ..Report::default()
        }
    } else {
        distribution::check(document)?.into_report()
    };
    report.findings.sort();
    report
        .findings
        .dedup_by(|later, first| later.path == first.path && later.fault == first.fault);
    Some(report)
}

/// Adds those of `more` whose place has no finding yet, since one mistake often shows in several ways.
fn add_elsewhere(findings: &mut Vec<Diagnostic>, mut more: Vec<Diagnostic>) {
    more.retain(|new| {
        !findings
            .iter()
            .any(|known| known.path.overlaps(&new.path) && known.severity <= new.severity)
    });
    findings.extend(more);
}
