//! `diff`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::output::{self, Format, GRAVE, NOTABLE};
use super::settings::Settings;
use super::{Exit, files};
use crate::engine::{self, Fate, ResourceDiff, SiteDiff};

/// Show which sites an edit redeploys, and which resources come or go
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  function-cloudfront diff old/ new/\n  function-cloudfront diff sites/ sites/ --old-input old.yaml --input new.yaml"
)]
pub struct Arguments {
    /// A file or folder of Websites or Distributions, or - for standard input
    old: PathBuf,
    /// The same after the edit
    new: PathBuf,
    /// The Input or Composition before the edit. Default: --input
    #[arg(long, value_name = "FILE")]
    old_input: Option<PathBuf>,
    /// How to print the differences
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    settings: Settings,
}

/// Sites by kind, namespace and name, whichever file they are in.
fn load(path: &Path, exit: &mut Exit) -> Result<BTreeMap<String, Value>> {
    let loaded = files::load(&[path]);
    *exit = loaded.report_failures().max(*exit);
    let mut sites = BTreeMap::new();
    for files::Document { file, value, .. } in
        loaded.documents.into_iter().filter(|document| engine::is_comparable(&document.value))
    {
        let title = engine::title(&value);
        if sites.insert(title.clone(), value).is_some() {
            bail!("{file}: {title} is given twice; keep one");
        }
    }
    Ok(sites)
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let old_settings = Settings {
        input: arguments.old_input.clone().or(arguments.settings.input.clone()),
        ..arguments.settings.clone()
    };
    let pipelines = [&old_settings.load()?, &arguments.settings.load()?];
    let mut exit = Exit::Fine;
    let old = load(&arguments.old, &mut exit)?;
    let edited = if arguments.old == arguments.new { None } else { Some(load(&arguments.new, &mut exit)?) };
    let new = edited.as_ref().unwrap_or(&old);
    if old.is_empty() && new.is_empty() && exit == Exit::Fine {
        bail!("neither side holds a Website or a Distribution");
    }
    // A site that is missing on one side may only be in the file that could not be read.
    let is_complete = exit == Exit::Fine;
    let titles = old.keys().chain(new.keys().filter(|title| !old.contains_key(*title)));
    let titles: Vec<_> =
        titles.filter(|title| is_complete || old.contains_key(*title) == new.contains_key(*title)).collect();
    let diffs: Vec<_> =
        titles.par_iter().map(|title| engine::diff(pipelines, [old.get(*title), new.get(*title)])).collect();

    let changed: Vec<_> = titles.iter().zip(&diffs).filter(|(_, site)| !site.is_empty()).collect();
    let redeploying = diffs.iter().filter(|site| site.redeploys).count();
    let deleted =
        diffs.iter().flat_map(|site| &site.resources).filter(|resource| resource.fate == Fate::Deleted).count();
    if arguments.format == Format::Json {
        let sites: Value = changed.iter().map(|(title, site)| site_json(title, site)).collect();
        output::print_json(
            &json!({"total": titles.len(), "redeploying": redeploying, "deletedResources": deleted, "sites": sites}),
        )?;
    } else {
        let mut text = format!("{redeploying} of {} sites redeploy\n", titles.len());
        if deleted > 0 {
            writeln!(text, "{GRAVE}{deleted} RESOURCES WOULD BE DELETED{GRAVE:#}")?;
        }
        changed.iter().try_for_each(|(title, site)| site_text(&mut text, title, site))?;
        output::print_styled(text)?;
    }
    Ok(exit.max(if changed.is_empty() { Exit::Fine } else { Exit::Found }))
}

fn site_text(text: &mut String, title: &str, site: &SiteDiff) -> std::fmt::Result {
    writeln!(text, "\n{title}{}", if site.redeploys { " redeploys" } else { "" })?;
    site.refused.iter().try_for_each(|line| writeln!(text, "  {GRAVE}refused{GRAVE:#} {line}"))?;
    site.held.iter().try_for_each(|line| writeln!(text, "  {NOTABLE}not applied{NOTABLE:#} {line}"))?;
    for ResourceDiff { key, kind, fate, changes } in &site.resources {
        match fate {
            Fate::Deleted => writeln!(text, "  {GRAVE}- DELETED {key} ({kind}){GRAVE:#}")?,
            Fate::Released => writeln!(text, "  {NOTABLE}- {key} ({kind}), which stays in AWS{NOTABLE:#}")?,
            Fate::Created => writeln!(text, "  + {key} ({kind})")?,
            Fate::Changed => writeln!(text, "  ~ {key} ({kind})")?,
        }
        changes.iter().try_for_each(|change| writeln!(text, "      {change}"))?;
    }
    Ok(())
}

fn site_json(title: &str, site: &SiteDiff) -> Value {
    let resource = |ResourceDiff { key, kind, fate, changes }: &ResourceDiff| {
        let action = match fate {
            Fate::Deleted => "deleted",
            Fate::Released => "released",
            Fate::Created => "created",
            Fate::Changed => "changed",
        };
        let fields = changes
            .iter()
            .map(|change| json!({"field": change.label.to_string(), "old": change.old, "new": change.new}));
        json!({"key": key, "kind": kind, "action": action, "changes": fields.collect::<Value>()})
    };
    let resources: Value = site.resources.iter().map(resource).collect();
    json!({"site": title, "redeploys": site.redeploys, "refused": site.refused, "notApplied": site.held, "resources": resources})
}
