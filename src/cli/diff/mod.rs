//! `diff`: reads the files of both sides, compares each site, and prints what changes.

mod comparison;
mod json;
mod markdown;
mod text;

use std::path::PathBuf;

use anyhow::{Result, bail};

use self::comparison::{Comparison, Effect, Sites};
use super::exit::Exit;
use super::files::{Exclusions, passed_over};
use super::output;
use super::settings::Settings;

/// Show what an edit does: which sites it redeploys, which URLs lose a guard, and which resources come or go
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  function-cloudfront diff old/ new/ --fail-on deleted,unguarded,refused\n  function-cloudfront diff sites/ sites/ --old-input old.yaml --input new.yaml"
)]
pub struct Arguments {
    /// A file or folder of Websites or Distributions, or - for standard input
    old: PathBuf,
    /// The same after the edit
    new: PathBuf,
    /// The Input or Composition before the edit. Default: --input
    #[arg(long, value_name = "FILE")]
    old_input: Option<PathBuf>,
    /// The EnvironmentConfigs before the edit. Default: --environment
    #[arg(long, value_name = "FILE")]
    old_environment: Vec<PathBuf>,
    /// Exit with 1 only for these. Default: for any change
    #[arg(long, value_name = "EFFECT", value_delimiter = ',')]
    fail_on: Vec<Effect>,
    /// How to print the differences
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
    /// For a comment on a pull request
    Markdown,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let comparison = compare(arguments)?;
    match arguments.format {
        Format::Text => output::print_styled(text::page(&comparison))?,
        Format::Json => output::print_json(&json::document(&comparison))?,
        Format::Markdown => output::print(markdown::page(&comparison))?,
    }
    for caveat in &comparison.caveats {
        output::tell(format_args!("warning: {caveat}"));
    }
    passed_over::report(&comparison.passed_over);

    if !comparison.unreadable.is_empty() {
        Ok(Exit::Unusable)
    } else if fails(&comparison, &arguments.fail_on) {
        Ok(Exit::Findings)
    } else {
        Ok(Exit::Success)
    }
}

fn compare(arguments: &Arguments) -> Result<Comparison> {
    let old_pipeline = old_settings(arguments).load()?;
    let new_pipeline = arguments.settings.load()?;
    let mut comparison = Comparison::default();
    let old = comparison.load(&arguments.old, &arguments.exclusions)?;
    // Where only the platform's settings are edited, both sides are one path. Standard input can be read only once.
    let new = if arguments.old == arguments.new {
        &old
    } else {
        &comparison.load(&arguments.new, &arguments.exclusions)?
    };
    if old.is_empty() && new.is_empty() && comparison.unreadable.is_empty() {
        passed_over::report(&comparison.passed_over);
        bail!("neither side holds a Website or a Distribution");
    }
    comparison.compare(Sites::new(&old, &old_pipeline), Sites::new(new, &new_pipeline));
    Ok(comparison)
}

fn old_settings(arguments: &Arguments) -> Settings {
    let mut settings = arguments.settings.clone();
    if arguments.old_input.is_some() {
        settings.input.clone_from(&arguments.old_input);
    }
    if !arguments.old_environment.is_empty() {
        settings.environment.clone_from(&arguments.old_environment);
    }
    settings
}

fn fails(comparison: &Comparison, fail_on: &[Effect]) -> bool {
    if fail_on.is_empty() {
        return !comparison.changed.is_empty();
    }
    let has_an_effect = fail_on.iter().any(|effect| comparison.count(*effect) > 0);
    has_an_effect || (fail_on.contains(&Effect::Refused) && comparison.breaks_a_schema)
}
