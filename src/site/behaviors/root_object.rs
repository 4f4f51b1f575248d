//! `defaultRootObject`: the file that a request for `/` gets.

use super::draft::BehaviorDraft;
use crate::cloudfront::{Config, Ref, Text};
use crate::document::{Code, Diagnostics, quoted};
use crate::site::optional::text_or;
use crate::site::origins::{OriginNotes, Role};

pub const ROOT_OBJECT: &str = "index.html";

/// `role` is that of the default behavior's target.
pub fn default_for(role: Role) -> &'static str {
    if role == Role::Bucket { ROOT_OBJECT } else { "" }
}

pub fn resolve(
    stated: Option<String>,
    drafts: &[BehaviorDraft],
    config: &Config<Ref>,
    origins: &OriginNotes,
    diagnostics: &mut Diagnostics,
) -> Text {
    let Some((default, ordered)) = drafts.split_last() else {
        return Text::default();
    };
    let root_object = text_or(stated, default_for(default.notes.role));
    if root_object.is_empty() {
        return root_object;
    }
    let matching = ordered.iter().find(|draft| draft.behavior.path_pattern.matches("/"));
    let at_the_root = matching.unwrap_or(default);
    if origins.role(config, &at_the_root.behavior.target) == Role::LoadBalancer {
        let path = quoted(&format!("/{root_object}"));
        let fault = format!("a request for / reaches the load balancer as {path}");
        let fix = "remove it, unless the application serves that path";
        diagnostics.warn(Code::Surprising, "defaultRootObject", fault, fix);
    }
    root_object
}
