//! The CloudFront Functions that a site writes itself, and the behaviors that name them.

use std::collections::{BTreeMap, BTreeSet};

use super::behaviors::BehaviorNotes;
use super::edge_rules::chaining::Chained;
use super::own_code::{self, Verdict};
use super::{OwnResource, text_or};
use crate::api::parameters::{self, FunctionAssociation};
use crate::cloudfront::names::{made_of, parse_arn};
use crate::cloudfront::values::RUNTIME;
use crate::cloudfront::{Behavior, Config, Place, Ref, Reference, Text};
use crate::document::{Code, Diagnostics, Path, quoted};
use crate::plan::Limits;
use crate::plan::kinds::function::{self, Function};

/// By name.
pub struct OwnFunctions(BTreeMap<String, Written>);

struct Written {
    /// Its position under `functions`.
    index: usize,
    key: Text,
    function: Function,
    verdict: Verdict,
}

impl OwnFunctions {
    /// Also attaches them, as the behaviors state it.
    pub fn resolve(
        stated: Vec<parameters::Function>,
        notes: &[BehaviorNotes],
        config: &mut Config<Ref>,
        provider: &dyn Limits,
        found: &mut Diagnostics,
    ) -> Self {
        let verdicts = own_code::check(&stated, notes, found);
        let mut all = BTreeMap::new();
        for (index, (stated, verdict)) in stated.into_iter().zip(verdicts).enumerate() {
            if !own_code::is_attached(&stated, notes) {
                let fix = "name it under a behavior's functionAssociations, or remove it";
                found.warn(
                    Code::NoEffect,
                    path(index, "name"),
                    "no behavior runs this function",
                    fix,
                );
            }
            let parameters::Function {
                name,
                code,
                runtime,
                store,
            } = stated;
            let (name, code, store) = (
                name.unwrap_or_default(),
                code.unwrap_or_default(),
                store.unwrap_or_default(),
            );
            let (key, runtime) = (function::own_key(&name), text_or(runtime, RUNTIME).into());
            let function = Function {
                runtime,
                code,
                store,
                edition: None,
            };
            check(&function, index, provider, found);
            let is_name = !name.is_empty() && made_of(&name, "-_");
            if !is_name
                || all
                    .insert(
                        name,
                        Written {
                            index,
                            key,
                            function,
                            verdict,
                        },
                    )
                    .is_some()
            {
                let fix = "give each its own, of letters, digits, - and _";
                found.error(
                    Code::Malformed,
                    path(index, "name"),
                    "is missing, taken or malformed",
                    fix,
                );
            }
        }
        for (behavior, notes) in config.behaviors_mut().zip(notes) {
            attach(behavior, &notes.functions, &all, notes.place, found);
        }
        Self(all)
    }

    pub fn get(&self, name: &str) -> Option<&Function> {
        self.0.get(name).map(|written| &written.function)
    }

    /// Of its code.
    pub fn path(&self, name: &str) -> Path {
        self.0
            .get(name)
            .map_or_else(|| "functions".into(), |written| path(written.index, "code"))
    }

    /// The function in the form that runs between a behavior's other rules.
    pub fn chain(&self, name: &str, found: &mut Diagnostics) -> Option<Chained> {
        let Written { function, verdict, .. } = self.0.get(name)?;
        let chained = match verdict {
            // It has been refused already.
            Verdict::Broken => return None,
            Verdict::Unread => Err("it is too intricate to be parsed".to_owned()),
            Verdict::Loads => match Chained::new(name, &function.code) {
                Ok(chained) if chained.is_async && function.runtime != RUNTIME => {
                    Err(format!("waiting for its promise needs the runtime {RUNTIME}"))
                }
                chained => chained,
            },
        };
        if let Err(obstacle) = &chained {
            let fault = format!("cannot run in one function with routing, redirects or basicAuth: {obstacle}");
            found.error(
                Code::Conflict,
                self.path(name),
                fault,
                "change that, or attach it to a behavior without them",
            );
        }
        chained.ok()
    }

    /// One that runs only within generated functions is not made by itself as well.
    pub fn composed(self, config: &Config<Ref>, is_chained: impl Fn(&str) -> bool) -> Vec<OwnResource> {
        let slots = config
            .behaviors()
            .flat_map(|behavior| behavior.function_associations.values());
        let attached: BTreeSet<_> = slots.filter_map(Ref::own_key).collect();
        let needed = self
            .0
            .into_iter()
            .filter(|(name, written)| !is_chained(name) || attached.contains(&*written.key));
        needed
            .map(|(_, own)| OwnResource::new(own.key, "functions".into(), own.function))
            .collect()
    }
}

fn path(index: usize, field: &str) -> Path {
    Path::from("functions").index(index).field(field)
}

fn check(function: &Function, index: usize, provider: &dyn Limits, found: &mut Diagnostics) {
    if !function.code.contains("handler") {
        found.error(
            Code::Missing,
            path(index, "code"),
            own_code::NO_HANDLER,
            own_code::WRITE_A_HANDLER,
        );
    }
    if function.store.is_empty() {
        return;
    }
    let path = path(index, "keyValueStoreARN");
    let id =
        parse_arn(&function.store, "cloudfront").and_then(|(_, resource)| resource.strip_prefix("key-value-store/"));
    if id.is_none() || !made_of(&function.store, "-_:/") {
        let fault = format!("{} is not a key value store's ARN", quoted(&function.store));
        found.error(
            Code::Malformed,
            path,
            fault,
            "give arn:aws:cloudfront::ACCOUNT:key-value-store/ID",
        );
    } else if function.runtime != RUNTIME {
        found.error(
            Code::Conflict,
            path,
            format!("needs the runtime {RUNTIME}"),
            "remove runtime",
        );
    } else if let Some(quirk) = provider.unsupported(function) {
        found.add(quirk.at(path));
    }
}

fn attach(
    behavior: &mut Behavior<Ref>,
    stated: &[FunctionAssociation],
    written: &BTreeMap<String, Written>,
    place: Place,
    found: &mut Diagnostics,
) {
    for (
        index,
        FunctionAssociation {
            event_type,
            function,
            arn,
        },
    ) in stated.iter().enumerate()
    {
        let path = |field| place.path("functionAssociations").index(index).field(field);
        let arn = match (function, arn) {
            (None, Some(arn)) => Ref::Given(arn.into()),
            // We cannot see what it does, so it is taken for a guard.
            (Some(name), None) if let Some(function) = written.get(name) => Ref::Own {
                key: function.key.clone(),
                guards: true,
            },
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
        let Some(event) = event_type else {
            found.error(
                Code::Missing,
                path("eventType"),
                "is missing",
                "give viewer-request or viewer-response",
            );
            continue;
        };
        if behavior.function_associations.insert(event.0.clone(), arn).is_some() {
            let fault = format!(
                "{} has a function already, and CloudFront runs one for each event",
                event.0
            );
            found.error(
                Code::Duplicate,
                path("eventType"),
                fault,
                "join the two into one function, or remove one",
            );
        }
    }
}
