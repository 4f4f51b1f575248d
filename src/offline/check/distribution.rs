//! Checks a Distribution that is written out: against its CRD, CloudFront's rules, and its stable form.

use serde_json::Value;

use super::{Report, Usage, add_elsewhere};
use crate::cloudfront::quotas;
use crate::cloudfront::values::is_system_tag;
use crate::document::{Code, Diagnostic, Object, Path, Severity, diff};
use crate::engine::stabilize::{Allowance, Form, stable_form};
use crate::plan::Opened;
use crate::provider::dialect::{block, entry_name, is_secret};
use crate::provider::rewrite::references_in;
use crate::provider::{self, Provider};

/// A longer value is left to `--fix`.
const MAX_SUGGESTED: usize = 100;

pub struct Checked {
    /// What `mode: Stabilize` and `--fix` cure.
    pub curable: Vec<Diagnostic>,
    pub lasting: Vec<Diagnostic>,
    /// `None` if it has to stay as it is.
    pub stable: Option<Value>,
    usage: Usage,
}

impl Checked {
    pub fn into_report(self) -> Report {
        let Self {
            curable,
            lasting,
            stable,
            usage,
        } = self;
        Report {
            findings: [curable, lasting].concat(),
            usage,
            stable,
            ..Report::default()
        }
    }
}

pub fn check(document: &Value) -> Option<Checked> {
    let object = Object::from(document);
    let provider = provider::of_distribution(object.root())?;
    let object = &provider.open(object.root());
    let (curable, lasting) = provider::misspelt(provider, object)
        .into_iter()
        .partition(|finding| finding.code == Code::Quantity);
    let mut checked = Checked {
        curable,
        lasting,
        stable: None,
        usage: Usage::of_distribution(provider, object),
    };
    match stable_form(provider, object, Opened::absent(), &mut Allowance::default()) {
        Some(Form {
            troubles,
            is_too_large: true,
            ..
        }) => {
            checked.lasting.extend(troubles);
            return Some(checked);
        }
        Some(Form {
            object: stable,
            troubles,
            ..
        }) => {
            add_differences(provider, document, &stable, &mut checked);
            checked
                .lasting
                .extend(troubles.into_iter().chain(risks(provider, object)));
            checked.stable = Some(stable);
        }
        None => checked.lasting.extend(provider::mistyped(provider, object)),
    }
    add_refusals(provider, object, &mut checked);
    Some(checked)
}

/// A refusal is curable if the stable form does not get it.
fn add_refusals(provider: &Provider, distribution: &Opened, checked: &mut Checked) {
    let mut refusals = provider::refusals(provider, distribution);
    refusals.retain(|refusal| !checked.lasting.iter().any(|known| known.path == refusal.path));
    let stable = checked
        .stable
        .as_ref()
        .filter(|_| !refusals.is_empty())
        .map(Object::from);
    let remaining = stable.map(|stable| provider::refusals(provider, &provider.open(stable.root())));
    let remains = |refusal: &Diagnostic| {
        remaining
            .as_ref()
            .is_none_or(|remaining| remaining.iter().any(|other| other.fault == refusal.fault))
    };
    let (lasting, curable) = refusals.into_iter().partition(remains);
    add_elsewhere(&mut checked.curable, curable);
    checked.lasting.extend(lasting);
}

fn add_differences(provider: &Provider, document: &Value, stable: &Value, checked: &mut Checked) {
    let Checked { curable, lasting, .. } = checked;
    let (dialect, root) = (provider.dialect(), Path::of_fields(provider.config_path()));
    let [mut written, wanted] = [document, stable].map(|object| {
        dialect.without_wrappers(
            provider
                .config_path()
                .iter()
                .fold(object, |inner, name| &inner[name])
                .clone(),
        )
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
        if curable
            .iter()
            .chain(&*lasting)
            .any(|known| known.path.to_string().eq_ignore_ascii_case(&path))
        {
            continue;
        }
        if let Some(stable) = change.masked(is_secret).new
            && stable.to_string().len() <= MAX_SUGGESTED
            && !change.reordered
        {
            finding.fix = format!("write {stable}");
        }
        curable.push(finding);
    }
    let is_pruned = |reference: &Diagnostic| lasting.iter().any(|known| known.path == reference.path);
    curable.extend(
        references_in(&written, &root)
            .into_iter()
            .filter(|reference| !is_pruned(reference)),
    );
}

fn risks(provider: &Provider, distribution: &Opened) -> Vec<Diagnostic> {
    let Some(config) = provider.dialect().read(provider.sent(distribution)) else {
        return Vec::new();
    };
    let mut risks = provider.doubts(&config);
    risks.extend(quotas::check(&config.to_refs()));
    let in_iam = block(provider.sent(distribution).field("viewerCertificate"))
        .field("iamCertificateID")
        .filled();
    if !config.aliases.is_empty() && config.certificate.is_none() && in_iam.is_none() {
        let fault = "CloudFront takes new aliases only with a certificate that covers them";
        risks.push(Diagnostic::warning(Code::Missing, "aliases", fault, "give one"));
    }
    let place = |risk: Diagnostic| risk.moved(|path| provider::field_path(provider, path));
    risks
        .into_iter()
        .map(|risk| place(risk).with_severity(Severity::Warning))
        .collect()
}
