//! `routing` and `fallbackPath`, which a site states for all its behaviors, or a behavior for itself.

use super::choice::BehaviorChoice;
use super::rules::Routing;
use super::url;
use crate::cloudfront::{Config, Place, Ref, Text};
use crate::document::{Code, Diagnostics, quoted};
use crate::plan::Limits;
use crate::plan::kinds::function;
use crate::site::behaviors::root_object::ROOT_OBJECT;
use crate::site::behaviors::{BehaviorNotes, RoutingMode};
use crate::site::origins::Role;
use crate::site::own_resource::require_kind;

/// The site-wide `routing` and `fallbackPath`, which apply to each behavior that states none.
pub struct SiteRouting {
    mode: RoutingMode,
    fallback_page: Option<Text>,
}

impl SiteRouting {
    pub fn new(mode: Option<RoutingMode>, fallback_path: Option<String>, diagnostics: &mut Diagnostics) -> Self {
        Self {
            mode: mode.unwrap_or(RoutingMode::Off),
            fallback_page: fallback_path.and_then(|path| fallback_page(&path, Place::Top, diagnostics)),
        }
    }

    /// `None` if routing is off for the behavior, or the behavior serves no bucket.
    pub fn for_behavior(
        &self,
        notes: &BehaviorNotes,
        provider: &dyn Limits,
        diagnostics: &mut Diagnostics,
    ) -> Option<Routing> {
        let place = notes.place;
        let page = match &notes.fallback_path {
            Some(stated) => fallback_page(stated, place, diagnostics),
            None => self.fallback_page.clone(),
        };
        let mode = notes.routing.unwrap_or(self.mode);
        let serves_a_bucket = notes.role == Role::Bucket;
        let serves_an_app = serves_a_bucket && mode == RoutingMode::SinglePageApp;
        if notes.sets_own_fallback_path && page.is_some() && !serves_an_app {
            warn_of_an_unused_page(place, diagnostics);
        }

        let routing = match mode {
            RoutingMode::Off => return None,
            RoutingMode::DirectoryIndex => Routing::DirectoryIndex,
            RoutingMode::SinglePageApp => Routing::SinglePageApp {
                page: page.unwrap_or_else(|| ["/", ROOT_OBJECT].concat().into()),
            },
        };
        if !serves_a_bucket {
            if notes.sets_own_routing {
                let fault = "is for behaviors that serve a bucket";
                diagnostics.error(Code::Conflict, place.path("routing"), fault, "remove it");
            }
            return None;
        }
        let stated_at = if notes.routing.is_some() { place } else { Place::Top };
        require_kind(&function::KIND, || stated_at.path("routing"), provider, diagnostics);
        Some(routing)
    }

    /// Warns of a site-wide `routing` or `fallbackPath` that no behavior takes up.
    pub fn warn_if_unused(
        &self,
        config: &Config<Ref>,
        notes: &[BehaviorNotes],
        choices: &[BehaviorChoice],
        diagnostics: &mut Diagnostics,
    ) {
        let serves_a_bucket = notes.iter().any(|notes| notes.role == Role::Bucket);
        if self.mode != RoutingMode::Off && !serves_a_bucket {
            let fault = "has no effect: no behavior serves a bucket";
            let fix = match config.origins.iter().find(|origin| origin.is_bucket()) {
                Some(bucket) => format!(
                    "point the default behavior at the bucket, with `targetOriginID: {}`",
                    bucket.id
                ),
                None => "remove it".to_owned(),
            };
            diagnostics.warn(Code::NoEffect, "routing", fault, fix);
        }
        let serves_an_app = choices.iter().any(|choice| app_file(choice).is_some());
        if self.fallback_page.is_some() && !serves_an_app {
            warn_of_an_unused_page(Place::Top, diagnostics);
        }
    }
}

/// The page of the single-page app that serves `/`, for use as the root object. `None` if there is no such app, or the
/// site has no root object.
///
/// AWS does not say whether the root object or the function comes first, so both name the same page.
pub fn root_object_for_app(config: &Config<Ref>, choices: &[BehaviorChoice]) -> Option<Text> {
    if config.default_root_object.is_empty() {
        return None;
    }
    let position = config
        .behaviors()
        .position(|behavior| behavior.path_pattern.matches("/"))?;
    app_file(&choices[position]).map(Text::from)
}

pub fn warn_of_another_root_object(root_object: &str, choices: &[BehaviorChoice], diagnostics: &mut Diagnostics) {
    if matches!(root_object, "" | ROOT_OBJECT) {
        return;
    }
    let has_routing = choices.iter().any(|choice| choice.routing().is_some());
    let is_an_apps_page = choices.iter().any(|choice| app_file(choice) == Some(root_object));
    if has_routing && !is_an_apps_page {
        let fault = format!("routing serves {ROOT_OBJECT}, whatever this names");
        let fix = "rename the file, or remove routing";
        diagnostics.warn(Code::Surprising, "defaultRootObject", fault, fix);
    }
}

/// The page of the behavior's single-page app, without its leading slash.
fn app_file(choice: &BehaviorChoice) -> Option<&str> {
    match choice.routing()? {
        Routing::SinglePageApp { page } => page.strip_prefix('/'),
        Routing::DirectoryIndex => None,
    }
}

/// The `fallbackPath`, percent-encoded. `None` for `""`, and for a path that is refused.
fn fallback_page(stated: &str, place: Place, diagnostics: &mut Diagnostics) -> Option<Text> {
    if stated.is_empty() {
        return None;
    }
    // A path that ends in a slash could list a bucket.
    let is_name = |segment: &str| !matches!(segment, "" | "." | "..");
    if !url::is_path(stated) || !stated.split('/').skip(1).all(is_name) {
        let fault = format!("{} is not the path of a file", quoted(stated));
        let fix = "give one such as /app/index.html";
        diagnostics.error(Code::Malformed, place.path("fallbackPath"), fault, fix);
        return None;
    }
    Some(url::encode(stated).into())
}

fn warn_of_an_unused_page(place: Place, diagnostics: &mut Diagnostics) {
    let fault = "has no effect without `routing: SinglePageApp` on a bucket";
    let fix = "set that, or remove it";
    diagnostics.warn(Code::NoEffect, place.path("fallbackPath"), fault, fix);
}
