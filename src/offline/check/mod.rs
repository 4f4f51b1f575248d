//! `check`: what will be refused, overridden or churn, from the documents alone.

mod composition;
mod distribution;
mod fleet;
mod input;
mod patches;
mod report;
mod site;
mod usage;

use serde_json::Value;

pub use fleet::{FleetMember, check_fleet};
pub use report::Report;

use super::documents;
use super::pipeline::Pipeline;
use crate::api;

/// `None` if the document is nothing that we know.
pub fn check(pipeline: &Pipeline, document: &Value) -> Option<Report> {
    let mut report = if pipeline.is_site(document) {
        site::check(pipeline, document)
    } else if documents::is_input(document) {
        Report::of(input::check(pipeline, document))
    } else if documents::is_environment_config(document) {
        Report::of(input::check_environment_config(pipeline, document))
    } else if document["kind"] == "Composition" {
        composition::check(pipeline, document)
    } else if let Some(finding) = api::unserved_kind(document) {
        Report::of(vec![finding])
    } else {
        distribution::check(document)?.into_report()
    };
    report.sort();
    Some(report)
}
