//! `import`: read a distribution, invert it, and resolve the result again to see what was lost.

use serde_json::{Value, json};

use super::{Pipeline, check};
use crate::api::{self, API_VERSION};
use crate::cloudfront::{Config, Text};
use crate::document::{Diagnostic, Node, Object, Path, Severity, digest, object, remove_along};
use crate::plan::Opened;
use crate::provider::dialect::{Dialect, items};
use crate::provider::{self, Provider};
use crate::site;

const DIGEST_LENGTH: usize = 8;
/// Each takes a whole check.
const MAX_REPAIRS: usize = 50;

pub struct Source {
    pub(super) config: Config,
    pub id: Option<String>,
    name: Option<String>,
    namespace: Option<String>,
    provider: Option<&'static Provider>,
    pub(super) lost: Vec<String>,
    pub(super) is_from_status: bool,
}

impl Source {
    /// A manifest shows only what its provider can see.
    pub fn blind_spots(&self) -> Option<String> {
        self.provider.map(|provider| provider.capabilities().blind_spots())
    }
}

pub struct Imported {
    /// `None` if there is no id, and too little is left to describe a new distribution.
    pub website: Option<Value>,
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
    listed
        .chain(from_response(
            outer.get("DistributionConfig").or(outer),
            outer.get("Id"),
        ))
        .collect()
}

fn source(dialect: &Dialect, node: Node, mut config: Config) -> Source {
    site::fill_required(&mut config);
    let envelope = ["ETag", "InProgressInvalidationBatches", "AliasICPRecordals"];
    let lost = dialect
        .inexpressible(node)
        .into_iter()
        .filter(|path| !envelope.contains(&path.as_str()));
    let lost = lost.map(|path| format!("{path}: no Website can state it")).collect();
    Source {
        config: config.sorted(),
        id: None,
        name: None,
        namespace: None,
        provider: None,
        lost,
        is_from_status: false,
    }
}

fn from_response(config: Node, id: Node) -> Option<Source> {
    config.get("Origins").get("Items").items().next()?;
    let mut source = source(&items::DIALECT, config, items::DIALECT.read(config)?);
    source.lost.extend(
        provider::mistyped_in(&items::DIALECT, config, &Path::default())
            .iter()
            .map(ToString::to_string),
    );
    Some(Source {
        id: id.filled().map(str::to_owned),
        ..source
    })
}

/// What is live is the truth where the manifest shows it.
fn from_manifest(provider: &'static Provider, object: &Opened) -> Option<Source> {
    let accepted = Object::from(&provider.accepted_fields(object));
    let nodes = [accepted.root(), provider.sent(object)];
    let (node, config) = nodes
        .into_iter()
        .find_map(|node| Some((node, provider.read(node, object)?)))?;
    let [name, namespace] = ["name", "namespace"].map(|field| object.metadata.get(field).filled().map(str::to_owned));
    let id = provider::distribution_id(provider, object).map(str::to_owned);
    let mut source = Source {
        id,
        name,
        namespace,
        provider: Some(provider),
        ..source(provider.dialect(), node, config)
    };
    source.is_from_status = provider.capabilities().shows_accepted && provider.read(accepted.root(), object).is_some();
    source
        .lost
        .extend(provider::mistyped(provider, object).iter().map(ToString::to_string));
    Some(source)
}

pub fn import(pipeline: &Pipeline, source: Source) -> Imported {
    let Source {
        config,
        id,
        name,
        namespace,
        provider,
        mut lost,
        ..
    } = source;
    let mut parameters = site::describe(&config, &pipeline.region());
    if let Some(root_object) = config.default_root_object.strip_prefix('/') {
        parameters["defaultRootObject"] = root_object.trim_start_matches('/').into();
    }
    let fallback = config
        .aliases
        .first()
        .map(Text::as_str)
        .or(id.as_deref())
        .unwrap_or_default();
    let name = website_name(&name.unwrap_or_else(|| fallback.replace('.', "-")));
    let metadata = object([("name", name.into()), ("namespace", namespace.into())]);
    let website = |parameters: &Value| json!({"apiVersion": API_VERSION, "kind": "Website", "metadata": metadata, "spec": {"parameters": parameters}});
    let observing = |parameters: &Value| {
        let mut parameters = parameters.clone();
        if let Some(id) = &id {
            (parameters["distributionID"], parameters["managementPolicies"]) = (id.as_str().into(), json!(["Observe"]));
        }
        website(&parameters)
    };

    lost.extend(repair(pipeline, &mut parameters, observing));
    match pipeline.resolve(&website(&parameters), provider) {
        Ok(expanded) => {
            let changes = config.to_refs().changes_to(&expanded);
            lost.extend(
                changes
                    .iter()
                    .map(|change| format!("{}, were this Website in control", change.masked(api::is_secret))),
            );
        }
        // Without a description there is nothing to compare.
        Err(_) if parameters == json!({}) => {}
        Err(errors) => lost.extend(errors.iter().map(ToString::to_string)),
    }
    lost.dedup();
    let website = observing(&parameters);
    Imported {
        website: (id.is_some() || failures(pipeline, &website).is_empty()).then_some(website),
        lost,
    }
}

/// One that is too long keeps its start, and a digest tells it from its likes.
fn website_name(wanted: &str) -> String {
    if wanted.len() <= api::MAX_NAME && site::is_object_name(wanted) {
        return wanted.to_owned();
    }
    let plain = wanted
        .to_ascii_lowercase()
        .replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    match plain.trim_matches('-') {
        "" => "website".to_owned(),
        plain if plain.len() <= api::MAX_NAME => plain.to_owned(),
        plain => format!(
            "{}-{}",
            &plain[..api::MAX_NAME - 1 - DIGEST_LENGTH],
            digest(&[wanted], DIGEST_LENGTH)
        ),
    }
}

fn failures(pipeline: &Pipeline, website: &Value) -> Vec<Diagnostic> {
    let findings = check(pipeline, website).unwrap_or_default().findings;
    findings
        .into_iter()
        .filter(|finding| finding.severity != Severity::Warning)
        .collect()
}

/// Leaves out what `check` would fail, and says what that was. Taking control would then change the
/// distribution, which adoption shows, and refuses where a protection would go.
fn repair(pipeline: &Pipeline, parameters: &mut Value, website: impl Fn(&Value) -> Value) -> Vec<String> {
    let failures = |parameters: &Value| failures(pipeline, &website(parameters));
    let mut lost = Vec::new();
    for _ in 0..MAX_REPAIRS {
        let failures = failures(parameters);
        let Some(first) = failures.first() else { return lost };
        let in_site = first
            .path
            .segments()
            .strip_prefix(Path::from("spec.parameters").segments());
        // A bucket without its name would be a new one, so an origin goes with what names it.
        let names_an_origin = matches!(
            first.path.fields().collect::<Vec<_>>()[..],
            [_, _, "origins", .., "name" | "domainName"]
        );
        let in_site = in_site.and_then(|path| if names_an_origin { path.get(..2) } else { Some(path) });
        let Some(removed) = in_site.and_then(|path| remove_along(parameters, path)) else {
            break;
        };
        lost.push(format!("{first}; the Website leaves out {removed}"));
    }
    let remaining = failures(parameters);
    if !remaining.is_empty() && failures(&json!({})).is_empty() {
        *parameters = json!({});
        lost.push("the Website states nothing but the distribution's id".to_owned());
    }
    lost.extend(remaining.iter().map(ToString::to_string));
    lost
}
