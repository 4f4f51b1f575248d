//! `check`: what will be refused, overridden or churn, from the documents alone.

use serde_json::Value;

use super::stabilize::{Form, references_in, stable_form};
use super::{Pipeline, documents};
use crate::api::Layers;
use crate::cloudfront::values::is_system_tag;
use crate::cloudfront::{Place, Violation};
use crate::document::{Diagnostics, Node, Object, diff};
use crate::provider::{self, Effect, Finding, Provider};

/// The findings, with `document` changed to its stable form. `None` if it is nothing that we know.
pub fn check(pipeline: &Pipeline, document: &mut Value) -> Option<Vec<Finding>> {
    let mut findings = if documents::is_composite(document) {
        from_diagnostics(pipeline.run(document, &Default::default()).found)
    } else if documents::is_input(document) {
        input(document, "")
    } else if document["kind"] == "Composition" {
        composition(document)
    } else {
        let Checked { curable, lasting, stable } = distribution(document)?;
        *document = stable;
        curable.into_iter().chain(lasting).collect()
    };
    findings.sort();
    findings.dedup_by(|later, first| {
        later.diagnostic.path == first.diagnostic.path && later.diagnostic.fault == first.diagnostic.fault
    });
    Some(findings)
}

fn from_diagnostics(found: Diagnostics) -> Vec<Finding> {
    let errors = found.errors.into_iter().map(|diagnostic| Finding { diagnostic, effect: Effect::Refused });
    let warnings = found.warnings.into_iter().map(|diagnostic| Finding {
        effect: if diagnostic.fault == Layers::OVERRIDDEN { Effect::Overridden } else { Effect::Warning },
        diagnostic,
    });
    errors.chain(warnings).collect()
}

fn input(input: &Value, prefix: &str) -> Vec<Finding> {
    let (object, mut found) = (Object::from(input), Diagnostics::default());
    Layers { environment: Node::absent(), input: object.root(), site: Node::absent() }.read_input(&mut found);
    prefixed(from_diagnostics(found), prefix)
}

fn prefixed(mut findings: Vec<Finding>, prefix: &str) -> Vec<Finding> {
    findings.iter_mut().for_each(|finding| finding.diagnostic.path.insert_str(0, prefix));
    findings
}

struct Checked {
    /// What `mode: Stabilize` and `--fix` cure.
    curable: Vec<Finding>,
    lasting: Vec<Finding>,
    stable: Value,
}

fn distribution(document: &Value) -> Option<Checked> {
    let object = Object::from(document);
    let provider = provider::of_distribution(object.root())?;
    let (mut curable, mut lasting): (Vec<_>, Vec<_>) = provider::misspelt(provider, object.root())
        .into_iter()
        .partition(|finding| finding.diagnostic.path.ends_with(".quantity"));
    let Some(Form { object: stable, troubles, .. }) = stable_form(provider, object.root(), Node::absent()) else {
        return Some(Checked { curable, lasting, stable: document.clone() });
    };
    let (dialect, root) = (provider.dialect(), provider.config_path().join("."));
    let [mut written, wanted] = [document, &stable].map(|object| {
        dialect.without_wrappers(provider.config_path().iter().fold(object, |inner, name| &inner[name]).clone())
    });
    // On an object that comes from a cluster, the provider has put these there itself.
    if document["metadata"].get("uid").is_some()
        && let Some(Value::Object(tags)) = written.get_mut("tags")
    {
        tags.retain(|key, _| !is_system_tag(key));
    }
    for change in diff(&written, &wanted) {
        let path = format!("{root}.{}", change.path());
        let is_named = |finding: &Finding| finding.diagnostic.path.eq_ignore_ascii_case(&path);
        if let Some((effect, quirk)) = provider::missing_requirement(&change)
            .or_else(|| provider.lint(&change))
            .filter(|_| !curable.iter().chain(&lasting).any(is_named))
        {
            let shown = change.masked()[1]
                .as_ref()
                .map(Value::to_string)
                .filter(|shown| shown.len() <= 100 && !change.reordered);
            curable.push(Finding::new(
                effect,
                path,
                quirk.reason,
                shown.map_or(quirk.fix.to_owned(), |shown| format!("write {shown}")),
            ));
        }
    }
    curable.extend(references_in(&written, &root));
    lasting.extend(troubles.into_iter().chain(risks(provider, object.root())));
    Some(Checked { curable, lasting, stable })
}

fn risks(provider: &dyn Provider, distribution: Node) -> Vec<Finding> {
    let config = provider.dialect().read(distribution.at(provider.config_path()));
    let risks = config.into_iter().flat_map(|config| {
        let is_uncovered = !config.aliases.is_empty() && config.certificate.is_none();
        let uncovered = is_uncovered.then(|| {
            Place::Top.violation(
                "aliases",
                "CloudFront takes new aliases only with a certificate that covers them",
                "give one",
            )
        });
        provider.doubts(&config).into_iter().chain(uncovered)
    });
    risks
        .map(|Violation { place, field, fault, fix }| {
            Finding::new(Effect::Warning, provider::field_path(provider, place, field), fault, fix)
        })
        .collect()
}

/// Checks our own inputs, and the Distributions that are the base of a resource template.
fn composition(document: &mut Value) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut lists = vec![("/spec/resources".to_owned(), "spec.resources".to_owned(), false)];
    let steps = document["spec"]["pipeline"].as_array().cloned().unwrap_or_default();
    for (index, step) in steps.iter().enumerate() {
        if documents::is_input(&step["input"]) {
            findings.extend(input(&step["input"], &format!("spec.pipeline[{index}].")));
        }
        let stabilizes = |step: &Value| {
            documents::is_input(&step["input"])
                && step["input"]["mode"].as_str().is_some_and(|mode| mode.eq_ignore_ascii_case("Stabilize"))
        };
        lists.push((
            format!("/spec/pipeline/{index}/input/resources"),
            format!("spec.pipeline[{index}].input.resources"),
            steps[index..].iter().any(stabilizes),
        ));
    }
    for (pointer, path, is_stabilized) in lists {
        for (index, template) in
            document.pointer_mut(&pointer).and_then(Value::as_array_mut).into_iter().flatten().enumerate()
        {
            let Some(Checked { curable, lasting, stable }) = distribution(&template["base"]) else { continue };
            let patches = template["patches"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|patch| !patch["type"].as_str().is_some_and(|kind| kind.contains("To")));
            let patched: Vec<_> =
                patches.filter_map(|patch| patch.get("toFieldPath").or(patch.get("fromFieldPath"))?.as_str()).collect();
            // What a patch writes is only known once it is rendered.
            let is_known = |finding: &Finding| !patched.iter().any(|path| finding.diagnostic.concerns(path));
            let found = curable.into_iter().filter(|_| !is_stabilized).chain(lasting).filter(is_known);
            let mut found: Vec<_> = found.collect();
            let is_patched = patched
                .iter()
                .any(|path| path.starts_with("spec.forProvider") || path.starts_with("spec.distributionConfig"));
            if is_patched && !is_stabilized {
                let fix = "pipe `crossplane render` into check, or append a step with `mode: Stabilize`";
                found.push(Finding::new(
                    Effect::Warning,
                    "spec",
                    "patched fields are not checked, and --fix leaves this base as it is",
                    fix,
                ));
            }
            findings.extend(prefixed(found, &format!("{path}[{index}].base.")));
            if !is_patched {
                template["base"] = stable;
            }
        }
    }
    findings
}
