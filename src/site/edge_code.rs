//! CloudFront Functions: the user's own, and those that `routing` and `redirectFrom` compile into.

use std::collections::BTreeMap;

use super::behaviors::{BehaviorNotes, ROOT_OBJECT};
use super::edge_rules::{Rule, Rules};
use super::origins::Role;
use super::{Own, Owner, Site, own_code, require, text_or};
use crate::api::parameters::{self, FunctionAssociation, Parameters};
use crate::api::words::{NONE, SINGLE_PAGE_APP};
use crate::cloudfront::names::made_of;
use crate::cloudfront::values::{MAX_FUNCTION_BYTES, RUNTIME, VIEWER_EVENTS, VIEWER_REQUEST};
use crate::cloudfront::{Behavior, Place, Ref, Text};
use crate::document::{Code, Diagnostics, Path, quoted};
use crate::plan::{Attachment, Function, Kind, Limits};

/// A function, and how behaviors refer to it.
struct EdgeFunction {
    key: Text,
    guards: bool,
    function: Function,
}

/// Gives behaviors the site's rules. Those with the same rules share a function.
struct Generator<'a> {
    owner: &'a Owner,
    provider: &'a dyn Limits,
    redirect: Option<Rule>,
    site_routing: Option<Text>,
    /// By the routing rule, which is all that can differ between behaviors.
    generated: BTreeMap<Option<Rule>, EdgeFunction>,
}

pub fn resolve(
    stated: &mut Parameters,
    notes: &mut [BehaviorNotes],
    site: &mut Site,
    owner: &Owner,
    provider: &dyn Limits,
    found: &mut Diagnostics,
) {
    let functions = stated.functions.take().unwrap_or_default();
    own_code::check(&functions, notes, found);
    let written = written(functions, owner, found);
    let redirect = match &site.domain {
        Some(domain) if !site.redirect_from.is_empty() => {
            Some(Rule::RedirectNames { names: site.redirect_from.clone(), domain: domain.clone() })
        }
        _ => None,
    };
    if redirect.is_some() {
        require(Kind::Function, || "redirectFrom".into(), provider, found);
    }
    let site_routing = stated.routing.take().map(Text::from);
    let mut generator = Generator { owner, provider, redirect, site_routing, generated: BTreeMap::new() };
    let places: Vec<_> = site.config.placed_behaviors().map(|(place, _)| place).collect();
    for ((behavior, notes), place) in site.config.behaviors_mut().zip(&mut *notes).zip(places) {
        attach(behavior, &notes.functions, &written, place, found);
        generator.apply_to(behavior, notes, place, found);
    }
    generator.check(notes, site, found);
    let written = written.into_values().map(|function| ("functions", function));
    let generated = generator.generated.into_values().map(|function| ("routing", function));
    for (path, EdgeFunction { key, function, .. }) in written.chain(generated) {
        site.attachments.push(Own { key, path: path.into(), attachment: Attachment::Function(function) });
    }
}

impl EdgeFunction {
    fn new(key: Text, guards: bool, runtime: String, code: String, owner: &Owner) -> Self {
        Self { function: Function { name: owner.generate_name(&key), runtime, code }, key, guards }
    }

    /// The rules are in the key, so a change to them is published beside the old function and swapped in whole.
    fn running(rules: &Rules, owner: &Owner) -> Self {
        Self::new(rules.key().into(), rules.guards(), RUNTIME.to_owned(), rules.javascript(), owner)
    }

    fn reference(&self) -> Ref {
        Ref::Own { key: self.key.clone(), guards: self.guards }
    }
}

