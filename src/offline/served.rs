//! What a document serves, for `explain` and `diff`: a Website, a Distribution, or a response of CloudFront's API.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Answer, Pipeline, documents, import};
use crate::cloudfront::{Config, Ref, Reference};
use crate::document::{Code, Diagnostics, Object, Path};
use crate::plan::DISTRIBUTION;
use crate::trace::Served;
use crate::{api, provider};

/// One of those that a document holds.
pub struct Explainable {
    pub title: String,
    /// `None` if `found` has errors.
    pub served: Option<Served>,
    pub found: Diagnostics,
}

pub fn explainable(pipeline: &Pipeline, document: &Value) -> Vec<Explainable> {
    if documents::is_composite(document) {
        return vec![of_site(pipeline, document)];
    }
    let of_source = |source: import::Source| {
        let title = if document.get("kind").is_some() {
            documents::title(document)
        } else {
            source.id.clone().unwrap_or_default()
        };
        let (served, mut found) = (Some(Served::from(&source.config)), Diagnostics::default());
        if source.is_from_status {
            found.warn(
                Code::Surprising,
                "status",
                "is what is explained, since it shows what is live",
                "remove it to see the spec",
            );
        }
        for line in source.lost {
            let (field, _) = line.split_once(": ").unwrap_or_default();
            found.warn(
                Code::Unchecked,
                Path::parse(field),
                "is not taken into account",
                "run check on the file",
            );
        }
        Explainable { title, served, found }
    };
    import::sources(&provider::rewrite::with_named_references(document))
        .into_iter()
        .map(of_source)
        .collect()
}

fn of_site(pipeline: &Pipeline, document: &Value) -> Explainable {
    let (composite, mut composed) = (pipeline.as_applied(document), BTreeMap::new());
    let (Answer { mut found, .. }, described) = pipeline.bring_up(&composite, &mut composed);
    let mut served = described.served.filter(|_| found.errors.is_empty());
    match (&mut served, live_configuration(&composed)) {
        (Some(served), Some(live)) => name_the_buckets(served, &live),
        (None, _) if found.errors.is_empty() => {
            let fix = "explain the output of `aws cloudfront get-distribution`";
            found.error(
                Code::Unchecked,
                "spec.parameters",
                "name a distribution and do not describe it",
                fix,
            );
        }
        _ => {}
    }
    // They are about deploying it, which check reports. What the XRD drops changes the story.
    found.warnings = api::departures_from_xrd(document);
    Explainable {
        title: documents::title(document),
        served,
        found,
    }
}

pub fn live_configuration(composed: &BTreeMap<String, Object>) -> Option<Config> {
    let distribution = composed.get(DISTRIBUTION)?.root();
    let provider = provider::of_distribution(distribution)?;
    provider.read_accepted(&provider.open(distribution)).map(Config::sorted)
}

/// A generated name is settled by the rollout, not by the site.
fn name_the_buckets(served: &mut Served, live: &Config) {
    for origin in served
        .config
        .origins
        .iter_mut()
        .filter(|origin| origin.domain_name.known().is_none())
    {
        let host = live.origin(&origin.id).map(|live| live.domain_name.clone());
        origin.domain_name = Ref::Given(host.unwrap_or_else(|| "placeholder.s3.amazonaws.com".into()));
    }
}
