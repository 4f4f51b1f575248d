//! Checks a step's input, by itself and by running a few minimal sample sites with it.

use serde_json::{Value, json};

use super::report::add_unless_covered;
use crate::api::input::Input;
use crate::api::{self, API_VERSION};
use crate::cloudfront::names::is_region;
use crate::document::{Code, Diagnostic, Diagnostics, Path, Severity, quoted};
use crate::offline::pipeline::{ObjectsByKey, Pipeline};
use crate::site::Zones;

/// The paths of the findings start with `input`.
pub fn check(pipeline: &Pipeline, input: &Value) -> Vec<Diagnostic> {
    let pipeline = pipeline.with_input(input);
    let mut diagnostics = Diagnostics::default();
    let platform = pipeline.platform(&mut diagnostics);
    let mut sample_findings = Vec::new();
    if !pipeline.stabilizes() {
        check_settings(&platform.input, &mut diagnostics);
        sample_findings = check_with_sample_sites(&pipeline);
    }
    let mut findings = [diagnostics.errors, diagnostics.warnings].concat();
    add_unless_covered(&mut findings, sample_findings);
    findings.retain(|finding| finding.path.is_within(&"input".into()));
    add_unless_covered(&mut findings, api::input_schema_violations(input));
    findings
}

pub fn check_environment_config(pipeline: &Pipeline, config: &Value) -> Vec<Diagnostic> {
    let in_data = |path: &Path| {
        let within_input: Path = path.segments()[1..].iter().cloned().collect();
        Path::from("data.cloudfront").join(within_input)
    };
    let findings = check(pipeline, &config["data"]["cloudfront"]);
    findings.into_iter().map(|finding| finding.moved(in_data)).collect()
}

/// Checks the region and the zones, which the function itself checks only for a site that uses them.
fn check_settings(input: &Input, diagnostics: &mut Diagnostics) {
    if let Some(region) = &input.region
        && !region.0.is_empty()
        && !is_region(&region.0)
    {
        let fault = format!("{} is not a region", quoted(&region.0));
        diagnostics.error(Code::Malformed, "input.region", fault, "give one such as eu-west-1");
    }
    for (name, id) in input.zones.iter().flatten() {
        if !Zones::is_id(id) {
            let path = Path::from("input.zones").field(name).escaped_for_display();
            let fault = format!("{} is not a zone's id", quoted(id));
            diagnostics.error(Code::Malformed, path, fault, "give one such as Z0123456789ABCDEFGHIJ");
        }
    }
}

/// The errors that the input causes on the sample sites. An error that depends on what else a site states counts only
/// if every sample gets it, and then as a warning.
fn check_with_sample_sites(pipeline: &Pipeline) -> Vec<Diagnostic> {
    let load_balancer = json!({"endpoint": "origin.example.com"});
    let sample_sites = [
        json!({"bucket": {}}),
        json!({"loadBalancer": load_balancer}),
        json!({"bucket": {}, "loadBalancer": load_balancer, "domain": "www.example.com"}),
    ];
    let errors_by_site = sample_sites.map(|parameters| errors_of_site(pipeline, parameters));

    let mut findings = Vec::new();
    for error in errors_by_site.iter().flatten() {
        if is_independent_of_site(error) {
            findings.push(error.clone());
        } else if errors_by_site.iter().all(|errors| errors.contains(error)) {
            findings.push(error.clone().with_severity(Severity::Warning));
        }
    }
    findings
}

fn errors_of_site(pipeline: &Pipeline, parameters: Value) -> Vec<Diagnostic> {
    let site = json!({
        "apiVersion": API_VERSION,
        "kind": "Website",
        "metadata": {"name": "site"},
        "spec": {"parameters": parameters},
    });
    let answer = pipeline.run(&pipeline.as_applied(&site), &ObjectsByKey::new());
    answer.diagnostics.errors
}

fn is_independent_of_site(error: &Diagnostic) -> bool {
    let is_invalid_value = matches!(
        error.code,
        Code::Malformed | Code::NotAllowed | Code::OverLimit | Code::Unsupported
    );
    is_invalid_value || error.path.is_within(&"input.forbidden".into())
}
