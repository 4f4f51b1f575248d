//! The flags that stand in for a pipeline: the step's input and the environment.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::files::{self, Document};
use super::output;
use crate::api::API_VERSION;
use crate::api::words::PROVIDERS;
use crate::engine::{Pipeline, is_input};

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
        let given = load(self.input.as_slice())?;
        let mut input = self
            .input
            .as_deref()
            .map_or(Ok(json!({})), |path| input_among(&given, path))?;
        let composite_types = || {
            given
                .iter()
                .filter_map(|document| document.value["spec"].get("compositeTypeRef"))
        };
        let serves_claims = self.provider.is_some() || composite_types().any(|one| one["kind"] == "XWebsite");
        if let Some(provider) = &self.provider {
            input["provider"] = provider.as_str().into();
        }
        let mut environment = json!({});
        for document in load(&self.environment)? {
            let data = if document.value["kind"] == "EnvironmentConfig" {
                &document.value["data"]
            } else {
                &document.value
            };
            merge(&mut environment, data);
        }
        if !self.environment.is_empty() && environment.get("cloudfront").is_none() {
            bail!("--environment: nothing is under the key cloudfront; put the input's fields there");
        }
        let required = files::load(&self.required_resources).complete()?;
        let pipeline = Pipeline::new(&input, &environment)
            .serving_claims(serves_claims)
            .composing(composite_types().next().cloned().unwrap_or_default())
            .having(required.iter().map(|document| &document.value));
        if pipeline.stabilizes() {
            bail!(
                "--input: `mode: Stabilize` works on what other functions compose; use `crossplane render`, or `check --fix` on their output"
            );
        }
        Ok(pipeline)
    }
}

/// What would change every site must be read as it was meant.
fn load(paths: &[impl AsRef<Path>]) -> Result<Vec<Document>> {
    let documents = files::load(paths).complete()?;
    for document in &documents {
        let slips = document.slips();
        if let Some(error) = slips.errors.first() {
            bail!("{}: {error}", document.file);
        }
        output::report(&document.file, &slips);
    }
    Ok(documents)
}

fn merge(lower: &mut Value, upper: &Value) {
    match (lower, upper) {
        (Value::Object(lower), Value::Object(upper)) => upper
            .iter()
            .for_each(|(key, value)| merge(lower.entry(key).or_insert(Value::Null), value)),
        (_, Value::Null) => {}
        (lower, upper) => *lower = upper.clone(),
    }
}

fn input_among(documents: &[Document], path: &Path) -> Result<Value> {
    let steps = |document: &'_ Value| document["spec"]["pipeline"].as_array().cloned().unwrap_or_default();
    let candidates = documents.iter().flat_map(|document| {
        steps(&document.value)
            .into_iter()
            .map(|step| step["input"].clone())
            .chain([document.value.clone()])
    });
    let mut inputs: Vec<_> = candidates.filter(is_input).collect();
    let is_composition = documents.iter().any(|document| document.value["kind"] == "Composition");
    match inputs.len() {
        1 => Ok(inputs.remove(0)),
        0 if is_composition => Ok(json!({})),
        0 => bail!("{}: holds no Input of {API_VERSION} and no Composition", path.display()),
        count => bail!("{}: holds {count} Inputs; give a file with one", path.display()),
    }
}
