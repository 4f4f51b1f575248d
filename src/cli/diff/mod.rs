//! `diff`.

mod formats;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::files::{self, Document, Exclusions};
use super::passed_over::{self, PassedOver};
use super::settings::Settings;
use super::{Exit, output};
use crate::engine::{self, Fate, Pipeline, SiteDiff};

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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Effect {
    /// A resource is deleted, and none takes its place
    Deleted,
    /// Some URL loses a guard
    Unguarded,
    /// The edit is refused, or a part of it is not applied
    Refused,
    /// A distribution is updated
    Redeploy,
}

impl Effect {
    /// How many resources are deleted, and otherwise whether the site has it.
    fn count_in(self, site: &SiteDiff) -> usize {
        match self {
            Self::Deleted => site
                .resources
                .iter()
                .filter(|resource| resource.fate == Fate::Deleted)
                .count(),
            Self::Unguarded => (!site.unguarded.is_empty()).into(),
            Self::Refused => (!site.refused.is_empty() || !site.held.is_empty()).into(),
            Self::Redeploy => site.redeploys.into(),
        }
    }
}

#[derive(Default)]
struct Comparison {
    total: usize,
    /// Those that change, by title.
    sites: Vec<(String, SiteDiff)>,
    caveats: Vec<String>,
    breaks_a_schema: bool,
    unreadable: Vec<String>,
    passed_over: Vec<PassedOver>,
}

impl Comparison {
    fn count(&self, effect: Effect) -> usize {
        self.sites.iter().map(|(_, site)| effect.count_in(site)).sum()
    }

    /// Sites by their identity, whichever file they are in.
    fn load(&mut self, path: &Path, exclusions: &Exclusions) -> Result<BTreeMap<(String, String), Document>> {
        let mut loaded = files::load_except(&[path], exclusions);
        loaded.report_failures();
        let is_input = |document: &Document| {
            ["Composition", "EnvironmentConfig", "Input"]
                .iter()
                .any(|kind| document.value["kind"] == *kind)
        };
        loaded.keep(
            "to compare a platform's settings, use --old-input or --old-environment",
            |document| !is_input(document),
        );
        loaded.keep("not a site or a Distribution", |document| {
            engine::is_comparable(&document.value)
        });
        self.unreadable.extend(loaded.failure_messages());
        self.passed_over.extend(loaded.passed_over);
        let mut sites = BTreeMap::new();
        for document in loaded.documents {
            let (title, file) = (engine::title(&document.value), document.file.clone());
            if let Some(first) = sites.insert(engine::identity(&document.value), document) {
                bail!("{file}: {title} is given twice, here and in {}; keep one", first.file);
            }
        }
        Ok(sites)
    }
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let comparison = compare(arguments)?;
    match arguments.format {
        Format::Text => output::print_styled(formats::text(&comparison))?,
        Format::Json => output::print_json(&formats::json(&comparison))?,
        Format::Markdown => output::print(formats::markdown(&comparison))?,
    }
    comparison
        .caveats
        .iter()
        .for_each(|caveat| output::tell(format_args!("warning: {caveat}")));
    passed_over::report(&comparison.passed_over);
    let fails = match &arguments.fail_on[..] {
        [] => !comparison.sites.is_empty(),
        effects => {
            effects.iter().any(|effect| comparison.count(*effect) > 0)
                || (effects.contains(&Effect::Refused) && comparison.breaks_a_schema)
        }
    };
    let exit = if fails { Exit::Found } else { Exit::Fine };
    Ok(if comparison.unreadable.is_empty() {
        exit
    } else {
        Exit::Unusable
    })
}

fn compare(arguments: &Arguments) -> Result<Comparison> {
    let mut old_settings = arguments.settings.clone();
    old_settings.input = arguments.old_input.clone().or(old_settings.input);
    if !arguments.old_environment.is_empty() {
        old_settings.environment.clone_from(&arguments.old_environment);
    }
    let pipelines = [&old_settings.load()?, &arguments.settings.load()?];
    let mut comparison = Comparison::default();
    let old = comparison.load(&arguments.old, &arguments.exclusions)?;
    let edited = if arguments.old == arguments.new {
        None
    } else {
        Some(comparison.load(&arguments.new, &arguments.exclusions)?)
    };
    let new = edited.as_ref().unwrap_or(&old);
    // A site that is missing on one side may only be in the file that could not be read.
    let is_complete = comparison.unreadable.is_empty();
    if old.is_empty() && new.is_empty() && is_complete {
        passed_over::report(&comparison.passed_over);
        bail!("neither side holds a Website or a Distribution");
    }
    let keys = old.keys().chain(new.keys().filter(|key| !old.contains_key(*key)));
    let keys: Vec<_> = keys
        .filter(|key| is_complete || old.contains_key(*key) == new.contains_key(*key))
        .collect();
    let diffs: Vec<_> = keys
        .par_iter()
        .map(|key| compare_one(pipelines, old.get(*key), new.get(*key)))
        .collect();
    comparison.total = keys.len();
    for ((title, _), site) in keys.into_iter().zip(diffs) {
        comparison.breaks_a_schema |= site.breaks_its_schema;
        comparison
            .caveats
            .extend(site.caveats.iter().map(|caveat| format!("{title}: {caveat}")));
        if !site.is_empty() {
            comparison.sites.push((title.clone(), site));
        }
    }
    Ok(comparison)
}

fn compare_one(pipelines: [&Pipeline; 2], old: Option<&Document>, new: Option<&Document>) -> SiteDiff {
    let [old_value, new_value] = [old, new].map(|side| side.map(|document| &document.value));
    let mut site = engine::diff(pipelines, [old_value, new_value]);
    if let Some(slips) = new.filter(|_| old_value != new_value).map(Document::slips) {
        site.refused.extend(slips.errors.iter().map(ToString::to_string));
        site.caveats.extend(slips.warnings.iter().map(ToString::to_string));
    }
    site
}
