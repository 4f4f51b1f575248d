//! The flags that stand in for a pipeline: the step's input and the environment.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::files::{self, Document};
use super::output;
use crate::api::API_VERSION;
use crate::api::words::PROVIDERS;
use crate::document::Object;
use crate::offline::{Pipeline, entries, is_input};

#[derive(Clone, clap::Args)]
pub struct Settings {
    /// The provider to compose for. It wins over the input's
    #[arg(long, value_parser = PROVIDERS, ignore_case = true)]
    pub provider: Option<String>,
    /// An Input, or a Composition that has one
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// EnvironmentConfigs, or their data. Later ones win
    #[arg(long, value_name = "FILE")]
    pub environment: Vec<PathBuf>,
    /// What sites read from the cluster: Secrets, Ingresses, Services, the input's EnvironmentConfig
    #[arg(long, value_name = "FILE")]
    pub required_resources: Vec<PathBuf>,
}

impl Settings {
    pub fn load(&self) -> Result<Pipeline> {
        let input_documents = load_strictly(self.input.as_slice())?;
        let mut input = match &self.input {
            Some(path) => only_input(&input_documents, path)?,
            None => json!({}),
        };
        if let Some(provider) = &self.provider {
            input["provider"] = provider.as_str().into();
        }
        let mut pipeline = Pipeline::new(&input, &self.load_environment()?);

        let composite_types = composite_types(&input_documents);
        let composes_x_websites = composite_types.iter().any(|composed| composed["kind"] == "XWebsite");
        pipeline.serves_claims = self.provider.is_some() || composes_x_websites;
        pipeline.composite_type = composite_types.into_iter().next().unwrap_or_default();
        for document in files::load(&self.required_resources).into_all_documents()? {
            pipeline.required_resources.push(Object::from(&document.value));
        }

        if pipeline.stabilizes() {
            let fix = "use `crossplane render`, or `check --fix` on their output";
            bail!("--input: `mode: Stabilize` works on what other functions compose; {fix}");
        }
        Ok(pipeline)
    }

    fn load_environment(&self) -> Result<Value> {
        let mut environment = json!({});
        for Document { value, .. } in load_strictly(&self.environment)? {
            if value["kind"] == "EnvironmentConfig" {
                merge(&mut environment, &value["data"]);
            } else {
                merge(&mut environment, &value);
            }
        }
        if !self.environment.is_empty() && environment.get("cloudfront").is_none() {
            bail!("--environment: nothing is under the key cloudfront; put the input's fields there");
        }
        Ok(environment)
    }
}

/// Loads the platform's files. Fails on an unreadable file or a YAML error, since these files affect every site.
fn load_strictly(paths: &[PathBuf]) -> Result<Vec<Document>> {
    let documents = files::load(paths).into_all_documents()?;
    for document in &documents {
        let mistakes = document.yaml_mistakes();
        if let Some(error) = mistakes.errors.first() {
            bail!("{}: {error}", document.file);
        }
        output::report(&document.file, &mistakes);
    }
    Ok(documents)
}

fn merge(lower: &mut Value, upper: &Value) {
    match (lower, upper) {
        (Value::Object(lower), Value::Object(upper)) => {
            for (key, value) in upper {
                merge(lower.entry(key).or_insert(Value::Null), value);
            }
        }
        (_, Value::Null) => {}
        (lower, upper) => *lower = upper.clone(),
    }
}

/// The one Input among the documents and their steps. A Composition without an Input gives an empty input.
fn only_input(documents: &[Document], path: &Path) -> Result<Value> {
    let mut inputs = Vec::new();
    for Document { value, .. } in documents {
        inputs.extend(entries(&value["spec"]["pipeline"]).iter().map(|step| &step["input"]));
        inputs.push(value);
    }
    inputs.retain(|candidate| is_input(candidate));
    let has_composition = documents.iter().any(|document| document.value["kind"] == "Composition");
    match inputs[..] {
        [input] => Ok(input.clone()),
        [] if has_composition => Ok(json!({})),
        [] => bail!("{}: holds no Input of {API_VERSION} and no Composition", path.display()),
        _ => bail!(
            "{}: holds {} Inputs; give a file with one",
            path.display(),
            inputs.len()
        ),
    }
}

/// The `compositeTypeRef` of each Composition.
fn composite_types(documents: &[Document]) -> Vec<Value> {
    let specs = documents.iter().map(|document| &document.value["spec"]);
    specs.filter_map(|spec| spec.get("compositeTypeRef").cloned()).collect()
}
