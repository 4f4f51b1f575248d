//! The CloudFront Functions that the user writes under `functions`, and the behaviors that name them.

use std::collections::BTreeMap;

use super::rules::EmbeddedCode;
use super::user_code::{self, NO_HANDLER, Verdict, WRITE_A_HANDLER};
use crate::api::parameters::{self, FunctionAssociation};
use crate::cloudfront::names::{is_alphanumeric_or, parse_arn};
use crate::cloudfront::values::DEFAULT_RUNTIME;
use crate::cloudfront::{Ref, Text};
use crate::document::{Code, Diagnostics, Path, quoted};
use crate::plan::Limits;
use crate::plan::kinds::function::{self, Function};
use crate::site::behaviors::BehaviorNotes;
use crate::site::behaviors::defaults::report_duplicate_event;
use crate::site::optional::text_or;
use crate::site::own_resource::OwnResource;

/// The entries of `functions`, by name.
pub struct UserFunctions(BTreeMap<String, UserFunction>);

struct UserFunction {
    /// Its position under `functions`.
    index: usize,
    key: Text,
    content: Function,
    verdict: Verdict,
}

impl UserFunctions {
    pub fn resolve(
        stated: Vec<parameters::Function>,
        notes: &[BehaviorNotes],
        provider: &dyn Limits,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let verdicts = user_code::check(&stated, notes, diagnostics);
        let mut by_name = BTreeMap::new();
        for (index, (stated, verdict)) in stated.into_iter().zip(verdicts).enumerate() {
            if !user_code::is_attached(&stated, notes) {
                let fault = "no behavior runs this function";
                let fix = "name it under a behavior's functionAssociations, or remove it";
                diagnostics.warn(Code::NoEffect, field_path(index, "name"), fault, fix);
            }
            let content = Function {
                runtime: text_or(stated.runtime, DEFAULT_RUNTIME).into(),
                code: stated.code.unwrap_or_default(),
                store: stated.store.unwrap_or_default(),
                revision: None,
            };
            if !content.code.contains("handler") {
                diagnostics.error(Code::Missing, field_path(index, "code"), NO_HANDLER, WRITE_A_HANDLER);
            }
            if !content.store.is_empty() {
                check_store(&content, field_path(index, "keyValueStoreARN"), provider, diagnostics);
            }

            let name = stated.name.unwrap_or_default();
            let is_well_formed = !name.is_empty() && is_alphanumeric_or(&name, "-_");
            if !is_well_formed || by_name.contains_key(&name) {
                let fault = "is missing, taken or malformed";
                let fix = "give each its own, of letters, digits, - and _";
                diagnostics.error(Code::Malformed, field_path(index, "name"), fault, fix);
            }
            if is_well_formed {
                let key = function::user_key(&name);
                by_name.insert(
                    name,
                    UserFunction {
                        index,
                        key,
                        content,
                        verdict,
                    },
                );
            }
        }
        Self(by_name)
    }

    /// The functions that a behavior states under `functionAssociations`, by event.
    pub fn associations(&self, notes: &BehaviorNotes, diagnostics: &mut Diagnostics) -> BTreeMap<Text, Ref> {
        let mut by_event = BTreeMap::new();
        for (index, association) in notes.functions.iter().enumerate() {
            let path = |field| notes.place.path("functionAssociations").index(index).field(field);
            let Some(function) = self.reference(association, || path("function"), diagnostics) else {
                continue;
            };
            let Some(event) = &association.event_type else {
                let fix = "give viewer-request or viewer-response";
                diagnostics.error(Code::Missing, path("eventType"), "is missing", fix);
                continue;
            };
            if by_event.contains_key(&event.0) {
                report_duplicate_event(&event.0, path("eventType"), diagnostics);
            }
            by_event.insert(event.0.clone(), function);
        }
        by_event
    }

