//! `mode: Expand`, for a resolved site: observe, plan, write.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::environment_config::EnvironmentConfig;
use super::in_namespace::InNamespace;
use super::platform_rules::Rules;
use super::redact::redact;
use super::resolved::{Resolved, locate};
use super::{Answer, Call, Desired, conditions, older_xrd, outputs, requirements};
use crate::api::Layers;
use crate::cloudfront::{Config, Text};
use crate::document::{Code, Diagnostics, Path, quoted};
use crate::plan::kinds::function::Function;
use crate::plan::kinds::lookup;
use crate::plan::{CompanionFacts, DISTRIBUTION, Observed};
use crate::provider::{self, Claims, Composed, Context, Outgoing, Provider};
use crate::rollout::{self, Awaited, Plan, SAFE_MOVE};
use crate::site::{Site, footprint};

pub fn run(call: &Call, resolved: &mut Resolved) -> Answer {
    let &mut Resolved {
        layers,
        ref platform,
        provider,
        ref namespace,
        ref owner,
        ref mut site,
        ..
    } = resolved;
    let (mut found, mut in_parameters) = (resolved.found.clone(), resolved.in_parameters.clone());
    let mut composed = Composed::open(provider, &call.observed);
    let claims = Claims {
        is_anothers: &|key| call.desired.contains_key(key),
        is_wanted: &|key| site.asks_for(key),
        generated_name: &|key| owner.generate_name(key),
        adopts: site.distribution_id.is_some(),
    };
    composed.recover(provider, &claims);
    check_continuity(provider, site, &composed, layers, &mut found, &mut in_parameters);
    let cluster = &InNamespace {
        namespace: &owner.known_as.1,
        fetched: &call.fetched,
    };
    let mut answer = Answer::default();
    if found.errors.is_empty() && in_parameters.errors.is_empty() {
        let mut observed = provider::observe(provider, &composed);
        observed.leaving_records = provider::leaving_records(provider, &composed, |key| call.fetched.look_up(key));
        observed.is_outputs_name_taken = outputs::is_name_taken(call, site, cluster.namespace);
        redact_failures(&mut observed, site);
        site.zones.learn(|zone| rollout::written_name(&observed, zone));
        let mut plan = rollout::plan(site, owner, provider, &observed, &mut in_parameters);
        // An XRD that has `outputs` is no older one.
        if site.outputs.is_none() {
            older_xrd::fit(&mut plan.status, call.composite.root());
        }
        report_unmet_rules(
            &Rules {
                platform,
                layers,
                owner,
                provider,
                cluster,
            },
            &observed,
            &mut plan,
        );
        refuse_a_crowded_edit(
            call,
            &composed,
            &plan,
            || footprint::estimate(site, owner, provider.capabilities()).1,
            &mut in_parameters,
        );
        let context = Context {
            composed: &composed,
            distribution: observed.distribution.as_ref(),
            management: site.management,
            namespace,
            provider_config: site.provider_config.as_ref(),
            dns_provider_config: resolved.dns_provider_config.as_ref(),
            environment_config: EnvironmentConfig::of(call).and_then(EnvironmentConfig::name_if_in_use),
        };
        answer = carry_out(plan, provider, &context);
        answer.expects_progress |= !observed.leaving_records.is_empty();
        refuse_taken_keys(call, &answer.resources, &mut found);
    }
    let probe = requirements::refuse_namespaces_on_version_1(call, site, &answer.resources, &mut found);
    let sources = site.sources.iter().map(|source| cluster.requirement(source));
    answer.requirements = requirements::leaving_records(&composed)
        .chain(sources)
        .chain(probe)
        .collect();
    answer
        .requirements
        .extend(outputs::requirement(call, site, cluster.namespace));
    locate(in_parameters, layers, &mut found);
    found.sort();
    answer.conditions.insert(0, conditions::valid(&found.warnings));
    Answer { found, ..answer }
}

/// What an edit drops stays until the edit is deployed, beside what it adds.
fn refuse_a_crowded_edit(
    call: &Call,
    composed: &Composed,
    plan: &Plan,
    wanted_bytes: impl FnOnce() -> usize,
    found: &mut Diagnostics,
) {
    if plan
        .steps
        .iter()
        .all(|step| call.observed.contains_key(step.key.as_str()))
    {
        return;
    }
    let wanted: BTreeSet<_> = plan
        .steps
        .iter()
        .filter(|step| step.resource.is_some())
        .map(|step| &*step.key)
        .collect();
    let others = composed
        .iter()
        .filter(|(_, object)| provider::part_of(object).is_none_or(|key| !wanted.contains(key)));
    // A lookup goes in the same apply in which its record comes.
    let others = others.filter(|(key, _)| !lookup::is_key(key));
    let other_bytes: usize = others
        .filter_map(|(key, _)| Some(call.observed.get(key)?.bytes()))
        .sum();
    if other_bytes > 0 && wanted_bytes() + other_bytes > footprint::MAX_REQUEST {
        let fault = "the new objects and those that exist would together be over the limit of a request";
        found.error(
            Code::OverLimit,
            Path::default(),
            fault,
            "remove the old ones first, and add the new ones once that is Ready",
        );
    }
}

