//! `import`: prints a Website for each distribution that it is given.

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::Value;

use super::exit::Exit;
use super::files::{self, passed_over};
use super::output;
use super::settings::Settings;
use crate::cloudfront::names::is_resource_id;
use crate::offline::{self, ExistingDistribution, entries};

/// Describe an existing distribution as the smallest Website that only observes it
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  aws cloudfront get-distribution --id E2QWRUHEXAMPLE | function-cloudfront import -"
)]
pub struct Arguments {
    /// The output of get-distribution or get-distribution-config, any provider's manifest, a folder of them, or -
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// The distribution's id, for a file that does not hold it
    #[arg(long)]
    id: Option<String>,
    #[command(flatten)]
    settings: Settings,
}

struct FileDistribution<'a> {
    file: &'a str,
    distribution: ExistingDistribution,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let pipeline = arguments.settings.load()?;
    let mut loaded = files::load(&[&arguments.path]);
    let mut exit = loaded.report_failures();
    loaded.pass_over("holds no distribution with origins", |value| {
        offline::distributions_in(value).is_empty()
    });
    passed_over::report(&loaded.passed_over);

    let mut distributions = Vec::new();
    for document in &loaded.documents {
        let file = &document.file;
        output::report(file, &document.yaml_mistakes());
        for distribution in offline::distributions_in(&document.value) {
            distributions.push(FileDistribution { file, distribution });
        }
    }
    if distributions.is_empty() && exit == Exit::Success {
        let fix = "give the JSON of `aws cloudfront get-distribution`, or a Distribution's manifest";
        bail!("{}: holds no distribution; {fix}", arguments.path.display());
    }
    if let Some(id) = &arguments.id {
        set_id(&mut distributions, id)?;
    }

    for FileDistribution { file, distribution } in distributions {
        note_missing_details(file, &distribution);
        let imported = offline::import(&pipeline, distribution);
        if let Some(website) = &imported.website {
            output::print_document(website)?;
            warn_of_origin_headers(file, website);
        }
        for lost in &imported.lost {
            output::error(format_args!("{file}: {lost}"));
            exit.note_finding();
        }
    }
    Ok(exit)
}

fn set_id(distributions: &mut [FileDistribution], id: &str) -> Result<()> {
    if !is_resource_id(id) {
        bail!("--id: {id:?} is not a distribution's id; give one such as E2QWRUHEXAMPLE");
    }
    if distributions.len() > 1 {
        bail!("--id fits one distribution, and {} are given", distributions.len());
    }
    if let [FileDistribution { file, distribution }] = distributions {
        if distribution.id.as_ref().is_some_and(|stated| stated != id) {
            bail!("{file}: describes another distribution than --id {id}; leave the flag out");
        }
        distribution.id = Some(id.to_owned());
    }
    Ok(())
}

fn note_missing_details(file: &str, distribution: &ExistingDistribution) {
    if distribution.id.is_none() {
        let note = "has no id, so this Website describes a new distribution; give --id to adopt the live one";
        output::note(format_args!("{file}: {note}"));
    }
    if let Some(blind_spots) = distribution.blind_spots() {
        output::note(format_args!("{file}: {blind_spots}"));
    }
}

fn warn_of_origin_headers(file: &str, website: &Value) {
    let parameters = &website["spec"]["parameters"];
    let shorthands = [&parameters["bucket"], &parameters["loadBalancer"]];
    let mut origins = entries(&parameters["origins"]).iter().chain(shorthands);
    if origins.any(|origin| origin.get("headers").is_some() || origin["bucket"].get("headers").is_some()) {
        let fault = "the Website holds the values of origin headers";
        let fix = "before you commit it, move each secret one to secretHeaders";
        output::warn(format_args!("{file}: {fault}; {fix}"));
    }
}
