//! Checks a Distribution's manifest against its CRD, CloudFront's rules, and its stable form, which `mode: Stabilize`
//! would write.

use serde_json::Value;

use super::report::{Report, add_unless_covered};
use super::usage::Usage;
use crate::cloudfront::quotas;
use crate::cloudfront::values::is_system_tag;
use crate::document::{Change, Code, Diagnostic, Object, Path, Severity, diff};
use crate::engine::stabilize::{Budget, Stabilized, stabilize};
use crate::plan::Opened;
use crate::provider::dialect::{block, entry_name, is_secret};
use crate::provider::stabilize::references_in;
use crate::provider::{self, Provider};

/// The most bytes of a value that a finding suggests. A longer value is left to `--fix`.
const MAX_SUGGESTED: usize = 100;

#[derive(Default)]
pub struct CheckedDistribution {
    /// The findings that `mode: Stabilize` and `--fix` correct.
    pub fixable: Vec<Diagnostic>,
    /// The findings that only the author can correct.
    pub unfixable: Vec<Diagnostic>,
    /// The stable form. `None` if the Distribution has to stay as it is.
    pub stable: Option<Value>,
    usage: Usage,
}

/// `None` if the document is no Distribution.
pub fn check(document: &Value) -> Option<CheckedDistribution> {
    let object = Object::from(document);
    let provider = provider::of_distribution(object.root())?;
    let distribution = &provider.open(object.root());
    let mut checked = CheckedDistribution {
        usage: Usage::of_distribution(provider, distribution),
        ..CheckedDistribution::default()
    };
    for finding in provider::misspelt(provider, distribution) {
        if finding.code == Code::Quantity {
            checked.fixable.push(finding);
        } else {
            checked.unfixable.push(finding);
        }
    }
    match stabilize(provider, distribution, Opened::absent(), &mut Budget::default()) {
        Some(Stabilized::TooLarge(errors)) => {
            checked.unfixable.extend(errors);
            return Some(checked);
        }
        Some(Stabilized::Form(form)) => {
            checked.add_differences(provider, document, &form.object);
            checked.unfixable.extend(form.diagnostics);
            checked.unfixable.extend(risks(provider, distribution));
            checked.stable = Some(form.object);
        }
        None => checked.unfixable.extend(provider::mistyped(provider, distribution)),
    }
    checked.add_refusals(provider, distribution);
    Some(checked)
}

impl CheckedDistribution {
    pub fn into_report(self) -> Report {
        Report {
            findings: [self.fixable, self.unfixable].concat(),
            usage: self.usage,
            stable: self.stable,
            ..Report::default()
        }
    }

    /// Adds a finding for each difference from the stable form that matters to the provider.
    fn add_differences(&mut self, provider: &Provider, document: &Value, stable: &Value) {
        let root = Path::of_fields(provider.config_path());
        let mut written = configuration_of(provider, document);
        // On an object that comes from a cluster, the provider has put the system's tags there itself.
        if document["metadata"].get("uid").is_some()
            && let Some(Value::Object(tags)) = written.get_mut("tags")
        {
            tags.retain(|key, _| !is_system_tag(key));
        }
        for change in diff(&written, &configuration_of(provider, stable), entry_name) {
            if let Some(finding) = finding_for(provider, &root, &change)
                && !self.has_finding_in_any_case(&finding.path)
            {
                self.fixable.push(finding);
            }
        }
        for reference in references_in(&written, &root) {
            // An unfixable finding at that path already says that the CRD has no such reference.
            if !self.has_unfixable_finding(&reference.path) {
                self.fixable.push(reference);
            }
        }
    }

    /// Adds what the API server would refuse. A refusal is fixable if the stable form does not get it.
    fn add_refusals(&mut self, provider: &Provider, distribution: &Opened) {
        let mut refusals = provider::refusals(provider, distribution);
        refusals.retain(|refusal| !self.has_unfixable_finding(&refusal.path));
        if !refusals.is_empty()
            && let Some(stable) = &self.stable
        {
            let stable = Object::from(stable);
            let remaining = provider::refusals(provider, &provider.open(stable.root()));
            let is_fixed = |refusal: &mut Diagnostic| remaining.iter().all(|other| other.fault != refusal.fault);
            add_unless_covered(&mut self.fixable, refusals.extract_if(.., is_fixed).collect());
        }
        self.unfixable.extend(refusals);
    }

    fn has_unfixable_finding(&self, path: &Path) -> bool {
        self.unfixable.iter().any(|finding| finding.path == *path)
    }

    /// Whether a finding has this path in any letter case. A field in the wrong case is reported as misspelt, and
    /// should not be reported as missing too.
    fn has_finding_in_any_case(&self, path: &Path) -> bool {
        let path = path.to_string();
        let mut findings = self.fixable.iter().chain(&self.unfixable);
        findings.any(|finding| finding.path.to_string().eq_ignore_ascii_case(&path))
    }
}

fn configuration_of(provider: &Provider, distribution: &Value) -> Value {
    let mut config = distribution;
    for name in provider.config_path() {
        config = &config[name];
    }
    provider.dialect().without_wrappers(config.clone())
}

/// `None` for a difference that does no harm.
fn finding_for(provider: &Provider, root: &Path, change: &Change) -> Option<Diagnostic> {
    let (severity, quirk) = provider::missing_requirement(change).or_else(|| provider.lint(change))?;
    let mut finding = quirk.at(root.join(change.position.clone())).with_severity(severity);
    if let Some(stable) = change.masked(is_secret).new
        && stable.to_string().len() <= MAX_SUGGESTED
        && !change.reordered
    {
        finding.fix = format!("write {stable}");
    }
    Some(finding)
}

/// Warnings about what the API server accepts, but that may still fail in AWS or surprise the author.
fn risks(provider: &Provider, distribution: &Opened) -> Vec<Diagnostic> {
    let sent = provider.sent(distribution);
    let Some(config) = provider.dialect().read(sent) else {
        return Vec::new();
    };
    let mut risks = provider.order_warnings(&config);
    risks.extend(quotas::check(&config.to_refs()));
    let iam_certificate = block(sent.field("viewerCertificate"))
        .field("iamCertificateID")
        .filled();
    if !config.aliases.is_empty() && config.certificate.is_none() && iam_certificate.is_none() {
        let fault = "CloudFront takes new aliases only with a certificate that covers them";
        risks.push(Diagnostic::warning(Code::Missing, "aliases", fault, "give one"));
    }
    for risk in &mut risks {
        risk.path = provider::field_path(provider, &risk.path);
        risk.severity = Severity::Warning;
    }
    risks
}
