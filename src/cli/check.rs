//! `check`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::output::{self, Format, GRAVE, NOTABLE};
use super::settings::Settings;
use super::{Exit, files};
use crate::document::{Diagnostic, Severity};
use crate::engine;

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
    #[arg(long, conflicts_with = "format")]
    fix: bool,
    /// How to print the findings
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    settings: Settings,
}

fn effect_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Refused => "refused",
        Severity::Overridden => "overridden",
        Severity::GenerationClimbs => "generation climbs",
        Severity::UpdatesForEver => "updates for ever",
        Severity::Warning => "warning",
    }
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let pipeline = arguments.settings.load()?;
    let mut loaded = files::load(&arguments.paths);
    let mut exit = loaded.report_failures();
    let (mut checked, mut text, mut rows) = (0, String::new(), Vec::new());
    for document in &mut loaded.documents {
        let slips = document.slips();
        let files::Document { file, value, .. } = document;
        let Some(findings) = engine::check(&pipeline, value) else { continue };
        let title = engine::title(value);
        checked += 1;
        for Diagnostic { path, fault, fix, severity, code: _ } in [slips.errors, slips.warnings, findings].concat() {
            let (name, style) = (effect_name(severity), if severity == Severity::Warning { NOTABLE } else { GRAVE });
            exit = exit.max(if severity == Severity::Warning { Exit::Fine } else { Exit::Found });
            writeln!(text, "{file}: {title}: {path}: {style}{name}{style:#}: {fault}; {fix}")?;
            rows.push(json!({"file": &**file, "object": title, "path": path.to_string(), "effect": name.replace(' ', "-"), "reason": fault, "fix": fix}));
        }
    }
    match arguments.format {
        _ if arguments.fix => {
            output::tell(text.trim_end());
            output::print_documents(loaded.documents.iter().map(|document| &document.value))?;
        }
        Format::Json => {
            output::print_json(&json!({"checked": checked, "findings": rows, "unreadable": loaded.failure_messages()}))?
        }
        Format::Text => output::print_styled(text)?,
    }
    output::tell(format_args!("{checked} checked, {} found", rows.len()));
    Ok(exit)
}
