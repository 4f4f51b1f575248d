//! `check`: what will be refused, overridden or churn, from the documents alone.

use serde_json::Value;

use super::stabilize::{Allowance, Form, stable_form};
use super::{Pipeline, documents};
use crate::api::Layers;
use crate::api::words::STABILIZE;
use crate::cloudfront::values::is_system_tag;
use crate::cloudfront::{quotas, shown};
use crate::document::{Code, Diagnostic, Diagnostics, Node, Object, Path, Severity, diff, each_mut};
use crate::plan::Opened;
use crate::provider::dialect::{entry_name, is_secret};
use crate::provider::rewrite::references_in;
use crate::provider::{self, Provider};

/// A longer value is left to `--fix`.
const MAX_SUGGESTED: usize = 100;

/// The findings, with `document` changed to its stable form. `None` if it is nothing that we know.
pub fn check(pipeline: &Pipeline, document: &mut Value) -> Option<Vec<Diagnostic>> {
    let mut findings = if documents::is_composite(document) {
        all_of(pipeline.run(document, &Default::default()).found)
    } else if documents::is_input(document) {
        input(document)
    } else if document["kind"] == "Composition" {
        composition(document)
    } else {
        let Checked { curable, lasting, stable } = distribution(document)?;
        *document = stable;
        curable.into_iter().chain(lasting).collect()
    };
    findings.sort();
    findings.dedup_by(|later, first| later.path == first.path && later.fault == first.fault);
    Some(findings)
}

fn all_of(found: Diagnostics) -> Vec<Diagnostic> {
    [found.errors, found.warnings].concat()
}

fn input(input: &Value) -> Vec<Diagnostic> {
    let (object, mut found) = (Object::from(input), Diagnostics::default());
    let none = Node::absent();
    Layers { environment_config: none, environment: none, input: object.root(), site: none }.read_input(&mut found);
    all_of(found)
}

fn within(outer: Path, findings: Vec<Diagnostic>) -> impl Iterator<Item = Diagnostic> {
    findings.into_iter().map(move |finding| finding.moved(|path| outer.join(path.clone())))
}

struct Checked {
    /// What `mode: Stabilize` and `--fix` cure.
    curable: Vec<Diagnostic>,
    lasting: Vec<Diagnostic>,
    stable: Value,
}

fn distribution(document: &Value) -> Option<Checked> {
    let object = Object::from(document);
    let provider = provider::of_distribution(object.root())?;
    let object = &provider.open(object.root());
    let (mut curable, mut lasting): (Vec<_>, Vec<_>) =
        provider::misspelt(provider, object).into_iter().partition(|finding| finding.code == Code::Quantity);
    let (stable, troubles) = match stable_form(provider, object, Opened::absent(), &mut Allowance::default()) {
        Some(Form { object, troubles, is_too_large: false, .. }) => (object, troubles),
        unchanged => {
            lasting.extend(unchanged.into_iter().flat_map(|form| form.troubles));
            return Some(Checked { curable, lasting, stable: document.clone() });
        }
    };
    let (dialect, root) = (provider.dialect(), Path::of_fields(provider.config_path()));
    let [mut written, wanted] = [document, &stable].map(|object| {
        dialect.without_wrappers(provider.config_path().iter().fold(object, |inner, name| &inner[name]).clone())
    });
    // On an object that comes from a cluster, the provider has put these there itself.
    if document["metadata"].get("uid").is_some()
        && let Some(Value::Object(tags)) = written.get_mut("tags")
    {
        tags.retain(|key, _| !is_system_tag(key));
    }
    for change in diff(&written, &wanted, entry_name) {
        let Some((severity, quirk)) = provider::missing_requirement(&change).or_else(|| provider.lint(&change)) else {
            continue;
        };
        let mut finding = quirk.at(root.join(change.position.clone())).with_severity(severity);
        let path = finding.path.to_string();
        if curable.iter().chain(&lasting).any(|known| known.path.to_string().eq_ignore_ascii_case(&path)) {
            continue;
        }
        if let Some(stable) = shown(&change, is_secret).new
            && stable.to_string().len() <= MAX_SUGGESTED
            && !change.reordered
        {
            finding.fix = format!("write {stable}");
        }
        curable.push(finding);
    }
    curable.extend(references_in(&written, &root));
    lasting.extend(troubles.into_iter().chain(risks(provider, object)));
    Some(Checked { curable, lasting, stable })
}

fn risks(provider: &dyn Provider, distribution: &Opened) -> Vec<Diagnostic> {
    let Some(config) = provider.dialect().read(provider.sent(distribution)) else { return Vec::new() };
    let mut risks = provider.doubts(&config);
    risks.extend(quotas::check(&config.to_refs()));
    if !config.aliases.is_empty() && config.certificate.is_none() {
        let fault = "CloudFront takes new aliases only with a certificate that covers them";
        risks.push(Diagnostic::warning(Code::Missing, "aliases", fault, "give one"));
    }
    let place = |risk: Diagnostic| risk.moved(|path| provider::field_path(provider, path));
    risks.into_iter().map(|risk| place(risk).with_severity(Severity::Warning)).collect()
}

/// Checks our own inputs, and the Distributions that are the base of a resource template.
fn composition(document: &mut Value) -> Vec<Diagnostic> {
    let mut findings = templates(each_mut(document, &["spec", "resources"]), "spec.resources".into(), false);
    let mut is_stabilized = false;
    // From the last step back, since a step is stabilized by any that follows it.
    for (index, step) in each_mut(document, &["spec", "pipeline"]).enumerate().rev() {
        let path = Path::from("spec.pipeline").index(index);
        if documents::is_input(&step["input"]) {
            findings.extend(within(path.clone(), input(&step["input"])));
            is_stabilized |= step["input"]["mode"].as_str().is_some_and(|mode| mode.eq_ignore_ascii_case(STABILIZE));
        }
        findings.extend(templates(
            each_mut(step, &["input", "resources"]),
            path.join("input.resources"),
            is_stabilized,
        ));
    }
    findings
}

fn templates<'a>(all: impl Iterator<Item = &'a mut Value>, path: Path, is_stabilized: bool) -> Vec<Diagnostic> {
    let check = |(index, one)| within(path.clone().index(index).field("base"), template(one, is_stabilized));
    all.enumerate().flat_map(check).collect()
}

fn template(template: &mut Value, is_stabilized: bool) -> Vec<Diagnostic> {
    let Some(Checked { curable, lasting, stable }) = distribution(&template["base"]) else { return Vec::new() };
    let patched = patched_paths(template);
    let mut found = if is_stabilized { lasting } else { [curable, lasting].concat() };
    // What a patch writes is only known once it is rendered.
    found.retain(|finding| !patched.iter().any(|path| finding.path.overlaps(path)));
    if !patched.iter().any(provider::is_in_a_configuration) {
        template["base"] = stable;
    } else if !is_stabilized {
        let fault = "patched fields are not checked, and --fix leaves this base as it is";
        let fix = "pipe `crossplane render` into check, or append a step with `mode: Stabilize`";
        found.push(Diagnostic::warning(Code::Unchecked, "spec", fault, fix));
    }
    found
}

/// Patches whose type has `To` in it write elsewhere, such as `ToCompositeFieldPath`.
fn patched_paths(template: &Value) -> Vec<Path> {
    let patches = template["patches"].as_array().into_iter().flatten();
    let inward = patches.filter(|patch| !patch["type"].as_str().is_some_and(|kind| kind.contains("To")));
    inward
        .filter_map(|patch| patch.get("toFieldPath").or(patch.get("fromFieldPath"))?.as_str())
        .map(Path::parse)
        .collect()
}
