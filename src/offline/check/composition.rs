//! Checks a Composition: our own inputs, and the Distributions that are the base of a resource template.

use serde_json::Value;

use super::distribution::{self, Checked};
use super::{Report, input};
use crate::api::{self, words::STABILIZE};
use crate::document::{Code, Diagnostic, Path, Segment, Severity, each_mut};
use crate::engine::{Pipeline, documents};
use crate::plan::DISTRIBUTION;
use crate::provider;

const RENDER_IT: &str = "pipe `crossplane render` into `check -`, or append a step with `mode: Stabilize`";
const PATCHED: &str =
    "only in part, since patched fields are known only once rendered; --fix leaves the whole base as it is";
const OTHER_STEP: &str = "what another function composes is known only once rendered";
/// Those whose fields are read together.
const BLOCKS: [&str; 8] = [
    "cookies",
    "geoRestriction",
    "logging",
    "loggingConfig",
    "originShield",
    "trustedKeyGroups",
    "trustedSigners",
    "viewerCertificate",
];

pub fn check(pipeline: &Pipeline, document: &Value) -> Report {
    let (mut stable, mut report) = (document.clone(), Report::default());
    if let Some(spec) = stable.get_mut("spec") {
        templates(spec, &"spec".into(), false, &mut report);
    }
    let mut is_stabilized = false;
    report.findings.extend(patches_of_a_late_distribution(document));
    // From the last step back, since a step is stabilized by any that follows it.
    for (index, step) in each_mut(&mut stable, &["spec", "pipeline"]).enumerate().rev() {
        let step_path = Path::from("spec.pipeline").index(index);
        let path = step_path.join("input");
        match step.get_mut("input") {
            Some(own) if documents::is_input(own) => {
                report.findings.extend(within(&step_path, input::check(pipeline, own)));
                is_stabilized |= stabilizes(own);
            }
            Some(other) if let Some(finding) = api::unserved_kind(other) => {
                report
                    .findings
                    .extend(within(&path, vec![finding.with_severity(Severity::Warning)]));
            }
            Some(other) if other["resources"].is_array() => templates(other, &path, is_stabilized, &mut report),
            Some(other) => pass_over(other, path, is_stabilized, &mut report),
            None => report.passed_over.push((step_path, OTHER_STEP)),
        }
    }
    Report {
        stable: Some(stable),
        ..report
    }
}

/// A site has no Distribution until what that refers to exists, and function-patch-and-transform fails until then.
fn patches_of_a_late_distribution(composition: &Value) -> Vec<Diagnostic> {
    let expands = |input: &Value| documents::is_input(input) && !stabilizes(input);
    let inputs = entries(&composition["spec"]["pipeline"])
        .map(|step| &step["input"])
        .enumerate();
    let mut found = Vec::new();
    for (step, input) in inputs.skip_while(|(_, input)| !expands(input)) {
        let is_patch = |template: &Value| template["name"] == DISTRIBUTION && template["base"].is_null();
        if input["apiVersion"]
            .as_str()
            .is_some_and(|version| version.starts_with("pt.fn.crossplane.io/"))
            && let Some(index) = entries(&input["resources"]).position(is_patch)
        {
            let path = Path::from("spec.pipeline")
                .index(step)
                .join("input.resources")
                .index(index);
            let fault = "this step fails while there is no distribution, so a new site with functions, \
                policies of its own or a VPC origin is never created";
            let fix = "use a function that can pass over an absent resource, or add the step once the site is Ready";
            found.push(Diagnostic::warning(Code::Undefined, path, fault, fix));
        }
    }
    found
}

fn stabilizes(input: &Value) -> bool {
    input["mode"]
        .as_str()
        .is_some_and(|mode| mode.eq_ignore_ascii_case(STABILIZE))
}

