//! The fields of a configuration that the provider's CRD does not have.

use super::walk::{StatedField, visit_fields};
use crate::document::{Code, Diagnostic, Node, Path, advice_for_unknown_field, nearest};
use crate::plan::Opened;
use crate::provider::interface::{Crd, Provider};
use crate::provider::json::fields_of;

pub const PRUNED: &str = "the API server prunes this unknown field, or refuses the apply";

pub fn misspelt(provider: &Provider, distribution: &Opened) -> Vec<Diagnostic> {
    let root = Path::of_fields(provider.config_path());
    let mut diagnostics = misspelt_in(provider, provider.sent(distribution), &root);
    if let Some(block) = provider.lints.crd.repeated_in {
        for diagnostic in misspelt_in(provider, distribution.spec.get(block), &Path::from("spec").join(block)) {
            // Stabilize and `--fix` do not rewrite this block, so they cannot remove a `quantity` from it. It is
            // reported like any other unknown field.
            diagnostics.push(Diagnostic {
                code: Code::UnknownField,
                ..diagnostic
            });
        }
    }
    diagnostics
}

fn misspelt_in(provider: &Provider, config: Node, root: &Path) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    visit_fields(provider.dialect(), config, root, |field| {
        diagnostics.extend(check_name(&provider.lints.crd, field, root));
    });
    diagnostics
}

fn check_name(crd: &Crd, field: &StatedField, root: &Path) -> Option<Diagnostic> {
    if field.known_here.get(field.name).is_some() && !crd.lacking_fields.contains(&field.name) {
        return None;
    }
    let path = field.path();
    if crd.extra_fields.iter().any(|&extra| path.ends_with(&extra.into())) {
        return reference_in_default_behavior(field.name, path, root);
    }
    if field.name == "quantity" {
        return Some(Diagnostic::refusal(Code::Quantity, path, PRUNED, "remove it"));
    }
    Some(Diagnostic::refusal(
        Code::UnknownField,
        path,
        PRUNED,
        suggested_fix(crd, field),
    ))
}

fn reference_in_default_behavior(name: &str, path: Path, root: &Path) -> Option<Diagnostic> {
    let target = name.strip_suffix("Ref").or(name.strip_suffix("Selector"))?;
    if !path.is_within(&root.join("defaultCacheBehavior")) {
        return None;
    }
    let fix = format!("state {target} itself, since the default behavior takes no references");
    Some(Diagnostic::refusal(Code::UnknownField, path, PRUNED, fix))
}

fn suggested_fix(crd: &Crd, field: &StatedField) -> String {
    let name = field.name;
    let is_only_on_other_providers = crd.lacking_fields.contains(&name);
    let known = fields_of(field.known_here).map(|(known, _)| known.as_str());
    let candidates: Vec<_> = known.filter(|known| !crd.lacking_fields.contains(known)).collect();
    // Which block each of `extra_fields` belongs in is not known, so they are suggested only for a near miss.
    match nearest(name, candidates.iter().chain(crd.extra_fields).copied()) {
        Some(hint) if !is_only_on_other_providers || hint.eq_ignore_ascii_case(name) => {
            advice_for_unknown_field(name, [hint])
        }
        _ if is_only_on_other_providers => "remove it, since this provider does not have it".to_owned(),
        _ => advice_for_unknown_field(name, candidates),
    }
}
