//! `import`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::Value;

use super::settings::Settings;
use super::{Exit, files, output, passed_over};
use crate::cloudfront::names::is_resource_id;
use crate::engine::{self, Imported};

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

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let pipeline = arguments.settings.load()?;
    let mut loaded = files::load(&[&arguments.path]);
    let mut exit = loaded.report_failures();
    loaded.keep("holds no distribution with origins", |document| {
        !engine::sources(&document.value).is_empty()
    });
    passed_over::report(&loaded.passed_over);
    for document in &loaded.documents {
        output::report(&document.file, &document.slips());
    }
    let mut sources: Vec<_> = loaded
        .documents
        .iter()
        .flat_map(|document| {
            engine::sources(&document.value)
                .into_iter()
                .map(|source| (&document.file, source))
        })
        .collect();
    match (&arguments.id, &mut sources[..]) {
        (_, []) if exit == Exit::Fine => bail!(
            "{}: holds no distribution; give the JSON of `aws cloudfront get-distribution`, or a Distribution's manifest",
            arguments.path.display()
        ),
        (Some(id), _) if !is_resource_id(id) => {
            bail!("--id: {id:?} is not a distribution's id; give one such as E2QWRUHEXAMPLE")
        }
        (Some(id), [(file, source)]) if source.id.as_ref().is_some_and(|own| own != id) => {
            bail!("{file}: describes another distribution than --id {id}; leave the flag out")
        }
        (Some(id), [(_, source)]) => source.id = Some(id.clone()),
        (Some(_), [_, _, ..]) => bail!("--id fits one distribution, and {} are given", sources.len()),
        _ => {}
    }
    for (file, source) in sources {
        if source.id.is_none() {
            output::note(format_args!(
                "{file}: has no id, so this Website describes a new distribution; give --id to adopt the live one"
            ));
        }
        if let Some(blind_spots) = source.blind_spots() {
            output::note(format_args!("{file}: {blind_spots}"));
        }
        let Imported { website, lost } = engine::import(&pipeline, source);
        output::print_documents(&website)?;
        if website.as_ref().is_some_and(has_origin_headers) {
            output::warn(format_args!(
                "{file}: the Website holds the values of origin headers; before you commit it, move each secret one to secretHeaders"
            ));
        }
        for line in lost {
            output::complain(format_args!("{file}: {line}"));
            exit = exit.max(Exit::Found);
        }
    }
    Ok(exit)
}

fn has_origin_headers(website: &Value) -> bool {
    let parameters = &website["spec"]["parameters"];
    let listed = parameters["origins"].as_array().into_iter().flatten();
    let mut origins = listed.chain([&parameters["bucket"], &parameters["loadBalancer"]]);
    origins.any(|origin| origin.get("headers").is_some() || origin["bucket"].get("headers").is_some())
}