/// Without Update, what is enforced never reaches the distribution.
fn report_unmet_rules(rules: &Rules, observed: &Observed, plan: &mut Plan) {
    let accepted = observed.distribution.as_ref().and_then(|facts| facts.accepted.as_ref());
    if let (Some(accepted), Some(wanted), true) = (accepted, &plan.unapplied, rules.platform.enforces_anything()) {
        for field in rules.unmet(accepted, wanted) {
            let fault = format!("the platform enforces another {field} than the distribution has");
            plan.progress.fail(fault, "add Update to managementPolicies");
        }
    }
}

fn carry_out(mut plan: Plan, provider: &Provider, context: &Context) -> Answer {
    let (mut resources, mut all_rewritten) = (Vec::new(), Vec::new());
    for Outgoing {
        key,
        object,
        ready,
        outdates_status,
        rewritten,
    } in provider::write(provider, &plan.steps, context)
    {
        if outdates_status && plan.progress.is_done() {
            plan.progress
                .wait(Awaited::Consequence, format!("the provider to look at {key} again"));
        }
        // The plan knows only whole resources, and this may be a part of one, such as a function's code.
        let is_terminating = context.composed.is_terminating(&key);
        if is_terminating && plan.progress.is_done() {
            plan.progress.wait(
                Awaited::Deletion,
                format!("{key}, which is being deleted, to be made again"),
            );
        }
        resources.push(Desired {
            key,
            object,
            ready: Some(ready && !is_terminating),
        });
        all_rewritten.extend(rewritten);
    }
    Answer {
        found: Diagnostics::default(),
        resources,
        status: serde_json::to_value(&plan.status).ok(),
        is_waiting: !plan.progress.is_done(),
        expects_progress: plan.progress.waits_for_aws(),
        conditions: vec![
            conditions::deployed(&plan.progress),
            conditions::stable(plan.held, all_rewritten),
        ],
        requirements: Vec::new(),
        obstacles: plan.progress.obstacles.iter().map(ToString::to_string).collect(),
    }
}

fn refuse_taken_keys(call: &Call, resources: &[Desired], found: &mut Diagnostics) {
    for Desired { key, .. } in resources
        .iter()
        .filter(|resource| call.desired.contains_key(resource.key.as_str()))
    {
        let path = Path::from("desired.resources").field(key);
        found.error(
            Code::Duplicate,
            path,
            "an earlier step uses this key",
            "give that step's resource another name",
        );
    }
}

/// Crossplane would make new objects under another provider or account, and strand the old ones.
fn check_continuity(
    provider: &Provider,
    site: &Site,
    composed: &Composed,
    layers: Layers,
    found: &mut Diagnostics,
    in_parameters: &mut Diagnostics,
) {
    let name = provider.capabilities().name;
    let ours = || {
        composed
            .iter()
            .filter(|(key, object)| *key == DISTRIBUTION || (provider::is_ours(object) && provider::is_managed(object)))
    };
    // A zone is in one account, so a record that is given another configuration strands nothing.
    let mut bound_to_an_account = ours().filter(|(key, _)| !lookup::is_in_a_zone(key));
    // `cloudfront.aws.upbound.io/v1beta2` is of `aws.upbound.io`.
    let is_foreign = |version: &&str| {
        version
            .split_once('.')
            .is_some_and(|(_, rest)| rest.split('/').next() != Some(name))
    };
    if let Some(version) = ours().find_map(|(_, object)| Some(object.api_version).filter(is_foreign)) {
        found.error(
            Code::CannotMove,
            layers.in_input("provider"),
            format!("is {name}, but the site's resources are of {}", quoted(version)),
            SAFE_MOVE,
        );
    } else if let Some(old) = bound_to_an_account
        .find_map(|(_, seen)| provider::provider_config::recorded(seen, site.provider_config.as_ref()))
    {
        in_parameters.error(
            Code::CannotMove,
            "providerConfigRef",
            format!("was {} and cannot change", quoted(&old)),
            SAFE_MOVE,
        );
    }
}

fn has_failed(companions: &BTreeMap<&str, CompanionFacts>, key: &str) -> bool {
    companions
        .get(key)
        .is_some_and(|companion| companion.health.failure.is_some())
}

fn redact_failures(observed: &mut Observed, site: &Site) {
    let Observed {
        distribution,
        companions,
        leaving_records,
        ..
    } = observed;
    let codes = site
        .resources
        .iter()
        .filter_map(|own| match own.content.downcast::<Function>() {
            Some(function) if function.holds_a_password() && has_failed(companions, &own.key) => {
                Some(BASE64_STANDARD.encode(&function.code))
            }
            _ => None,
        });
    let codes: Vec<_> = codes.collect();
    let hidden: Vec<_> = site
        .login_digests
        .iter()
        .map(Text::as_str)
        .chain(codes.iter().map(String::as_str))
        .collect();
    let failures = companions.values_mut().map(|companion| &mut companion.health.failure);
    for failure in failures
        .chain(leaving_records.iter_mut().map(|record| &mut record.failure))
        .flatten()
    {
        *failure = redact(failure, hidden.clone());
    }
    if let Some(facts) = distribution
        && let Some(failure) = &mut facts.health.failure
    {
        let observed = facts.sent.iter().chain(&facts.accepted).flat_map(Config::secrets);
        *failure = redact(failure, observed.chain(site.config.secrets()).collect());
    }
}