    fn reference(
        &self,
        association: &FunctionAssociation,
        path: impl FnOnce() -> Path,
        diagnostics: &mut Diagnostics,
    ) -> Option<Ref> {
        let name = match (&association.function, &association.arn) {
            (None, Some(arn)) => return Some(Ref::Given(arn.into())),
            (Some(name), None) => name,
            (None, None) | (Some(_), Some(_)) => {
                let fault = "exactly one of function and functionARN is needed";
                diagnostics.error(Code::Conflict, path(), fault, "give one");
                return None;
            }
        };
        let Some(entry) = self.0.get(name) else {
            let fault = format!("no function is named {}", quoted(name));
            let fix = "add it under functions, or give functionARN";
            diagnostics.error(Code::Undefined, path(), fault, fix);
            return None;
        };
        // The user's code may keep visitors out, so the behavior is not served without it.
        Some(Ref::Own {
            key: entry.key.clone(),
            is_required: true,
        })
    }

    pub(super) fn get(&self, name: &str) -> Option<&Function> {
        self.0.get(name).map(|entry| &entry.content)
    }

    pub(super) fn path_of_code(&self, name: &str) -> Path {
        match self.0.get(name) {
            Some(entry) => field_path(entry.index, "code"),
            None => "functions".into(),
        }
    }

    /// The function in the form that a generated function embeds. `None` if it cannot be embedded, which is reported.
    pub(super) fn embed(&self, name: &str, diagnostics: &mut Diagnostics) -> Option<EmbeddedCode> {
        let entry = self.0.get(name)?;
        let obstacle = match entry.verdict {
            // Broken code has been refused already.
            Verdict::Broken => return None,
            Verdict::Unparsed => "it is too intricate to be parsed".to_owned(),
            Verdict::Loads => match EmbeddedCode::new(name, &entry.content.code) {
                Ok(embedded) if embedded.is_async && entry.content.runtime != DEFAULT_RUNTIME => {
                    format!("waiting for its promise needs the runtime {DEFAULT_RUNTIME}")
                }
                Ok(embedded) => return Some(embedded),
                Err(obstacle) => obstacle,
            },
        };
        let fault = format!("cannot run in one function with routing, redirects or basicAuth: {obstacle}");
        let fix = "change that, or attach it to a behavior without them";
        diagnostics.error(Code::Conflict, field_path(entry.index, "code"), fault, fix);
        None
    }

    /// The resources of those functions that `is_needed` accepts. It is given each function's name and resource key.
    pub(super) fn into_resources(self, is_needed: impl Fn(&str, &str) -> bool) -> Vec<OwnResource> {
        let mut resources = Vec::new();
        for (name, entry) in self.0 {
            if is_needed(&name, &entry.key) {
                resources.push(OwnResource::new(entry.key, "functions".into(), entry.content));
            }
        }
        resources
    }
}

fn field_path(index: usize, field: &str) -> Path {
    Path::from("functions").index(index).field(field)
}

fn check_store(function: &Function, path: Path, provider: &dyn Limits, diagnostics: &mut Diagnostics) {
    if !is_store_arn(&function.store) {
        let fault = format!("{} is not a key value store's ARN", quoted(&function.store));
        let fix = "give arn:aws:cloudfront::ACCOUNT:key-value-store/ID";
        diagnostics.error(Code::Malformed, path, fault, fix);
    } else if function.runtime != DEFAULT_RUNTIME {
        let fault = format!("needs the runtime {DEFAULT_RUNTIME}");
        diagnostics.error(Code::Conflict, path, fault, "remove runtime");
    } else if let Some(unsupported) = provider.unsupported(function) {
        diagnostics.add(unsupported.at(path));
    }
}

fn is_store_arn(arn: &str) -> bool {
    let Some((_, resource)) = parse_arn(arn, "cloudfront") else {
        return false;
    };
    resource.starts_with("key-value-store/") && is_alphanumeric_or(arn, "-_:/")
}
