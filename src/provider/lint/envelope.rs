//! What the CRD refuses in a Distribution outside its configuration, such as in `apiVersion` or `providerConfigRef`.

use super::choices::unknown_word;
use super::unknown_fields::PRUNED;
use crate::document::{At, Code, Diagnostic, Node, Path, advice_for_unknown_field, one_of};
use crate::plan::Opened;
use crate::provider::dialect::find_field;
use crate::provider::interface::Provider;

pub fn check_envelope(provider: &Provider, distribution: &Opened) -> Vec<Diagnostic> {
    let mut diagnostics = unknown_fields(provider, distribution);
    diagnostics.extend(unknown_version(provider, distribution));
    for name in ["managementPolicies", "deletionPolicy"] {
        let path = Path::from("spec").join(name);
        diagnostics.extend(unknown_word(&At::Root(&path), name, distribution.spec.get(name)));
    }
    diagnostics.extend(missing_fields(provider, distribution));
    diagnostics
}

fn unknown_fields(provider: &Provider, distribution: &Opened) -> Vec<Diagnostic> {
    let within = |path: &[&str], known: &[&str]| unknown_fields_within(provider, distribution, path, known);
    let reference_fields = if provider.capabilities.is_namespaced {
        ["name", "kind"]
    } else {
        ["name", "policy"]
    };
    let mut diagnostics = within(&[], &["apiVersion", "kind", "metadata", "spec", "status"]);
    diagnostics.extend(within(&["spec"], provider.lints.crd.spec_fields));
    diagnostics.extend(within(&["spec", "providerConfigRef"], &reference_fields));
    // provider-aws has one more block around the configuration.
    if let [spec, for_provider, config] = provider.config_path() {
        diagnostics.extend(within(&[spec, for_provider], &[config, "region"]));
    }
    diagnostics
}

fn unknown_fields_within(provider: &Provider, distribution: &Opened, path: &[&str], known: &[&str]) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for (name, value) in distribution.root.at(path).entries() {
        if !value.exists() || known.contains(&name) || name.starts_with("x-") {
            continue;
        }
        let is_a_setting = find_field(provider.dialect().modelled(), name).is_some();
        let fix = if is_a_setting {
            format!("move it into {}", provider.config_path().join("."))
        } else {
            advice_for_unknown_field(name, known.iter().copied())
        };
        let path = Path::of_fields(path).field(name).escaped_for_display();
        diagnostics.push(Diagnostic::refusal(Code::UnknownField, path, PRUNED, fix));
    }
    diagnostics
}

fn unknown_version(provider: &Provider, distribution: &Opened) -> Option<Diagnostic> {
    let served = provider.lints.crd.versions;
    if distribution
        .api_version
        .rsplit_once('/')
        .is_some_and(|(_, version)| served.contains(&version))
    {
        return None;
    }
    let fix = format!("use the version {}", one_of(served.iter().copied()));
    Some(Diagnostic::warning(
        Code::Undefined,
        "apiVersion",
        "is not known to be served",
        fix,
    ))
}

fn missing_fields(provider: &Provider, distribution: &Opened) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for path in required_paths(provider, distribution) {
        if !distribution.root.at(&path).exists() {
            let fault = format!("the CRD requires {}", path.last().unwrap_or(&"spec"));
            diagnostics.push(Diagnostic::refusal(
                Code::Missing,
                Path::of_fields(&path),
                fault,
                "state it",
            ));
        }
    }
    diagnostics
}

fn required_paths(provider: &Provider, distribution: &Opened) -> Vec<Vec<&'static str>> {
    let crd = &provider.lints.crd;
    let mut paths: Vec<_> = crd.required.iter().map(|path| path.to_vec()).collect();
    if provider.sent(distribution).exists() && provider.observe_distribution(distribution).is_controlled {
        let repeated = crd
            .repeated_in
            .map_or_else(Node::absent, |block| distribution.spec.get(block));
        for &field in crd.required_to_write {
            if !repeated.get(field).exists() {
                paths.push([provider.config_path(), &[field]].concat());
            }
        }
    }
    if distribution.spec.get("providerConfigRef").exists() {
        paths.push(vec!["spec", "providerConfigRef", "name"]);
        if provider.capabilities.is_namespaced {
            paths.push(vec!["spec", "providerConfigRef", "kind"]);
        }
    }
    paths
}
