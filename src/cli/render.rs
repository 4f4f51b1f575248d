//! `render`: what `crossplane render` would print, with no server.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::exit::Exit;
use super::files::{self, Document, passed_over};
use super::output;
use super::settings::Settings;
use crate::document::{Object, object};
use crate::engine::{Answer, Condition, Desired};
use crate::offline::{self, ObjectsByKey, Pipeline};

const KEY_ANNOTATION: &str = "crossplane.io/composition-resource-name";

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

/// The observed resources, by their keys in the Composition.
type ObservedResources = BTreeMap<String, Value>;

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let pipeline = arguments.settings.load()?;
    let mut loaded = files::load(&[&arguments.composite]);
    let mut exit = loaded.report_failures();
    let is_only_document = loaded.documents.len() == 1;
    let should_render =
        |value: &Value| pipeline.is_site(value) || (is_only_document && value["spec"]["parameters"].is_object());
    loaded.pass_over("not a composite resource with a site's parameters", |value| {
        !should_render(value)
    });
    passed_over::report(&loaded.passed_over);

    let count = loaded.documents.len();
    if count == 0 && exit == Exit::Success {
        let path = arguments.composite.display();
        bail!("{path}: holds no composite resource; give one with spec.parameters");
    }
    let observed = read_observed(&arguments.observed)?;
    if count > 1 && !observed.is_empty() {
        bail!("--observed-resources belong to one composite resource, and {count} are given");
    }

    for document in &loaded.documents {
        let composite = &document.value;
        let mut answer = if arguments.settled {
            offline::settle(&pipeline, composite, encode(&observed)).answer
        } else {
            pipeline.run(composite, &encode(&observed))
        };
        answer.diagnostics.extend(document.yaml_mistakes());
        output::report(&document.file, &answer.diagnostics);
        if answer.is_refused() {
            note_missing_namespace(&pipeline, composite);
            exit.note_finding();
        } else {
            print(composite, answer, &observed)?;
        }
    }
    Ok(exit)
}

fn read_observed(paths: &[PathBuf]) -> Result<ObservedResources> {
    let mut observed = BTreeMap::new();
    for Document { file, value, .. } in files::load(paths).into_all_documents()? {
        let Some(key) = value["metadata"]["annotations"][KEY_ANNOTATION].as_str() else {
            // The output of `render` may be given as it is, and starts with the composite.
            if offline::is_composite(&value) || value.get("spec").is_none() {
                continue;
            }
            let kind = &value["kind"];
            bail!("{file}: a {kind} has no annotation {KEY_ANNOTATION}; add it, with the resource's key");
        };
        if observed.contains_key(key) {
            bail!("{file}: two resources have the key {key:?}");
        }
        observed.insert(key.to_owned(), value);
    }
    Ok(observed)
}

fn encode(observed: &ObservedResources) -> ObjectsByKey {
    observed
        .iter()
        .map(|(key, value)| (key.clone(), Object::from(value)))
        .collect()
}

/// Prints a hint if the site is invalid only because it has no namespace.
fn note_missing_namespace(pipeline: &Pipeline, composite: &Value) {
    if !pipeline.stated_site(composite).is_valid && pipeline.stated_site(&pipeline.as_applied(composite)).is_valid {
        output::note("without a namespace it is rendered for provider-aws; add one, or give --provider");
    }
}

fn print(composite: &Value, mut answer: Answer, observed: &ObservedResources) -> Result<()> {
    output::print_document(&composite_with_status(composite, &answer))?;
    answer.resources.sort_by(|left, right| left.key.cmp(&right.key));
    for resource in &answer.resources {
        let name = &composite["metadata"]["name"];
        output::print_document(&with_crossplane_metadata(resource, name, observed.get(&resource.key)))?;
    }
    Ok(())
}

fn composite_with_status(composite: &Value, answer: &Answer) -> Value {
    let is_ready = !answer.is_waiting && answer.resources.iter().all(|resource| resource.ready != Some(false));
    let mut conditions = vec![if is_ready {
        json!({"type": "Ready", "status": "True", "reason": "Available"})
    } else {
        json!({"type": "Ready", "status": "False", "reason": "Creating"})
    }];
    conditions.extend(answer.conditions.iter().map(condition));
    let mut status = answer.status.clone().unwrap_or_else(|| json!({}));
    status["conditions"] = conditions.into();

    let metadata = object(["name", "namespace"].map(|field| (field, composite["metadata"][field].clone())));
    object([
        ("apiVersion", composite["apiVersion"].clone()),
        ("kind", composite["kind"].clone()),
        ("metadata", metadata),
        ("status", status),
    ])
}

fn condition(condition: &Condition) -> Value {
    let status = match condition.status {
        Some(true) => "True",
        Some(false) => "False",
        None => "Unknown",
    };
    let mut fields = json!({"type": condition.name, "status": status, "reason": condition.reason});
    if !condition.message.is_empty() {
        fields["message"] = condition.message.as_str().into();
    }
    fields
}

/// The resource with the name, the label and the annotation that Crossplane adds.
fn with_crossplane_metadata(resource: &Desired, composite_name: &Value, observed: Option<&Value>) -> Value {
    let mut applied = resource.object.root().to_json();
    let metadata = &mut applied["metadata"];
    if let Some(name) = observed.and_then(|observed| observed["metadata"].get("name")) {
        metadata["name"] = name.clone();
    } else if metadata.get("name").is_none() {
        metadata["generateName"] = format!("{}-", composite_name.as_str().unwrap_or_default()).into();
    }
    metadata["labels"] = object([("crossplane.io/composite", composite_name.clone())]);
    metadata["annotations"][KEY_ANNOTATION] = resource.key.as_str().into();
    applied
}
