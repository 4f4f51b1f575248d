//! `check`.

mod formats;
mod sarif;

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use serde_json::json;

use super::files::{self, Document, Exclusions, Position};
use super::passed_over::{self, PassedOver};
use super::settings::Settings;
use super::{Exit, output};
use crate::document::{Code, Diagnostic, Severity};
use crate::engine::{self, Pipeline, Report};

/// Find what will be refused, overridden or churn
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  function-cloudfront check sites/ --input composition.yaml\n  crossplane render xr.yaml composition.yaml functions.yaml | function-cloudfront check -"
)]
pub struct Arguments {
    /// Files or folders of Websites, Distributions and Compositions, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Print the documents with each Distribution in its stable form, and the findings on stderr
    #[arg(long, conflicts_with_all = ["format", "exclude"])]
    fix: bool,
    /// Exit with 1 for a warning too
    #[arg(long)]
    strict: bool,
    /// How to print the findings
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    exclusions: Exclusions,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

struct Finding<'a> {
    file: &'a str,
    position: Position,
    /// The title of its document.
    object: String,
    diagnostic: Diagnostic,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let pipeline = arguments.settings.load()?;
    let mut loaded = files::load_except(&arguments.paths, &arguments.exclusions);
    loaded.refuse_empty_pipes();
    let exit = loaded.report_failures();
    let check = |document| check_one(&pipeline, document, arguments.fix);
    let reports: Vec<_> = loaded.documents.par_iter().map(check).collect();

    let mut checked = Vec::new();
    for (document, report) in loaded.documents.iter().zip(&reports) {
        let Some(report) = report else {
            loaded.passed_over.push(PassedOver::document(
                document,
                "not a site, a Distribution, a Composition or an Input",
            ));
            continue;
        };
        loaded.passed_over.extend(
            report
                .passed_over
                .iter()
                .map(|(path, reason)| PassedOver::part(document, path, reason)),
        );
        checked.push((document, report));
    }
    let findings = findings(&checked);
    match arguments.format {
        _ if arguments.fix => {
            output::tell(formats::text(&findings).trim_end());
            let stable = reports.iter().map(|report| report.as_ref()?.stable.as_ref());
            output::print_documents(
                loaded
                    .documents
                    .iter()
                    .zip(stable)
                    .map(|(one, stable)| stable.unwrap_or(&one.value)),
            )?;
        }
        Format::Text => output::print_styled(formats::text(&findings))?,
        Format::Json => output::print_json(&json!({
            "checked": checked.len(),
            "findings": formats::json(&findings),
            "unreadable": loaded.failure_messages(),
            "passedOver": loaded.passed_over,
        }))?,
        Format::Github => output::print(formats::github(&findings, &loaded))?,
        Format::Sarif => output::print_json(&sarif::log(&findings, &loaded))?,
    }
    passed_over::report(&loaded.passed_over);
    output::tell(format_args!("{} checked, {} found", checked.len(), findings.len()));
    let fails = findings
        .iter()
        .any(|finding| arguments.strict || finding.diagnostic.severity != Severity::Warning);
    Ok(exit.max(if fails { Exit::Found } else { Exit::Fine }))
}

fn check_one(pipeline: &Pipeline, document: &Document, keeps_stable_form: bool) -> Option<Report> {
    let mut report = engine::check(pipeline, &document.value)?;
    let slips = document.slips();
    report
        .findings
        .retain(|finding| slips.errors.iter().all(|slip| slip.path != finding.path));
    report.findings.extend(slips.errors.into_iter().chain(slips.warnings));
    if report.uncounted > 0 {
        let fault = format!("has {} more errors", report.uncounted);
        report.findings.push(Diagnostic::refusal(
            Code::OverLimit,
            "spec",
            fault,
            "correct these, and check again",
        ));
    }
    Some(Report {
        stable: report.stable.filter(|_| keeps_stable_form),
        ..report
    })
}

/// Each document's own and those between them, in the order of the files.
fn findings<'a>(checked: &[(&'a Document, &Report)]) -> Vec<Finding<'a>> {
    let identity = |document: &Document| {
        document.value["metadata"]["name"]
            .is_string()
            .then(|| engine::identity(&document.value))
    };
    let usages: Vec<_> = checked
        .iter()
        .map(|(document, report)| (identity(document), &report.usage))
        .collect();
    let place = |index: usize| format!("{}:{}", checked[index].0.file, checked[index].0.position().line);
    let own = checked
        .iter()
        .enumerate()
        .flat_map(|(index, (_, report))| report.findings.iter().map(move |one| (index, one.clone())));
    let locate = |(index, diagnostic): (usize, Diagnostic)| {
        let document = checked[index].0;
        let (position, object) = (document.locate(&diagnostic.path), engine::title(&document.value));
        (
            index,
            Finding {
                file: &document.file,
                position,
                object,
                diagnostic,
            },
        )
    };
    let mut all: Vec<_> = own.chain(engine::across(&usages, place)).map(locate).collect();
    all.sort_by_key(|(index, _)| *index);
    all.into_iter().map(|(_, finding)| finding).collect()
}