fn entries(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn within(outer: &Path, findings: Vec<Diagnostic>) -> impl Iterator<Item = Diagnostic> {
    findings
        .into_iter()
        .map(move |finding| finding.moved(|path| outer.join(path.clone())))
}

/// Such as a Go template or a KCL program.
fn pass_over(part: &Value, path: Path, is_stabilized: bool, report: &mut Report) {
    let text = part.to_string();
    if text.contains("Distribution") && text.contains("cloudfront") && !is_stabilized {
        let fault = "holds a Distribution that cannot be read before it is rendered";
        report
            .findings
            .push(Diagnostic::warning(Code::Unchecked, path, fault, RENDER_IT));
    } else {
        report.passed_over.push((path, OTHER_STEP));
    }
}

/// `holder` has `resources`, and the `patchSets` that they share.
fn templates(holder: &mut Value, path: &Path, is_stabilized: bool, report: &mut Report) {
    let patch_sets = holder["patchSets"].clone();
    for (index, template) in each_mut(holder, &["resources"]).enumerate() {
        let path = path.join("resources").index(index).field("base");
        let Some(Checked {
            curable,
            lasting,
            stable,
            ..
        }) = distribution::check(&template["base"])
        else {
            // Such as an Object of provider-kubernetes.
            if template["base"]["spec"]
                .to_string()
                .contains(r#""kind":"Distribution""#)
            {
                pass_over(&template["base"], path, false, report);
            }
            continue;
        };
        let patched = patched_paths(template, &patch_sets);
        let mut found = if is_stabilized {
            lasting
        } else {
            [curable, lasting].concat()
        };
        found.retain(|finding| !patched.iter().any(|patched| may_depend_on(finding, patched)));
        report.findings.extend(within(&path, found));
        if patched.iter().any(provider::touches_a_configuration) {
            report.passed_over.push((path, PATCHED));
        } else if let Some(stable) = stable {
            template["base"] = stable;
        }
    }
}

/// What a patch writes is only known once it is rendered. Within a block, it gives the other fields their meaning.
fn may_depend_on(finding: &Diagnostic, patched: &Path) -> bool {
    let is_block = |segment: &Segment| matches!(segment, Segment::Field(name) if BLOCKS.contains(&&**name));
    let is_of_meaning = !matches!(finding.code, Code::UnknownField | Code::Quantity | Code::WrongType);
    let reach = match patched.segments().iter().position(is_block) {
        Some(block) if is_of_meaning => &patched.segments()[..=block],
        _ => patched.segments(),
    };
    let patches = |names: &[&str]| patched.fields().any(|field| names.contains(&field));
    let follows_from_afar = match finding.code {
        Code::Missing if finding.path.ends_with(&"aliases".into()) => patches(&["viewerCertificate"]),
        // One that only observes needs no configuration.
        Code::Missing => {
            is_at_the_top(&finding.path) && patches(&["managementPolicies", "annotations", "initProvider"])
        }
        Code::Undefined => {
            matches!(
                patched.fields().next_back(),
                Some("id" | "originId" | "origin" | "origins" | "items")
            )
        }
        _ => false,
    };
    follows_from_afar || is_on_the_way(finding.path.segments(), reach)
}

fn is_at_the_top(path: &Path) -> bool {
    path.fields()
        .rev()
        .nth(1)
        .is_some_and(|parent| matches!(parent, "forProvider" | "distributionConfig"))
}

/// Whether one of the two lies within the other. `[*]` is any entry, and a finding leaves out the `[0]` of a block.
fn is_on_the_way(finding: &[Segment], patched: &[Segment]) -> bool {
    match (finding, patched) {
        ([], _) | (_, []) => true,
        ([Segment::Field(_), ..], [Segment::Index(0), patched @ ..]) => is_on_the_way(finding, patched),
        ([Segment::Index(_), finding @ ..], [Segment::Named(_), patched @ ..]) => is_on_the_way(finding, patched),
        ([own, finding @ ..], [other, patched @ ..]) => own == other && is_on_the_way(finding, patched),
    }
}

/// Patches whose type has `To` in it write elsewhere, such as `ToCompositeFieldPath`.
fn patched_paths(template: &Value, patch_sets: &Value) -> Vec<Path> {
    let is_used =
        |set: &&Value| entries(&template["patches"]).any(|patch| patch.get("patchSetName") == Some(&set["name"]));
    let shared = entries(patch_sets)
        .filter(is_used)
        .flat_map(|set| entries(&set["patches"]));
    let patches = entries(&template["patches"]).chain(shared);
    let inward = patches.filter(|patch| !patch["type"].as_str().is_some_and(|kind| kind.contains("To")));
    inward
        .filter_map(|patch| patch.get("toFieldPath").or(patch.get("fromFieldPath"))?.as_str())
        .map(Path::parse)
        .collect()
}
