//! `import`: read a distribution, invert it, and resolve the result again to see what was lost.

use serde_json::{Value, json};

use super::Pipeline;
use crate::api::{self, API_VERSION};
use crate::cloudfront::{Config, Text, shown};
use crate::document::{Node, Object, object};
use crate::plan::Opened;
use crate::provider::dialect::{Dialect, items};
use crate::provider::{self, Provider};
use crate::site;

pub struct Source {
    config: Config,
    pub id: Option<String>,
    name: Option<String>,
    namespace: Option<String>,
    provider: Option<&'static dyn Provider>,
    lost: Vec<String>,
}

impl Source {
    /// A manifest shows only what its provider can see.
    pub fn blind_spots(&self) -> Option<String> {
        self.provider.map(|provider| provider.capabilities().blind_spots())
    }
}

pub struct Imported {
    pub website: Value,
    /// What the Website does not say, or says differently.
    pub lost: Vec<String>,
}

/// The distributions in a manifest, or in a response of CloudFront's API.
pub fn sources(document: &Value) -> Vec<Source> {
    let object = Object::from(document);
    let root = object.root();
    if let Some(provider) = provider::of_distribution(root) {
        return from_manifest(provider, &provider.open(root)).into_iter().collect();
    }
    let listed = root.at(&["DistributionList", "Items"]).items().filter_map(|summary| {
        let mut source = from_response(summary, summary.get("Id"))?;
        source.lost.push("logging and defaultRootObject: a list of distributions does not show them; import get-distribution's output".to_owned());
        Some(source)
    });
    let outer = root.get("Distribution").or(root);
    listed.chain(from_response(outer.get("DistributionConfig").or(outer), outer.get("Id"))).collect()
}

fn source(dialect: &Dialect, node: Node, mut config: Config) -> Source {
    site::fill_required(&mut config);
    let envelope = ["ETag", "InProgressInvalidationBatches", "AliasICPRecordals"];
    let lost = dialect.inexpressible(node).into_iter().filter(|path| !envelope.contains(&path.as_str()));
    let lost = lost.map(|path| format!("{path}: no Website can state it")).collect();
    Source { config: config.sorted(), id: None, name: None, namespace: None, provider: None, lost }
}

fn from_response(config: Node, id: Node) -> Option<Source> {
    config.get("Origins").get("Items").items().next()?;
    Some(Source { id: id.filled().map(str::to_owned), ..source(&items::DIALECT, config, items::DIALECT.read(config)?) })
}

/// What is live is the truth where the manifest shows it.
fn from_manifest(provider: &'static dyn Provider, object: &Opened) -> Option<Source> {
    let accepted = Object::from(&provider.accepted_fields(object));
    let nodes = [accepted.root(), provider.sent(object)];
    let (node, config) = nodes.into_iter().find_map(|node| Some((node, provider.read(node, object)?)))?;
    let [name, namespace] = ["name", "namespace"].map(|field| object.metadata.get(field).filled().map(str::to_owned));
    let id = provider::distribution_id(provider, object).map(str::to_owned);
    let mut source =
        Source { id, name, namespace, provider: Some(provider), ..source(provider.dialect(), node, config) };
    source.lost.extend(provider::mistyped(provider, object).iter().map(ToString::to_string));
    Some(source)
}

pub fn import(pipeline: &Pipeline, source: Source) -> Imported {
    let Source { config, id, name, namespace, provider, mut lost } = source;
    let mut parameters = site::describe(&config, &pipeline.region());
    let fallback = config
        .aliases
        .first()
        .map(Text::as_str)
        .or(id.as_deref())
        .map(|name| name.trim_start_matches("*.").to_lowercase().replace('.', "-"));
    let metadata = object([
        ("name", name.or(fallback).unwrap_or_else(|| "website".to_owned()).into()),
        ("namespace", namespace.into()),
    ]);
    let website = |parameters: &Value| json!({"apiVersion": API_VERSION, "kind": "Website", "metadata": metadata, "spec": {"parameters": parameters}});

    match pipeline.resolve(&website(&parameters), provider) {
        Ok(expanded) => lost.extend(
            config
                .to_refs()
                .changes_to(&expanded)
                .iter()
                .map(|change| format!("{}, were this Website in control", shown(change, api::is_secret))),
        ),
        Err(errors) => lost.extend(errors.iter().map(ToString::to_string)),
    }
    if let Some(id) = id {
        (parameters["distributionID"], parameters["managementPolicies"]) = (id.into(), json!(["Observe"]));
    }
    Imported { website: website(&parameters), lost }
}