impl Generator<'_> {
    fn routing(&self, notes: &BehaviorNotes, place: Place, found: &mut Diagnostics) -> Option<Rule> {
        let chosen = notes.routing.as_ref().or(self.site_routing.as_ref()).filter(|routing| *routing != NONE)?;
        if notes.role != Role::Bucket {
            if notes.states_routing {
                found.error(Code::Conflict, place.path("routing"), "is for behaviors that serve a bucket", "remove it");
            }
            return None;
        }
        let stated_at = if notes.routing.is_some() { place } else { Place::Top };
        require(Kind::Function, || stated_at.path("routing"), self.provider, found);
        Some(if chosen == SINGLE_PAGE_APP { Rule::SinglePageApp } else { Rule::DirectoryIndex })
    }

    fn apply_to(
        &mut self,
        behavior: &mut Behavior<Ref>,
        notes: &mut BehaviorNotes,
        place: Place,
        found: &mut Diagnostics,
    ) {
        let routing = self.routing(notes, place, found);
        if (routing.is_none() && self.redirect.is_none()) || self.provider.refusal(Kind::Function).is_some() {
            return;
        }
        if !has_viewer_code(behavior) {
            if routing == Some(Rule::DirectoryIndex) && behavior.is_signed() {
                let fault = "redirects /x to /x/, and a signed URL is not valid for where it is redirected to";
                let fix = "set `routing: None` on this behavior, unless it is used with signed cookies alone";
                found.warn(Code::Surprising, place.path("routing"), fault, fix);
            }
            notes.rewrite.clone_from(&routing);
            let function = self.generated.entry(routing).or_insert_with_key(|routing| {
                EdgeFunction::running(&Rules(self.redirect.iter().chain(routing).cloned().collect()), self.owner)
            });
            behavior.function_associations.insert(VIEWER_REQUEST.into(), function.reference());
        } else if notes.routing.as_deref() != Some(NONE) {
            let rival = if routing.is_some() { "routing" } else { "redirectFrom" };
            let fault = format!("{rival} and this behavior's own edge code both want the viewer request");
            found.error(Code::Conflict, place.path("routing"), fault, "set `routing: None` on this behavior");
        } else if place == Place::DefaultBehavior {
            let fault = "gives way to the default behavior's own edge code, so most paths are not redirected";
            found.warn(Code::Surprising, "redirectFrom", fault, "redirect in that code");
        }
    }

    fn check(&self, notes: &[BehaviorNotes], site: &Site, found: &mut Diagnostics) {
        let (root_object, bucket) =
            (site.config.default_root_object.as_str(), site.buckets.first().map(|bucket| &bucket.origin_id));
        let has_site_routing = self.site_routing.as_ref().is_some_and(|routing| routing != NONE);
        if has_site_routing && notes.iter().all(|notes| notes.role != Role::Bucket) {
            let fix = match bucket {
                Some(id) => format!("point the default behavior at the bucket, with `targetOriginID: {id}`"),
                None => "remove it".to_owned(),
            };
            found.warn(Code::NoEffect, "routing", "has no effect: no behavior serves a bucket", fix);
        }
        if self.generated.keys().any(Option::is_some) && !matches!(root_object, "" | ROOT_OBJECT) {
            let fault = format!("routing serves {ROOT_OBJECT}, whatever this names");
            found.warn(Code::Surprising, "defaultRootObject", fault, "rename the file, or remove routing");
        }
        if self.generated.values().any(|generated| generated.function.code.len() > MAX_FUNCTION_BYTES) {
            found.error(
                Code::OverLimit,
                "redirectFrom",
                "the names do not fit a function's limit of 10 kB",
                "list fewer",
            );
        }
    }
}

fn has_viewer_code(behavior: &Behavior<Ref>) -> bool {
    behavior.function_associations.contains_key(VIEWER_REQUEST)
        || VIEWER_EVENTS.iter().any(|event| behavior.lambda_function_associations.contains_key(*event))
}

fn written(
    stated: Vec<parameters::Function>,
    owner: &Owner,
    found: &mut Diagnostics,
) -> BTreeMap<String, EdgeFunction> {
    let mut functions = BTreeMap::new();
    for (index, parameters::Function { name, code, runtime }) in stated.into_iter().enumerate() {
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
        // We cannot see what it does, so it is taken for a guard.
        let function =
            EdgeFunction::new(format!("function-{name}").into(), true, text_or(runtime, RUNTIME).into(), code, owner);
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
    behavior: &mut Behavior<Ref>,
    stated: &[FunctionAssociation],
    written: &BTreeMap<String, EdgeFunction>,
    place: Place,
    found: &mut Diagnostics,
) {
    for (index, FunctionAssociation { event_type, function, arn }) in stated.iter().enumerate() {
        let path = |field| place.path("functionAssociations").index(index).field(field);
        let arn = match (function, arn) {
            (None, Some(arn)) => Ref::Given(arn.into()),
            (Some(name), None) if let Some(function) = written.get(name) => function.reference(),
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
