//! `render`: what `crossplane render` would print, with no server.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::files::{self, Document};
use super::settings::Settings;
use super::{Exit, output, passed_over};
use crate::document::{Object, object};
use crate::engine::{Answer, is_composite};

pub const KEY_ANNOTATION: &str = "crossplane.io/composition-resource-name";

/// Print a Website and the resources that it composes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  function-cloudfront render site.yaml --provider services.k8s.aws --settled")]
pub struct Arguments {
    /// A file or folder of composite resources, or - for standard input
    #[arg(value_name = "XR")]
    composite: PathBuf,
    /// Composed resources as they are observed, annotated with their keys
    #[arg(short, long = "observed-resources", alias = "observed", value_name = "FILE")]
    observed: Vec<PathBuf>,
    /// Show the end state, with placeholders for the ids that AWS assigns
    #[arg(long)]
    settled: bool,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let pipeline = arguments.settings.load()?;
    let mut loaded = files::load(&[&arguments.composite]);
    let mut exit = loaded.report_failures();
    let is_alone = loaded.documents.len() == 1;
    loaded.keep(
        "not a composite resource with a site's parameters",
        |Document { value, .. }| pipeline.is_site(value) || (is_alone && value["spec"]["parameters"].is_object()),
    );
    passed_over::report(&loaded.passed_over);
    let composites = &loaded.documents;
    if composites.is_empty() && exit == Exit::Fine {
        bail!(
            "{}: holds no composite resource; give one with spec.parameters",
            arguments.composite.display()
        );
    }
    let observed = read_observed(&arguments.observed)?;
    if composites.len() > 1 && !observed.is_empty() {
        bail!(
            "--observed-resources belong to one composite resource, and {} are given",
            composites.len()
        );
    }
    for document @ Document {
        file, value: composite, ..
    } in composites
    {
        let mut encoded = observed
            .iter()
            .map(|(key, object)| (key.clone(), Object::from(object)))
            .collect();
        let mut answer = if arguments.settled {
            pipeline.settle(composite, &mut encoded)
        } else {
            pipeline.run(composite, &encoded)
        };
        answer.found.extend(document.slips());
        if output::report(file, &answer.found) {
            output::print_documents(&documents(composite, answer, &observed))?;
        } else {
            if !pipeline.describe(composite).is_valid && pipeline.describe(&pipeline.as_applied(composite)).is_valid {
                output::note("without a namespace it is rendered for provider-aws; add one, or give --provider");
            }
            exit = exit.max(Exit::Found);
        }
    }
    Ok(exit)
}

fn read_observed(paths: &[PathBuf]) -> Result<BTreeMap<String, Value>> {
    let mut observed = BTreeMap::new();
    for Document { file, value, .. } in files::load(paths).complete()? {
        match value["metadata"]["annotations"][KEY_ANNOTATION].as_str() {
            Some(key) if observed.insert(key.to_owned(), value.clone()).is_some() => {
                bail!("{file}: two resources have the key {key:?}")
            }
            Some(_) => {}
            None if is_composite(&value) || value.get("spec").is_none() => {}
            None => {
                bail!(
                    "{file}: a {} has no annotation {KEY_ANNOTATION}; add it, with the resource's key",
                    value["kind"]
                )
            }
        }
    }
    Ok(observed)
}

fn documents(composite: &Value, answer: Answer, observed: &BTreeMap<String, Value>) -> Vec<Value> {
    let (name, namespace) = (&composite["metadata"]["name"], &composite["metadata"]["namespace"]);
    let is_ready = !answer.is_waiting && answer.resources.iter().all(|resource| resource.ready != Some(false));
    let condition = |name: &str, status: Option<bool>, reason: &str, message: &str| {
        let status = status.map_or("Unknown", |is_true| if is_true { "True" } else { "False" });
        object([
            ("type", name.into()),
            ("status", status.into()),
            ("reason", reason.into()),
            ("message", Some(message).filter(|text| !text.is_empty()).into()),
        ])
    };
    let ready = condition(
        "Ready",
        Some(is_ready),
        if is_ready { "Available" } else { "Creating" },
        "",
    );
    let own = answer
        .conditions
        .iter()
        .map(|own| condition(own.name, own.status, own.reason, &own.message));
    let mut status = answer.status.unwrap_or_else(|| json!({}));
    status["conditions"] = [ready].into_iter().chain(own).collect();
    let metadata = object([("name", name.clone()), ("namespace", namespace.clone())]);
    let head = object([
        ("apiVersion", composite["apiVersion"].clone()),
        ("kind", composite["kind"].clone()),
        ("metadata", metadata),
        ("status", status),
    ]);

    let mut resources = answer.resources;
    resources.sort_by(|left, right| left.key.cmp(&right.key));
    let composed = resources.into_iter().map(|resource| {
        let mut whole = resource.object.root().to_json();
        let metadata = &mut whole["metadata"];
        match observed
            .get(&resource.key)
            .and_then(|seen| seen["metadata"].get("name"))
        {
            Some(seen) => metadata["name"] = seen.clone(),
            None if metadata.get("name").is_none() => {
                metadata["generateName"] = format!("{}-", name.as_str().unwrap_or_default()).into()
            }
            None => {}
        }
        metadata["labels"] = object([("crossplane.io/composite", name.clone())]);
        metadata["annotations"][KEY_ANNOTATION] = resource.key.into();
        whole
    });
    [head].into_iter().chain(composed).collect()
}
