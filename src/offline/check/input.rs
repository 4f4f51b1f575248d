//! Checks a step's input, by itself and by what it does to the plainest sites.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::add_elsewhere;
use crate::api::input::Input;
use crate::api::{self, API_VERSION};
use crate::cloudfront::names::is_region;
use crate::document::{Code, Diagnostic, Diagnostics, Path, Severity, quoted};
use crate::engine::Pipeline;
use crate::site::Zones;

const ROOT: &str = "input";

/// Paths start with `input`.
pub fn check(pipeline: &Pipeline, input: &Value) -> Vec<Diagnostic> {
    let pipeline = pipeline.with_input(input);
    let mut found = Diagnostics::default();
    let settings = pipeline.platform(&mut found).input;
    if !pipeline.stabilizes() {
        check_settings(&settings, &mut found);
    }
    let mut findings = [found.errors, found.warnings].concat();
    if !pipeline.stabilizes() {
        add_elsewhere(&mut findings, on_plain_sites(&pipeline));
    }
    findings.retain(|finding| finding.path.is_within(&ROOT.into()));
    add_elsewhere(&mut findings, api::departures_from_input_schema(input));
    findings
}

pub fn check_environment_config(pipeline: &Pipeline, config: &Value) -> Vec<Diagnostic> {
    let in_data = |path: &Path| Path::from("data.cloudfront").join(Path::from_iter(path.segments()[1..].to_vec()));
    check(pipeline, &config["data"]["cloudfront"])
        .into_iter()
        .map(|finding| finding.moved(in_data))
        .collect()
}

/// The function reads these only for a site that uses them.
fn check_settings(input: &Input, found: &mut Diagnostics) {
    if let Some(region) = input
        .region
        .as_ref()
        .filter(|region| !region.0.is_empty() && !is_region(&region.0))
    {
        let fault = format!("{} is not a region", quoted(&region.0));
        found.error(Code::Malformed, "input.region", fault, "give one such as eu-west-1");
    }
    for (name, id) in input.zones.iter().flatten().filter(|(_, id)| !Zones::is_id(id)) {
        let (path, fault) = (
            Path::from("input.zones").field(name),
            format!("{} is not a zone's id", quoted(id)),
        );
        found.error(
            Code::Malformed,
            path.fit_to_print(),
            fault,
            "give one such as Z0123456789ABCDEFGHIJ",
        );
    }
}

/// An error that depends on what else a site states counts only if all of these get it, and then as a warning.
fn on_plain_sites(pipeline: &Pipeline) -> Vec<Diagnostic> {
    let (bucket, load_balancer) = (json!({}), json!({"endpoint": "origin.example.com"}));
    let errors = [
        json!({"bucket": bucket}),
        json!({"loadBalancer": load_balancer}),
        json!({"bucket": bucket, "loadBalancer": load_balancer, "domain": "www.example.com"}),
    ]
    .map(|parameters| {
        let spec = json!({"parameters": parameters});
        let site = json!({"apiVersion": API_VERSION, "kind": "Website", "metadata": {"name": "site"}, "spec": spec});
        pipeline.run(&pipeline.as_applied(&site), &BTreeMap::new()).found.errors
    });
    let judge = |error: &Diagnostic| {
        let is_of_the_value = matches!(
            error.code,
            Code::Malformed | Code::NotAllowed | Code::OverLimit | Code::Unsupported
        );
        if is_of_the_value || error.path.is_within(&"input.forbidden".into()) {
            Some(error.clone())
        } else {
            errors
                .iter()
                .all(|others| others.contains(error))
                .then(|| error.clone().with_severity(Severity::Warning))
        }
    };
    errors.iter().flatten().filter_map(judge).collect()
}
