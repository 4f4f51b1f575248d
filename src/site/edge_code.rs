//! CloudFront Functions: the user's own, and those that `routing` and `redirectFrom` compile into.

use std::collections::BTreeMap;

use super::behaviors::{BehaviorNotes, ROOT_OBJECT};
use super::origins::Role;
use super::{EdgeFunction, Site, scripts, text_or};
use crate::api::parameters::{Function, FunctionAssociation, Parameters};
use crate::api::words::NONE;
use crate::cloudfront::names::made_of;
use crate::cloudfront::values::{MAX_FUNCTION_BYTES, RUNTIME, VIEWER_EVENTS, VIEWER_REQUEST};
use crate::cloudfront::{Behavior, Place};
use crate::document::{Code, Diagnostics, Path, digest, quoted};
use crate::plan::Capabilities;

pub fn resolve(
    stated: &mut Parameters,
    notes: &[BehaviorNotes],
    site: &mut Site,
    provider: &Capabilities,
    found: &mut Diagnostics,
) {
    let written = written(stated.functions.take().unwrap_or_default(), found);
    let site_routing = stated.routing.take().map(String::from);
    let redirect =
        site.domain.as_deref().filter(|_| !site.redirect_from.is_empty()).map(|domain| (domain, &site.redirect_from));
    let no_functions = |path: Path, found: &mut Diagnostics| {
        let fault = format!("needs a CloudFront Function, and {} has no such kind", provider.name);
        found.error(
            Code::Unsupported,
            path,
            fault,
            "use aws.m.upbound.io, aws.upbound.io or services.k8s.aws, or attach your own by ARN",
        );
    };
    if !provider.has_functions {
        let uses = [("functions", !written.is_empty()), ("redirectFrom", redirect.is_some())];
        uses.into_iter().filter(|(_, is_used)| *is_used).for_each(|(path, _)| no_functions(path.into(), found));
    }
    let mut generated = BTreeMap::new();
    let places: Vec<_> = site.config.placed_behaviors().map(|(place, _)| place).collect();
    for ((behavior, notes), place) in site.config.behaviors_mut().zip(notes).zip(places) {
        attach(behavior, &notes.functions, &written, place, found);
        let chosen = notes.routing.as_deref().or(site_routing.as_deref()).filter(|routing| *routing != NONE);
        if chosen.is_some() && notes.states_routing && notes.role != Role::Bucket {
            found.error(Code::Conflict, place.path("routing"), "is for behaviors that serve a bucket", "remove it");
        }
        let routing = chosen.filter(|_| notes.role == Role::Bucket);
        if routing.is_none() && redirect.is_none() {
            continue;
        }
        if !provider.has_functions {
            let path = if notes.routing.is_some() { place.path("routing") } else { "routing".into() };
            routing.inspect(|_| no_functions(path, found));
        } else if !has_viewer_code(behavior) {
            let function = generated.entry(routing).or_insert_with(|| generate(scripts::compile(routing, redirect)));
            behavior.function_associations.insert(VIEWER_REQUEST.to_owned(), function.placeholder());
        } else if notes.routing.as_deref() != Some(NONE) {
            let rival = if routing.is_some() { "routing" } else { "redirectFrom" };
            let fault = format!("{rival} and this behavior's own edge code both want the viewer request");
            found.error(Code::Conflict, place.path("routing"), fault, "set `routing: None` on this behavior");
        } else if redirect.is_some() && place == Place::DefaultBehavior {
            found.warn(
                Code::Surprising,
                "redirectFrom",
                "gives way to the default behavior's own edge code, so most paths are not redirected",
                "redirect in that code",
            );
        }
    }
    if site_routing.as_ref().is_some_and(|routing| routing != NONE)
        && notes.iter().all(|notes| notes.role != Role::Bucket)
    {
        found.warn(Code::NoEffect, "routing", "has no effect: no behavior serves a bucket", "remove it");
    }
    if generated.keys().any(Option::is_some) && !matches!(site.config.default_root_object.as_str(), "" | ROOT_OBJECT) {
        found.warn(
            Code::Surprising,
            "defaultRootObject",
            format!("routing serves {ROOT_OBJECT}, whatever this names"),
            "rename the file, or remove routing",
        );
    }
    if generated.values().any(|function| function.code.len() > MAX_FUNCTION_BYTES) {
        found.error(Code::OverLimit, "redirectFrom", "the names do not fit a function's limit of 10 kB", "list fewer");
    }
    site.functions = written.into_values().chain(generated.into_values()).collect();
}

/// The code is in the key, so a change is published beside the old function and swapped in whole.
fn generate(code: String) -> EdgeFunction {
    EdgeFunction {
        key: format!("routing-{}", digest(&[&code], 8)),
        code,
        runtime: RUNTIME.to_owned(),
        is_generated: true,
    }
}

fn has_viewer_code(behavior: &Behavior) -> bool {
    behavior.function_associations.contains_key(VIEWER_REQUEST)
        || VIEWER_EVENTS.iter().any(|event| behavior.lambda_function_associations.contains_key(*event))
}

fn written(stated: Vec<Function>, found: &mut Diagnostics) -> BTreeMap<String, EdgeFunction> {
    let mut functions = BTreeMap::new();
    for (index, Function { name, code, runtime }) in stated.into_iter().enumerate() {
        let (name, code) = (name.unwrap_or_default(), code.unwrap_or_default());
        if !code.contains("handler") {
            found.error(
                Code::Missing,
                Path::from("functions").index(index).field("code"),
                "defines no handler",
                "write `function handler(event) { … }`",
            );
        }
        let is_name = !name.is_empty() && made_of(&name, "-_");
        let function = EdgeFunction {
            key: format!("function-{name}"),
            code,
            runtime: text_or(runtime, RUNTIME),
            is_generated: false,
        };
        if !is_name || functions.insert(name, function).is_some() {
            found.error(
                Code::Malformed,
                Path::from("functions").index(index).field("name"),
                "is missing, taken or malformed",
                "give each its own, of letters, digits, - and _",
            );
        }
    }
    functions
}

fn attach(
    behavior: &mut Behavior,
    stated: &[FunctionAssociation],
    written: &BTreeMap<String, EdgeFunction>,
    place: Place,
    found: &mut Diagnostics,
) {
    for (index, FunctionAssociation { event_type, function, arn }) in stated.iter().enumerate() {
        let path = |field| place.path("functionAssociations").index(index).field(field);
        let arn = match (function, arn) {
            (None, Some(arn)) => arn.clone(),
            (Some(name), None) if let Some(function) = written.get(name) => function.placeholder(),
            (Some(name), None) => {
                found.error(
                    Code::Undefined,
                    path("function"),
                    format!("no function is named {}", quoted(name)),
                    "add it under functions, or give functionARN",
                );
                continue;
            }
            _ => {
                found.error(
                    Code::Conflict,
                    path("function"),
                    "exactly one of function and functionARN is needed",
                    "give one",
                );
                continue;
            }
        };
        if event_type.as_ref().is_none_or(|event| behavior.function_associations.insert(event.0.clone(), arn).is_some())
        {
            found.error(
                Code::Missing,
                path("eventType"),
                "is missing, or has a function already",
                "give each association its own event",
            );
        }
    }
}
