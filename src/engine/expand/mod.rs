//! `mode: Expand`: composes a Website's resources.
//!
//! 1. Resolve: read the parameters into a `Site`. The observed resources play no part in this.
//! 2. Observe: open the composed resources that exist, and read facts from them.
//! 3. Plan: `rollout` decides what should exist now.
//! 4. Write: the provider encodes the plan.
//!
//! Crossplane deletes whatever an answer leaves out. So a step that finds something unsafe adds an error, and
//! `Job::answer` then drops the whole answer. The requirements are the same with or without errors.

mod continuity;
mod crossplane_1;
mod diagnostics;
mod effects;
mod installed_kinds;
mod observe;
mod older_xrd;
mod outputs_name;
mod placement;
mod platform_rules;
mod redact;
mod request_size;
mod resolved;
mod sources;
mod write;

pub use resolved::{Resolved, wanted_configuration};

use self::diagnostics::SiteDiagnostics;
use super::answer::Answer;
use super::call::Call;
use super::conditions;
use super::requirements::Requirement;
use crate::provider::Composed;
use crate::rollout;

pub(super) fn run(call: &Call, resolved: &mut Resolved) -> Answer {
    let mut diagnostics = resolved.diagnostics.clone();
    let composed = observe::open(call, resolved);
    continuity::check(resolved, &composed, &mut diagnostics);

    let mut answer = if diagnostics.has_errors() {
        Answer::default()
    } else {
        compose(call, resolved, &composed, &mut diagnostics)
    };

    let version_probe = crossplane_1::check(call, &resolved.site, &answer.resources, &mut diagnostics.in_request);
    answer.requirements = requirements(call, resolved, &composed);
    answer.requirements.extend(version_probe);

    answer.diagnostics = diagnostics.locate(resolved.layers);
    answer.diagnostics.sort();
    let valid = conditions::valid(&answer.diagnostics.warnings);
    answer.conditions.insert(0, valid);
    answer
}

/// Observes, plans and writes a valid site.
fn compose(call: &Call, resolved: &mut Resolved, composed: &Composed, diagnostics: &mut SiteDiagnostics) -> Answer {
    let observed = observe::facts(call, resolved, composed);
    resolved
        .site
        .zones
        .correct_zone_names(|zone| rollout::written_name(&observed, zone));

    let site = &resolved.site;
    let in_parameters = &mut diagnostics.in_parameters;
    let mut plan = rollout::plan(site, &resolved.owner, resolved.provider, &observed, in_parameters);
    // A site can state `outputs` only under an XRD that is new enough for the whole status.
    if site.outputs.is_none() {
        older_xrd::omit_undeclared_fields(&mut plan.status, call.composite.root());
    }
    resolved.platform_rules(call).report_unmet(&observed, &mut plan);
    request_size::check(call, resolved, composed, &plan, in_parameters);

    let answer = write::answer(call, resolved, composed, &observed, plan);
    write::refuse_taken_keys(call, &answer.resources, &mut diagnostics.in_request);
    answer
}

fn requirements(call: &Call, resolved: &Resolved, composed: &Composed) -> Vec<Requirement> {
    let sources = resolved.sources(call);
    let mut requirements = observe::leaving_requirements(composed);
    for source in &resolved.site.sources {
        requirements.push(sources.requirement(source));
    }
    requirements.extend(outputs_name::requirement(call, &resolved.site, sources.namespace));
    requirements.extend(installed_kinds::requirements(
        &resolved.site,
        resolved.provider,
        composed,
    ));
    requirements
}
